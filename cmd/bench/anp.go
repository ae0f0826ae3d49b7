package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// The ANP rows have no other implementation to race against. Their Go benchmarks
// are beside the code. Each checks its results, and takes turns with the thing
// that it is compared to.

func anpVerify(b *bench) {
	for _, row := range []struct {
		work, benchmark, count string
		bound                  float64 // zero for no goal
	}{
		{work: "ANP, verifying a known caller", benchmark: "KnownCaller/^0-nonces", count: "10000x", bound: 1.15},
		{work: "The same with 100,000 live nonces", benchmark: "KnownCaller/^100000-nonces", count: "10000x", bound: 1.15},
		{work: "The same with nonce files, as in `anp serve`, and 16 callers", benchmark: "SixteenCallers", count: "25x", bound: 1.5},
		{work: "The same with one caller, who waits for each flush", benchmark: "KnownCaller/^in-files", count: "10000x"},
	} {
		metric := b.goBenchmark("anp/auth", row.benchmark, row.count)
		f := newFigures(row.work, "µs")
		f.add("ours", metric("ns/op")/1000)
		f.add("Ed25519", metric("ns/ed25519")/1000)
		f.print(atMost("ours", "Ed25519", row.bound))
	}
}

func anpHub(b *bench) {
	memory := newFigures("ANP hub, 10,000 agents on TLS", "KiB each")
	memory.add("ours", b.goBenchmark("anp/hub", "Connected$", "1x")("KiB/agent"))
	memory.print(goal{dividend: "ours", relation: "≤", bound: 20})

	metric := b.goBenchmark("anp/hub", "Call$", "10000x")
	speed := newFigures("ANP hub, signed messages", "messages/s")
	speed.add("ours", metric("messages/s"))
	speed.add("signatures alone", metric("messages/s")/metric("of-bare"))
	speed.print(goal{dividend: "ours", divisor: "signatures alone", relation: "≥", bound: 0.6})

	natsURL, stopNATS := b.startNATS()
	defer stopNATS()
	metric = b.goBenchmark("anp/hub", "Replicas$", "10000x", "NATS_URL="+natsURL)
	replicas := newFigures("ANP hub, two replicas and NATS on the same cores", "messages/s")
	replicas.add("two replicas", metric("messages/s"))
	replicas.add("one hub", metric("one-hub-messages/s"))
	replicas.print(goal{dividend: "two replicas", divisor: "one hub", relation: "≥", bound: 0.85})
}

// startNATS starts the nats-server on PATH, with an empty store, on a free port.
func (b *bench) startNATS() (url string, stop func()) {
	store := must(os.MkdirTemp("", "nats"))
	server := b.command("nats-server", "-a", "127.0.0.1", "-p", "-1", "-js", "-sd", store)
	server.Stderr = nil
	log := bufio.NewScanner(must(server.StderrPipe()))
	if err := server.Start(); err != nil {
		panic(err)
	}
	stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
		os.RemoveAll(store)
	}
	for log.Scan() {
		_, address, found := strings.Cut(log.Text(), "Listening for client connections on ")
		if found {
			return "nats://" + address, stop
		}
	}
	stop()
	panic("nats-server ended without listening")
}

// goBenchmark runs one benchmark, and returns a way to look up its metrics. env
// adds NAME=VALUE pairs to its environment.
func (b *bench) goBenchmark(pkg, name, count string, env ...string) func(unit string) float64 {
	cmd := b.goCommand(root+"/"+pkg, "test", "-run=^$", "-bench=^Benchmark"+name, "-benchtime="+count)
	cmd.Env = append(cmd.Env, env...)
	out, err := cmd.Output()
	return func(unit string) float64 {
		words := strings.Fields(string(out))
		i := slices.Index(words, unit)
		if err != nil || i < 1 {
			panic(fmt.Errorf("no %s from Benchmark%s:\n%s", unit, name, out))
		}
		return must(strconv.ParseFloat(words[i-1], 64))
	}
}
