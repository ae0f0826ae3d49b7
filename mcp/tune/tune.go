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

const (
	room       = 32 << 20 // bytes of garbage, past which GOGC falls back toward 100
	maxPercent = 200      // the GOGC of a small heap, which then peaks at 8 MiB
)

// Server makes garbage collection rare while the heap is small. A server keeps
// little and throws much away, so by default it collects every few hundred
// calls. A high GOGC would cure that, but also multiply a large heap, so Server
// sets it anew after each collection. Call it once.
func Server() {
	if os.Getenv("GOGC") == "" {
		pace(maxPercent)
	}
	afterCollection(func() { go holdStack(0) }) // not now, as it would slow the start
}

func pace(percent int) {
	debug.SetGCPercent(percent)
	afterCollection(func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		pace(int(min(maxPercent, max(100, 100*room/(live[0].Value.Uint64()+1)))))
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

// Stdio is [Server] for a process with one client, whose calls are short. It
// returns what to read in place of stdin, and a function to call at the end.
//
// Waking a second thread takes longer than such a call, so all runs on one.
// That thread must then not be stuck in a read, so it needs a stdin to poll.
func Stdio(stdin io.Reader) (in io.Reader, restore func()) {
	Server()
	in, restore = pollable(stdin)
	if in != stdin && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
	}
	return in, restore
}
