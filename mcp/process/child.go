package process

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

// grace is how long a child gets at each step of being stopped.
const grace = 2 * time.Second

// A Program says what to run.
type Program struct {
	Command []string // the program and its arguments
	Dir     string   // the working folder; empty means ours
	Env     []string // as in exec.Cmd: nil passes on all of ours; see [Env]

	// Stderr, if set, gets a copy of what the program writes to its stderr.
	Stderr io.Writer
}

// A Child is a running [Program] with pipes to it. Its methods are safe for
// concurrent use. End it with [Child.Stop] or [Child.Kill], then close Stdout.
type Child struct {
	// Stdin and Stdout are our ends of the pipes. Closing one ends a blocked
	// write or read. Stdout stays open after the program has exited, because
	// its last reply may still be unread.
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	cmd    *exec.Cmd
	tree   *Tree
	stderr Tail
	exited chan struct{} // closed when the program has been waited for
}

// Run starts program and returns at once.
func Run(program Program) (*Child, error) {
	if len(program.Command) == 0 {
		return nil, errors.New("no command to run")
	}
	cmd := Command(program.Dir, program.Command)
	child := &Child{cmd: cmd, exited: make(chan struct{})}
	cmd.Env = program.Env
	stderr, flushStderr := decodingWriter(io.MultiWriter(&child.stderr, cmp.Or(program.Stderr, io.Discard)))
	cmd.Stderr = stderr
	cmd.WaitDelay = grace / 10 // A process that it left behind may hold stderr open.

	// We make this pipe ourselves, because Wait would close a StdoutPipe.
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdout.Close()
	cmd.Stdout = childStdout
	child.Stdout = stdout

	child.Stdin, err = cmd.StdinPipe()
	if err == nil {
		child.tree, err = Start(cmd)
	}
	if err != nil {
		stdout.Close()
		return nil, err
	}
	go func() {
		_ = cmd.Wait()    // The outcome is in cmd.ProcessState.
		child.tree.Kill() // End whatever it left running.
		flushStderr()
		close(child.exited)
	}()
	return child, nil
}

// Exited returns a channel that is closed once the program has ended.
func (c *Child) Exited() <-chan struct{} { return c.exited }

// Wait waits for the program to end, and says how it did.
func (c *Child) Wait() *os.ProcessState {
	<-c.exited
	return c.cmd.ProcessState
}

// Stderr returns the end of what the program has written to its stderr.
func (c *Child) Stderr() string { return c.stderr.String() }

// CloseStdin asks the program to exit. It first notes what the program has
// started, so that those processes can still be ended afterwards.
func (c *Child) CloseStdin() {
	c.tree.Remember()
	c.Stdin.Close()
}

// Stop ends the program in the steps that MCP specifies: close its stdin and
// wait, ask it to terminate and wait, then kill it. It returns once it has ended.
func (c *Child) Stop() {
	c.CloseStdin()
	if c.exitsWithin(grace) {
		return
	}
	c.tree.Terminate()
	if c.exitsWithin(grace) {
		return
	}
	c.Kill()
}

// Kill ends the program and all that it started at once, and waits for its end.
func (c *Child) Kill() {
	c.tree.Kill()
	<-c.exited
}

func (c *Child) exitsWithin(limit time.Duration) bool {
	select {
	case <-c.exited:
		return true
	case <-time.After(limit):
		return false
	}
}
