package check

import (
	"context"
	"errors"
	"io"
	"net"
	"os/exec"
	"strings"
	"sync"
	"time"

	"example.com/protocols/mcp/process"
)

// A Program is a command line under test.
type Program struct {
	Command []string
	Dir     string
	Env     []string // as in exec.Cmd: nil passes on all of ours; see [process.Env]
}

// A Process is a running [Program]. Its methods are for one goroutine.
type Process struct {
	probe  Probe
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	tree   *process.Tree
	stderr process.Tail
	exited chan struct{} // closed when the program has ended and its output is in
	wrote  chan struct{} // signalled after each write to stdout; never closed

	mu     sync.Mutex // guards the rest
	stdout []byte     // not yet read
	total  int        // bytes on stdout since our last line
}

// Start runs a program with pipes for its standard streams. It and all that it
// starts are killed by [Process.Close], or when ctx ends.
func (p Probe) Start(ctx context.Context, prog Program) (*Process, error) {
	if len(prog.Command) == 0 {
		return nil, errors.New("no command to run")
	}
	cmd := exec.Command(prog.Command[0], prog.Command[1:]...)
	proc := &Process{probe: p, cmd: cmd, exited: make(chan struct{}), wrote: make(chan struct{}, 1)}
	cmd.Dir, cmd.Env = prog.Dir, prog.Env
	cmd.Stdout, cmd.Stderr = writerFunc(proc.keepStdout), &proc.stderr
	cmd.WaitDelay = time.Second // a child that it left behind may hold the pipes open
	var err error
	if proc.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if proc.tree, err = process.Start(cmd); err != nil {
		return nil, unchecked(NotStarted, "", err.Error())
	}
	stop := context.AfterFunc(ctx, proc.tree.Kill)
	go func() {
		_ = cmd.Wait() // the outcome is in cmd.ProcessState
		stop()
		proc.tree.Kill()
		close(proc.exited)
	}()
	return proc, nil
}

// Listen starts a program that serves at the address in its environment, as
// ADDR=127.0.0.1:port and as PORT. It returns the URL once the port is open.
func (p Probe) Listen(ctx context.Context, prog Program) (proc *Process, url string, err error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, "", err
	}
	addr := free.Addr().String()
	free.Close()
	_, port, _ := net.SplitHostPort(addr)
	prog.Env = append((&exec.Cmd{Env: prog.Env}).Environ(), "ADDR="+addr, "PORT="+port)
	if proc, err = p.Start(ctx, prog); err != nil {
		return nil, "", err
	}
	ctx, cancel := p.wait(ctx)
	defer cancel()
	for err == nil {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr); err == nil {
			conn.Close()
			return proc, "http://" + addr, nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-proc.exited:
			err = proc.ended(Exited, "ADDR="+addr)
		case <-ctx.Done():
			err = p.late(ctx, Evidence{Cause: NotListening, Sent: "ADDR=" + addr, Stderr: proc.Stderr()})
		}
	}
	proc.Close()
	return nil, "", err
}

// Output runs a program to its end on the given input. The reply's body is its stdout.
func (p Probe) Output(ctx context.Context, prog Program, input string) Reply {
	proc, err := p.Start(ctx, prog)
	if err != nil {
		return Reply{Err: err}
	}
	defer proc.Close()
	go func() { // ends with the program, since Wait closes the pipe
		_, _ = io.WriteString(proc.stdin, input) // a program need not read its input
		proc.stdin.Close()
	}()
	r := Reply{Sent: strings.TrimSpace(input)}
	if r.Err = proc.await(ctx, r.Sent); r.Err == nil {
		r.Body = string(proc.stdout)
		if !proc.cmd.ProcessState.Success() || proc.flooded() {
			r.Err = proc.ended(Crashed, r.Sent)
		}
	}
	return r
}

// Close kills the program and all that it started, and waits for its end.
func (p *Process) Close() {
	p.tree.Kill()
	<-p.exited
}

// Exited is closed once the program has ended and its output is in.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Explain improves on an HTTP error if the server has died, by giving its exit
// status and stderr. To any other failure to answer it adds stderr.
func (p *Process) Explain(err error) error {
	problem, ok := errors.AsType[*Problem](err)
	if !ok || problem.Cause != Unreachable && problem.Cause != Silent {
		return err
	}
	select {
	case <-p.exited:
		return p.ended(Exited, problem.Sent)
	case <-time.After(time.Second): // its sockets close before its exit is known
		return amend(err, func(q *Problem) { q.Stderr = p.Stderr() })
	}
}

// await waits for the program to end by itself.
func (p *Process) await(ctx context.Context, sent string) error {
	wait, cancel := p.probe.wait(ctx)
	defer cancel()
	select {
	case <-p.exited:
		return ctx.Err() // if set, it was we who ended it
	case <-wait.Done():
		return p.probe.late(wait, Evidence{Cause: Endless, Sent: sent, Stderr: p.Stderr()})
	}
}

// ended describes a program that has exited.
func (p *Process) ended(slip Cause, sent string) error {
	if p.flooded() {
		return unchecked(Flood, sent, "") // the limit is ours, not a spec's
	}
	return &Problem{Evidence: Evidence{Cause: slip, Sent: sent, Got: p.cmd.ProcessState.String(), Stderr: p.Stderr()}}
}
