package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A load is a kind of request, and the test of its reply. Each request has a
// number of its own, which its reply must reflect.
type load struct {
	header  string // for HTTP, as lines
	request func(n int64) string
	answers func(reply []byte, n int64) bool
}

var requests atomic.Int64 // numbers them

// overStdio keeps inFlight requests open for d, and returns replies a second.
func (l load) overStdio(p *process, inFlight int, d time.Duration) float64 {
	open := map[int64]bool{}
	replies := 0
	start := time.Now()
	for more := true; more || len(open) > 0; more = time.Since(start) < d {
		for more && len(open) < inFlight {
			n := requests.Add(1)
			open[n] = true
			must(p.in.WriteString(l.request(n) + "\n"))
		}
		if p.out.Buffered() == 0 {
			check(p.in.Flush())
		}
		reply := must(p.out.ReadSlice('\n'))
		n := int64(numberAfter(reply, `"id":`))
		if !open[n] || !l.answers(reply, n) {
			check(fmt.Errorf("wrong reply from %s: %s", p.cmd, reply))
		}
		delete(open, n)
		replies++
	}
	return float64(replies) / time.Since(start).Seconds()
}

// overHTTP keeps 16 connections busy for d, and returns replies a second. It
// writes its own requests, as an http.Client would take more of the machine
// than the servers do.
func (l load) overHTTP(address string, d time.Duration) float64 {
	target := must(url.Parse(address))
	var (
		clients errgroup.Group
		replies atomic.Int64
		start   = time.Now()
	)
	for range 16 {
		conn := must(net.Dial("tcp", target.Host))
		check(conn.SetDeadline(start.Add(d + time.Minute)))
		clients.Go(func() error {
			defer conn.Close()
			var reply bytes.Buffer
			for in := bufio.NewReader(conn); time.Since(start) < d; replies.Add(1) {
				n := requests.Add(1)
				body := l.request(n)
				fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\n%sContent-Length: %d\r\n\r\n%s",
					target.RequestURI(), target.Host, l.header, len(body), body)
				resp, err := http.ReadResponse(in, nil)
				if err != nil {
					return err
				}
				reply.Reset()
				_, err = reply.ReadFrom(resp.Body)
				resp.Body.Close()
				if err != nil || !l.answers(reply.Bytes(), n) {
					return fmt.Errorf("wrong reply from %s: %s %s", address, resp.Status, &reply)
				}
			}
			return nil
		})
	}
	check(clients.Wait())
	return float64(replies.Load()) / time.Since(start).Seconds()
}
