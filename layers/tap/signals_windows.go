package tap

import (
	"os"
	"os/signal"
	"syscall"
)

func childAttributes() *syscall.SysProcAttr { return nil }

func catchSignals(to chan<- os.Signal) { signal.Notify(to, os.Interrupt) }

// forwardSignal has nothing to do: Windows sends Ctrl-C to every program on the console.
func forwardSignal(*os.Process, os.Signal) {}

// EndLike returns the exit code with which to end as the server did.
func EndLike(server *os.ProcessState) (exitCode int) { return server.ExitCode() }
