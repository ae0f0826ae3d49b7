//go:build unix

package tap

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

func catchSignals(to chan<- os.Signal) {
	for _, sig := range []os.Signal{
		syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2,
	} {
		if !signal.Ignored(sig) { // The server ignores it too, as under nohup.
			signal.Notify(to, sig)
		}
	}
	// If the client stops reading, get an error from the write instead of dying.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
}

// forwardSignal signals the server's process group. That group is its own, so
// Ctrl-C in a terminal reaches the server once, through us, and not twice.
func forwardSignal(server *os.Process, sig os.Signal) {
	_ = syscall.Kill(-server.Pid, sig.(syscall.Signal)) // The server may have just exited.
}

// EndLike returns the exit code with which to end as the server did. If a signal
// that stops programs killed the server, EndLike kills this process with it too.
func EndLike(server *os.ProcessState) (exitCode int) {
	status := server.Sys().(syscall.WaitStatus)
	if !status.Signaled() {
		return server.ExitCode()
	}
	switch status.Signal() {
	case syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL:
		signal.Reset(status.Signal())
		_ = syscall.Kill(os.Getpid(), status.Signal())
		time.Sleep(time.Second) // The signal may take a moment to arrive.
	}
	return 128 + int(status.Signal()) // This is how a shell reports it.
}
