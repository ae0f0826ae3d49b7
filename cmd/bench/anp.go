package main

import (
	"fmt"
	"strconv"
	"strings"
)

// The ANP rows have no peer. Their Go benchmarks live beside the code, check
// each result, and take turns with the bare Ed25519 that they are held to.

func anpVerify(b *bench) {
	empty := b.goBenchmark("anp/auth", "KnownCaller/^0-nonces", "10000x")
	full := b.goBenchmark("anp/auth", "KnownCaller/^100000-nonces", "10000x")
	for _, run := range []struct {
		work   string
		metric func(string) float64
	}{{"ANP, verifying a known caller", empty}, {"The same with 100,000 live nonces", full}} {
		f := newFigures(run.work, "µs")
		f.add("ours", run.metric("ns/op")/1000)
		f.add("Ed25519", run.metric("ns/ed25519")/1000)
		f.print(goal{"ours", "Ed25519", "≤", 1.3})
	}
}

func anpHub(b *bench) {
	memory := newFigures("ANP hub, 10,000 agents on TLS", "KiB each")
	memory.add("ours", b.goBenchmark("anp/hub", "Connected$", "1x")("KiB/agent"))
	memory.print(goal{"ours", "", "≤", 32})

	metric := b.goBenchmark("anp/hub", "Call$", "10000x")
	speed := newFigures("ANP hub, signed messages", "messages/s")
	speed.add("ours", metric("messages/s"))
	speed.add("signatures alone", metric("messages/s")/metric("of-bare"))
	speed.print(goal{"ours", "signatures alone", "≥", 0.5})
}

// goBenchmark runs one benchmark, and returns a way to look up its metrics.
func (b *bench) goBenchmark(pkg, name, count string) func(unit string) float64 {
	out, err := b.goCommand(root+"/"+pkg, "test", "-run=^$", "-bench=^Benchmark"+name, "-benchtime="+count).Output()
	return func(unit string) float64 {
		words := strings.Fields(string(out))
		for i := 1; i < len(words) && err == nil; i++ {
			if words[i] == unit {
				return must(strconv.ParseFloat(words[i-1], 64))
			}
		}
		panic(fmt.Errorf("no %s from Benchmark%s:\n%s", unit, name, out))
	}
}
