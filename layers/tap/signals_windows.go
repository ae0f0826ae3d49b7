package tap

import (
	"os"
	"os/signal"
)

func catchSignals(to chan<- os.Signal) { signal.Notify(to, os.Interrupt) }

// A signalForwarder has nothing to do: Windows sends Ctrl-C to every program on the console.
type signalForwarder struct{}

func newSignalForwarder() *signalForwarder              { return nil }
func (*signalForwarder) forward(*os.Process, os.Signal) {}
func (*signalForwarder) close()                         {}

// EndLike returns the exit code with which to end as the server did.
func EndLike(server *os.ProcessState) (exitCode int) { return server.ExitCode() }
