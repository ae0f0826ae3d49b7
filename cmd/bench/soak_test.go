package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve"
)

var steps = flag.Int("steps", 5000, "steps of traffic for each server, after as many to warm up")

const workers = 8

// A step is one client's visit, well or badly behaved. It checks what it gets.
type step func(n int64) error

// usage is what a server can leak.
type usage struct{ heapKiB, goroutines, files int }

func measure() usage {
	client.CloseIdleConnections()
	runtime.GC()
	runtime.GC() // The first only moves what pools hold.
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	files, _ := os.ReadDir("/dev/fd") // none on Windows
	return usage{int(m.HeapAlloc >> 10), runtime.NumGoroutine(), len(files)}
}

// settled waits a while for usage to come within limit, and returns the last seen.
func settled(limit usage) (now usage, within bool) {
	for deadline := time.Now().Add(5 * time.Second); !within && time.Now().Before(deadline); {
		time.Sleep(200 * time.Millisecond)
		now = measure()
		within = now.heapKiB <= limit.heapKiB && now.goroutines <= limit.goroutines && now.files <= limit.files
	}
	return now, within
}

// soak plays the mix twice: to fill the caches, and to see that nothing grows
// any more. keeps is the bytes that a step may leave behind by design.
func soak(t *testing.T, keeps int, mix ...step) {
	play(t, *steps, mix...)
	time.Sleep(time.Second) // for closed connections to be noticed
	before := measure()
	play(t, *steps, mix...)
	// The slack is for maps that double, and for a connection that is kept open.
	after, ok := settled(usage{before.heapKiB + 512 + *steps*keeps>>10, before.goroutines + 4, before.files + 2})
	t.Logf("%d steps: from %+v to %+v", *steps, before, after)
	if !ok {
		t.Error("the server grows")
	}
}

func play(t *testing.T, count int, mix ...step) {
	clients, ctx := errgroup.WithContext(t.Context())
	clients.SetLimit(workers)
	for i := 0; i < count && ctx.Err() == nil; i++ {
		clients.Go(func() error {
			if err := mix[i%len(mix)](requests.Add(1)); err != nil {
				return fmt.Errorf("step %d of the mix: %w", i%len(mix), err)
			}
			return nil
		})
	}
	if err := clients.Wait(); err != nil {
		t.Fatal(err)
	}
}

// site serves, on loopback, what build makes for its URL. It is called
// localhost, since a DID cannot hold an IP address.
func site(t *testing.T, build func(url string) http.Handler) string {
	listener := must(httpserve.Listen("0", &httpserve.Options{Logger: slog.New(slog.DiscardHandler)}))
	url := strings.Replace(listener.URL, "127.0.0.1", "localhost", 1)
	handler := build(url)
	var serving sync.WaitGroup
	serving.Go(func() { check(listener.Serve(t.Context(), handler)) })
	t.Cleanup(serving.Wait)
	return url
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: workers}, Timeout: time.Minute}

// ask sends a request whose status and body, or first event, must hold want.
// A stream is then dropped. $N in the body stands for the step's number.
func ask(c *http.Client, url, header, body, want string) step {
	return func(n int64) error {
		method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""]
		req := must(http.NewRequest(method, url, strings.NewReader(strings.ReplaceAll(body, "$N", fmt.Sprint(n)))))
		req.Header.Set("Content-Type", "application/json")
		for line := range strings.Lines(header) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
			req.Header.Set(name, value)
		}
		resp, err := c.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		got := []byte(resp.Status + " ")
		for lines := bufio.NewScanner(resp.Body); lines.Scan() && len(lines.Bytes()) > 0; {
			got = append(got, lines.Bytes()...)
		}
		if !strings.Contains(string(got), want) {
			return fmt.Errorf("got %.300s, want %s", got, want)
		}
		return nil
	}
}

// hangUp leaves in the middle of a request.
func hangUp(url, path string) step {
	return func(int64) error {
		conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
		if err != nil {
			return err
		}
		fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 99\r\n\r\n{", path)
		_ = conn.(*net.TCPConn).SetLinger(0) // leaves no port waiting
		return conn.Close()
	}
}

const foreign = "Origin: https://page.example"

func TestSoakMCP(t *testing.T) {
	url := site(t, func(string) http.Handler { return mcpserve.Handler(calculator.New(), nil) })
	call := add.request(123)

	stdin, send := io.Pipe()
	receive, stdout := io.Pipe()
	defer send.Close()
	go func() { check(mcpserve.Stdio(t.Context(), calculator.New(), stdin, stdout, nil)) }()
	var turn sync.Mutex
	replies := bufio.NewScanner(receive)
	line := func(request func(int64) string, want string) step {
		return func(n int64) error {
			turn.Lock()
			defer turn.Unlock()
			fmt.Fprintln(send, request(n))
			if replies.Scan(); !strings.Contains(replies.Text(), want) {
				return fmt.Errorf("got %s, want %s", replies.Text(), want)
			}
			return nil
		}
	}

	soak(t, 0,
		line(add.request, `"exact"`),
		line(func(n int64) string { return add.request(n)[1:] }, "-32700"),
		ask(client, url+"/mcp", add.header, call, `"579"`),
		ask(client, url+"/mcp", add.header, strings.Replace(call, "456", "1e999999", 1), "out of range"),
		ask(client, url+"/mcp", "", `{"jsonrpc":"2.0","id":$N,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}`, "serverInfo"),
		ask(client, url+"/mcp", "", "{bad", "-32700"),
		ask(client, url+"/mcp", foreign, call, "403"),
		ask(client, url+"/sse", "", "", "sessionid"),
		hangUp(url, "/mcp"))
}

func TestSoakA2A(t *testing.T) {
	for name, db := range map[string]string{"memory": ":memory:", "disk": filepath.Join(t.TempDir(), "tasks.db")} {
		t.Run(name, func(t *testing.T) {
			tasks, math := must(store.Open(db)), mathagent.New(mathagent.InProcess(calculator.New()))
			server := must(a2aserve.New(math, mathagent.Card(), &a2aserve.Options{Store: tasks}))
			t.Cleanup(func() { check(errors.Join(server.Close(context.Background()), math.Close(), tasks.Close())) })
			url := site(t, func(string) http.Handler { return server })
			send := func(method, parts, want string) step {
				return ask(client, url, sendMessage.header, `{"jsonrpc":"2.0","id":1,"method":"`+method+
					`","params":{"message":{"messageId":"m$N","role":"ROLE_USER","parts":[`+parts+`]}}}`, want)
			}
			tasksMix := []step{
				send("SendMessage", `{"text":"123 + 456"}`, "579"),
				send("SendMessage", `{"text":"1 / 0"}`, "TASK_STATE_FAILED"),
				send("SendMessage", `{"text":"a poem, please"}`, "TASK_STATE_REJECTED"),
				send("SendStreamingMessage", `{"text":"1 + 2 + 3"}`, `"task"`),
			}
			play(t, memory.MaxFinished, tasksMix...) // Memory grows by design until the store is full.
			soak(t, 0, slices.Concat(tasksMix, []step{
				send("SendMessage", `null`, `"error"`),
				ask(client, url, sendMessage.header, `{"jsonrpc":"2.0","id":1,"method":"SubscribeToTask","params":{"id":"t$N"}}`, "-32001"),
				ask(client, url, sendMessage.header, "{bad", "-32700"),
				ask(client, url, foreign, sendMessage.request(1), "403"),
				hangUp(url, "/"),
			})...)
		})
	}
}

// identities publishes count DID documents, on a site of their own.
func identities(t *testing.T, count int) (ids []*did.Identity) {
	site(t, func(url string) http.Handler {
		mux := http.NewServeMux()
		for i := range count {
			ids = append(ids, must(did.New(strings.TrimPrefix(url, "http://"), fmt.Sprint("agent", i))))
			mux.Handle(ids[i].DocumentPath(), ids[i].Handler())
		}
		return mux
	})
	return ids
}

func TestSoakANPAgent(t *testing.T) {
	// Nonces are kept for minutes, so here each request takes a tenth of a second.
	start := time.Now()
	now := func() time.Time { return start.Add(time.Duration(requests.Load()) * time.Second / 10) }
	ids := identities(t, 2)
	alice, stranger := ids[0], ids[1]
	url := site(t, func(url string) http.Handler {
		whoami := agent.Method{Name: "whoami", Handler: func(_ context.Context, caller string, _ json.RawMessage) (any, error) { return caller, nil }}
		return agent.New(must(did.New(strings.TrimPrefix(url, "http://"))), agent.Profile{Name: "Soak", Methods: []agent.Method{whoami}},
			&agent.Options{Auth: &auth.Options{Resolver: did.NewResolver(client, nil), Allow: auth.AllowList(alice.DID), Now: now}})
	})
	const call = `{"jsonrpc":"2.0","id":$N,"method":"whoami"}`
	as := func(id *did.Identity) *http.Client {
		return &http.Client{Transport: &auth.Transport{Signer: auth.Signer{Identity: id, Now: now}, Base: client.Transport}}
	}
	soak(t, 0,
		ask(as(alice), url+"/rpc", "", call, alice.DID),
		ask(as(alice), url+"/rpc", "", "{bad", "-32700"),
		ask(as(stranger), url+"/rpc", "", call, "403"),
		ask(as(&did.Identity{DID: alice.DID, Key: stranger.Key}), url+"/rpc", "", call, "401"),
		func(n int64) error { // a new DID each time, whose document is not there
			return ask(as(must(did.New(alice.Host(), "nobody"))), url+"/rpc", "", call, "401")(n)
		},
		ask(client, url+"/rpc", "", call, "401"),
		ask(client, url+"/ad.json", "", "", "Soak"),
		hangUp(url, "/rpc"))
}

func TestSoakHub(t *testing.T) {
	resolver := did.NewResolver(client, nil)
	var h *hub.Hub
	url := site(t, func(url string) http.Handler {
		h = hub.New(url, &hub.Options{Resolver: resolver})
		return h
	})
	defer h.Close()

	// A DID may join only once at a time, so they take turns, and one is used
	// again only when the hub has seen it leave. Its skill is its turn.
	ids := identities(t, 8*workers)
	free := make(chan int, len(ids))
	for i := range ids {
		free <- i
	}
	visit := func(do func(id *did.Identity, skill string) error) error {
		i := <-free
		defer func() { free <- i }()
		skill := fmt.Sprint("skill", i)
		for deadline := time.Now().Add(time.Minute); len(h.Agents(skill)) > 0; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				return errors.New("an agent that left is still registered")
			}
		}
		return do(ids[i], skill)
	}
	member := func(work hub.Handler, do func(a *hub.Agent, skill string) error) error {
		return visit(func(id *did.Identity, skill string) error {
			a, err := hub.Join(t.Context(), url, id, &hub.AgentOptions{Skills: map[string]hub.Handler{skill: work}, Resolver: resolver})
			if err != nil {
				return err
			}
			defer a.Close()
			return do(a, skill)
		})
	}
	call := func(dies bool) step {
		return func(int64) error {
			var self atomic.Pointer[hub.Agent]
			work := func(ctx context.Context, _, text string) (string, error) {
				if dies {
					self.Load().Kill()
				}
				return text, ctx.Err()
			}
			return member(work, func(worker *hub.Agent, skill string) error {
				self.Store(worker)
				return member(work, func(caller *hub.Agent, _ string) error {
					if answer, err := caller.Call(t.Context(), skill, "hi"); dies != (err != nil) || !dies && answer.Text != "hi" {
						return fmt.Errorf("got %+v, %w", answer, err)
					}
					return nil
				})
			})
		}
	}
	babble := func(int64) error {
		return visit(func(id *did.Identity, skill string) error {
			target, header := url+"/?skill="+skill, http.Header{}
			auth.Signer{Identity: id}.Sign(auth.Message{Method: http.MethodGet, TargetURI: target}).SetHeaders(header)
			conn, _, err := websocket.DefaultDialer.Dial(strings.Replace(target, "http", "ws", 1), header) //nolint:bodyclose // The dialer does.
			if err != nil {
				return err
			}
			defer conn.Close()
			_ = conn.WriteMessage(websocket.TextMessage, []byte("{bad"))
			_, reply, err := conn.ReadMessage()
			if !strings.Contains(string(reply), "-32700") {
				return fmt.Errorf("got %s, %w", reply, err)
			}
			_ = conn.WriteMessage(websocket.TextMessage, make([]byte, hub.MaxFrame+1))
			return nil
		})
	}
	const nonce = 64 // bytes kept of each join, for minutes, to refuse its replay
	soak(t, nonce, call(false), call(true), babble, ask(client, url, "", "", "401"), hangUp(url, "/"))
}
