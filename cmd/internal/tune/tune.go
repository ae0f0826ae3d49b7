// Package tune adjusts the Go runtime of the protocols command for serving.
//
// Its settings apply to the whole process and suit our small calculator, so do
// not copy them into your own server: that is correct without them. The
// environment variables GOGC and GOMAXPROCS override them.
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
// Waking a second thread takes longer than such a call, so everything runs on
// one thread. A read must not block that thread, so stdin becomes non-blocking.
func Stdio(stdin io.Reader) (in io.Reader, restore func()) {
	start(200) // This uses less memory, because a host runs many such servers.
	in, restore = nonBlocking(stdin)
	if in != stdin && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
	}
	return in, restore
}

func start(maxGCPercent uint64) {
	if os.Getenv("GOGC") == "" {
		adjustGC(maxGCPercent, 0)
	}
	afterNextGC(func() { go holdDeepStack(0) }) // Doing this now would slow the start.
}

// adjustGC makes garbage collection rare while the heap is small. With Go's
// default, a server that stores little collects garbage every few hundred calls.
// A high GOGC avoids that, but it would also multiply a large heap. So we lower
// it toward the default of 100 as the live heap grows.
func adjustGC(maxPercent, liveBytes uint64) {
	const allowedGarbage = 32 << 20 // bytes
	percent := 100 * allowedGarbage / (liveBytes + 1)
	debug.SetGCPercent(int(min(maxPercent, max(100, percent))))
	afterNextGC(func() {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		adjustGC(maxPercent, sample[0].Value.Uint64())
	})
}

// afterNextGC attaches do to an unused object, which the next collection frees.
func afterNextGC(do func()) {
	runtime.AddCleanup(new(*int), func(int) { do() }, 0)
}

// holdDeepStack sleeps for ever on a deep stack. Go gives each new goroutine a
// stack of the average size, so this raises that size. The SDK starts a goroutine
// for each request, which would spend a fifth of its time growing its stack.
// With thousands of goroutines, one deep stack no longer changes the average.
func holdDeepStack(depth int) byte {
	var frame [64 << 10]byte
	if depth == 3 {
		select {}
	}
	return holdDeepStack(depth+1) + frame[depth]
}
