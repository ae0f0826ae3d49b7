package probe

import (
	"bytes"
	"context"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/process"
)

// A Program is a command line under test.
type Program = process.Program

// A Process is a running [Program] whose stdout is collected as it comes, so
// that the program never blocks on it. Its methods are for one goroutine.
type Process struct {
	probe  Probe
	child  *process.Child
	exited chan struct{} // closed when the program has ended and all its output is read
	wrote  chan struct{} // signalled after each read from stdout; never closed

	mu     sync.Mutex // guards the fields below
	stdout []byte     // collected, and not yet taken by readLine
	total  int        // bytes on stdout since our last request
}

// Start runs a program. [Process.Close], or the end of ctx, kills it and all
// that it has started.
func (p Probe) Start(ctx context.Context, prog Program) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	child, err := process.Run(prog)
	if err != nil {
		return nil, check.CouldNotCheck(check.NotStarted, "", err.Error())
	}
	proc := &Process{probe: p, child: child, exited: make(chan struct{}), wrote: make(chan struct{}, 1)}
	go proc.supervise(ctx)
	return proc, nil
}

// supervise collects stdout until the program has ended.
func (p *Process) supervise(ctx context.Context) {
	defer close(p.exited)
	collected := make(chan struct{})
	go func() {
		defer close(collected)
		p.collectStdout()
	}()
	select {
	case <-p.child.Exited():
	case <-ctx.Done():
		p.child.Kill()
	}
	select {
	case <-collected:
	case <-time.After(time.Second): // A process that it left behind holds the pipe open.
	}
	p.child.Stdout.Close()
	<-collected
}

// collectStdout reads stdout to its end. It kills a program that writes too much.
func (p *Process) collectStdout() {
	buffer := make([]byte, 64<<10)
	for {
		n, err := p.child.Stdout.Read(buffer)
		p.mu.Lock()
		p.total += n
		p.stdout = append(p.stdout, buffer[:n]...)
		p.mu.Unlock()
		if p.wroteTooMuch() {
			p.child.Kill()
			return
		}
		if err != nil {
			return
		}
		select {
		case p.wrote <- struct{}{}:
		default:
		}
	}
}

func (p *Process) wroteTooMuch() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.total > MaxOutput
}

// Listen starts a program that serves at the address in its environment, given
// as ADDR=127.0.0.1:port and as PORT. It returns the URL once the port is open.
func (p Probe) Listen(ctx context.Context, prog Program) (proc *Process, url string, err error) {
	addr, err := freeAddress()
	if err != nil {
		return nil, "", err
	}
	_, port, _ := net.SplitHostPort(addr)
	if prog.Env == nil {
		prog.Env = os.Environ()
	}
	prog.Env = append(slices.Clone(prog.Env), "ADDR="+addr, "PORT="+port)
	proc, err = p.Start(ctx, prog)
	if err != nil {
		return nil, "", err
	}
	if err := proc.waitForPort(ctx, addr); err != nil {
		if check.CauseOf(err) == check.NotListening {
			proc.tryStdio(ctx)
		}
		err = proc.diagnose(err, diagnose.Facts{WantHTTP: true})
		proc.Close()
		return nil, "", err
	}
	return proc, "http://" + addr, nil
}

func (p *Process) waitForPort(ctx context.Context, addr string) error {
	ctx, cancel := p.probe.WithTimeout(ctx)
	defer cancel()
	for {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
		if err == nil {
			conn.Close()
			return nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-p.exited:
			return p.describeExit(check.Exited, "ADDR="+addr)
		case <-ctx.Done():
			return p.probe.timedOut(ctx, check.Evidence{Cause: check.NotListening, Sent: "ADDR=" + addr, Stderr: p.Stderr()})
		}
	}
}

// Output runs a program to its end on the given input. The reply's body is its stdout.
func (p Probe) Output(ctx context.Context, prog Program, input string) Reply {
	proc, err := p.Start(ctx, prog)
	if err != nil {
		return Reply{Err: err}
	}
	defer proc.Close()
	go func() { // This ends with the program, whose exit closes the pipe.
		_, _ = io.WriteString(proc.child.Stdin, input) // A program need not read its input.
		proc.child.Stdin.Close()
	}()
	r := Reply{Sent: strings.TrimSpace(input)}
	r.Err = proc.waitForExit(ctx, r.Sent)
	if r.Err != nil {
		return r
	}
	r.Body = string(proc.stdout)
	if !proc.child.Wait().Success() || proc.wroteTooMuch() {
		r.Err = proc.describeExit(check.Crashed, r.Sent)
	}
	return r
}

// Close kills the program and all that it started, and waits for its end.
func (p *Process) Close() {
	p.child.Kill()
	<-p.exited
}

// Exited is closed once the program has ended and all its output is read.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Stderr returns the end of what the program has written to stderr.
func (p *Process) Stderr() string { return p.child.Stderr() }

// Explain adds to the error of an HTTP request that got no answer. If the server
// has died, it gives the exit status. In any case it adds the end of stderr.
func (p *Process) Explain(err error) error {
	evidence := check.EvidenceOf(err)
	if evidence.Cause != check.Unreachable && evidence.Cause != check.Silent {
		return err
	}
	select {
	case <-p.exited:
		return p.describeExit(check.Exited, evidence.Sent)
	case <-time.After(time.Second): // Its sockets close a moment before we learn of its exit.
		return check.Amend(err, func(problem *check.Problem) { problem.Stderr = p.Stderr() })
	}
}

// waitForExit waits for the program to end by itself.
func (p *Process) waitForExit(ctx context.Context, sent string) error {
	wait, cancel := p.probe.WithTimeout(ctx)
	defer cancel()
	select {
	case <-p.exited:
		return context.Cause(ctx) // If ctx has ended, we killed the program ourselves.
	case <-wait.Done():
		return p.probe.timedOut(wait, check.Evidence{Cause: check.Endless, Sent: sent, Stderr: p.Stderr()})
	}
}

// describeExit returns the problem of a program that has exited.
func (p *Process) describeExit(cause check.Cause, sent string) error {
	if p.wroteTooMuch() {
		return check.CouldNotCheck(check.Flood, sent, "") // The limit is ours, and not a spec's.
	}
	evidence := check.Evidence{Cause: cause, Sent: sent, Got: p.child.Wait().String(), Stderr: p.Stderr()}
	return &check.Problem{Evidence: evidence}
}

// writeLine writes to stdin. If that fails, the caller sees that no answer comes.
func (p *Process) writeLine(ctx context.Context, line string) {
	stop := context.AfterFunc(ctx, func() { p.child.Stdin.Close() }) // This ends a write to a full pipe.
	defer stop()
	p.mu.Lock()
	if p.total <= MaxOutput { // Each answer gets the whole limit, as over HTTP.
		p.total = len(p.stdout)
	}
	p.mu.Unlock()
	p.record(toServer, line)
	_, _ = io.WriteString(p.child.Stdin, line+"\n")
}

// readLine returns the next line of stdout.
func (p *Process) readLine(ctx context.Context) (string, error) {
	exited := false
	searched := 0 // bytes that are known to hold no newline
	for ctx.Err() == nil {
		line, found := p.takeLine(&searched, exited)
		if found {
			p.record(toServer.Back(), line)
			if limit.CheckDepth([]byte(line)) != nil {
				return "", check.CouldNotCheck(check.TooDeep, "", "")
			}
			return line, nil
		}
		if exited {
			return "", p.describeExit(check.Exited, "")
		}
		select {
		case <-p.wrote:
		case <-p.exited:
			exited = true
		case <-ctx.Done():
		}
	}
	p.mu.Lock()
	unfinished := string(p.stdout) // An answer that lacks its newline shows here.
	p.mu.Unlock()
	return "", p.probe.timedOut(ctx, check.Evidence{Cause: check.Silent, Got: unfinished, Stderr: p.Stderr()})
}

// takeLine removes the first line from the collected output. Once the program
// has exited, the last line needs no newline.
func (p *Process) takeLine(searched *int, exited bool) (line string, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.total > MaxOutput {
		return "", false
	}
	offset := bytes.IndexByte(p.stdout[*searched:], '\n')
	if offset >= 0 {
		end := *searched + offset
		line = string(p.stdout[:end])
		p.stdout = p.stdout[end+1:]
		return line, true
	}
	if exited && len(p.stdout) > 0 {
		line = string(p.stdout)
		p.stdout = nil
		return line, true
	}
	*searched = len(p.stdout)
	return "", false
}

var toServer = wire.Link{Protocol: wire.MCP, From: "you", To: "server"}

func (p *Process) record(link wire.Link, line string) {
	if p.probe.Recorder != nil {
		p.probe.Recorder.Message(link, []byte(line))
	}
}
