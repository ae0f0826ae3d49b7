// Package tune sets up a whole process to be a fast server. Only a main should
// call it. A server is right without it, and GOGC and GOMAXPROCS overrule it.
package tune

import (
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Server tunes a process that serves many clients. Call it once.
func Server() { start(300) }

// Stdio tunes a process with one client, whose calls are short. It returns
// what to read in place of stdin, and a function to call at the end.
//
// Waking a second thread takes longer than such a call, so all runs on one.
// That thread must then not be stuck in a read, so it needs a stdin to poll.
func Stdio(stdin io.Reader) (in io.Reader, restore func()) {
	start(200) // lower, since a host runs many such servers
	in, restore = pollable(stdin)
	if in != stdin && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
	}
	return in, restore
}

func start(gogc uint64) {
	if os.Getenv("GOGC") == "" {
		pace(gogc, 0)
	}
	afterCollection(func() { go holdStack(0) }) // not now, as it would slow the start
}

// pace makes garbage collection rare while the heap is small. A server keeps
// little and throws much away, so by default it collects every few hundred
// calls. A high GOGC cures that, but would also multiply a large heap, so it
// falls back toward 100 as the live bytes grow.
func pace(gogc, live uint64) {
	const garbage = 32 << 20 // bytes that are worth allowing
	debug.SetGCPercent(int(min(gogc, max(100, 100*garbage/(live+1)))))
	afterCollection(func() {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(gogc, sample[0].Value.Uint64())
	})
}

func afterCollection(do func()) { runtime.AddCleanup(new(*int), func(int) { do() }, 0) }

// holdStack sleeps for ever on a deep stack. Go starts each goroutine with a
// stack of the average size, and the SDK starts one for each request, which
// spends a fifth of its time outgrowing the usual 2 KiB. Among thousands of
// goroutines, where memory matters more, one deep stack no longer counts.
func holdStack(depth int) byte {
	var frame [64 << 10]byte
	if depth == 3 {
		select {}
	}
	return holdStack(depth+1) + frame[depth]
}
