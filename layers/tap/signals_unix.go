//go:build unix

package tap

import (
	"errors"
	"io"
	"os"
	"os/exec"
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

// A signalForwarder passes our signals on to the server.
//
// A signal for our whole process group, such as Ctrl-C, has reached the server
// already. It must not get that twice, since many servers take a second Ctrl-C to
// mean "stop at once". A signal does not say whom it was sent to. So we keep an
// idle cat in the group: if the signal has ended it, it was for the group.
type signalForwarder struct {
	cat *exec.Cmd // nil if it could not be started; then every signal is passed on
	in  io.WriteCloser
	out io.Reader

	groupSignal os.Signal // it has ended a cat, and we have yet to handle it
}

func newSignalForwarder() *signalForwarder {
	cat := exec.Command("/bin/cat")
	in, inErr := cat.StdinPipe()
	out, outErr := cat.StdoutPipe()
	if errors.Join(inErr, outErr, cat.Start()) != nil {
		return &signalForwarder{}
	}
	return &signalForwarder{cat: cat, in: in, out: out}
}

func (f *signalForwarder) forward(server *os.Process, sig os.Signal) {
	if !f.wasForGroup(sig) {
		_ = server.Signal(sig) // The server may have just exited.
		return
	}
	// A program such as "timeout" moves to a group of its own. Without the tap it would
	// have led the group that got the signal.
	group, err := syscall.Getpgid(server.Pid)
	if err == nil && group == server.Pid {
		_ = syscall.Kill(-group, sig.(syscall.Signal))
	}
}

// wasForGroup reports whether sig was sent to the whole group, which it was if it has
// ended the cat. Two signals that come together may reach us in either order, so the
// cat may have been ended by the other one.
func (f *signalForwarder) wasForGroup(sig os.Signal) bool {
	if f.groupSignal != sig && f.cat != nil && !f.catAnswers() {
		f.close()
		endedBy := f.cat.ProcessState.Sys().(syscall.WaitStatus).Signal()
		*f = *newSignalForwarder()
		f.groupSignal = endedBy
	}
	if f.groupSignal != sig {
		return false
	}
	f.groupSignal = nil
	return true
}

func (f *signalForwarder) catAnswers() bool {
	_, _ = f.in.Write([]byte("\n")) // If this fails, so does the read.
	_, err := f.out.Read(make([]byte, 1))
	return err == nil
}

func (f *signalForwarder) close() {
	if f.cat != nil {
		f.in.Close()
		_ = f.cat.Wait() // It may have died of a signal.
	}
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
