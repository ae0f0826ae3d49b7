// Package tune sets up a whole process to be a fast server. Only a main should
// call it. A server is right without it, and GOGC and GOMAXPROCS overrule it.
package tune

import (
	"io"
	"os"
	"runtime"
)

var ballast []byte

// Server makes garbage collection rare while the heap is small. A server keeps
// little and throws much away, so by default it collects every few hundred
// calls. The ballast counts as heap but is never touched, so it takes no memory
// itself; and unlike a higher GOGC it does not multiply a large heap.
func Server() {
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, 8<<20)
	}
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
