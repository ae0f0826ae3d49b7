package host

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/process"
)

// grace is how long a child gets at each step of being stopped.
const grace = 2 * time.Second

// An ExitError means that a server's process ended while we needed it.
type ExitError struct {
	Program string
	Status  string // such as "exit status 3"
	Stderr  string // the end of it
}

func (e *ExitError) Error() string {
	message := fmt.Sprintf("the server %s stopped (%s)", e.Program, e.Status)
	if e.Stderr != "" {
		message += "; its stderr ended with:\n" + e.Stderr
	}
	return message
}

// A child is a server's process. The SDK's CommandTransport would start and
// stop one too, but it hides the pipes and gives up at the first stray line.
type child struct {
	cmd    *exec.Cmd
	tree   *process.Tree
	pipes  io.ReadWriteCloser
	stray  func(string)
	stderr process.Tail
	exited chan struct{} // closed when the process has been waited for
	once   sync.Once

	flooded atomic.Bool // it sent a line over the limit

	// Owned by the SDK's one reading goroutine.
	lines   *bufio.Scanner
	pending []byte
}

func startChild(server Server, opts Options) (*child, error) {
	cmd := exec.Command(server.Command[0], server.Command[1:]...)
	c := &child{cmd: cmd, stray: opts.Stray, exited: make(chan struct{})}
	if c.stray == nil {
		c.stray = func(line string) {
			slog.Warn("not JSON-RPC on the server's stdout: logs belong on stderr", "line", line)
		}
	}
	cmd.Dir, cmd.Env = server.Dir, process.Env(server.Env...)
	cmd.Stderr = &c.stderr
	if opts.Stderr != nil {
		cmd.Stderr = io.MultiWriter(&c.stderr, opts.Stderr)
	}
	cmd.WaitDelay = grace / 10 // a grandchild may hold stderr open

	// Not StdoutPipe, which Wait closes even if the last reply is still unread.
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdout.Close()
	cmd.Stdout = childStdout
	stdin, err := cmd.StdinPipe()
	if err == nil {
		c.tree, err = process.Start(cmd)
	}
	if err != nil {
		stdout.Close()
		return nil, fmt.Errorf("starting the server: %w", err)
	}
	go func() {
		_ = cmd.Wait() // the outcome is in cmd.ProcessState
		c.tree.Kill()  // whatever it left running
		close(c.exited)
	}()

	c.pipes = pipes{stdout, stdin, func() { c.stop(stdin); stdout.Close() }}
	if opts.Tap != nil {
		c.pipes = opts.Tap(c.pipes)
	}
	c.lines = bufio.NewScanner(c.pipes)
	c.lines.Buffer(nil, mcp.DefaultMaxLineLength)
	return c, nil
}

type pipes struct {
	io.Reader
	io.Writer
	stop func()
}

func (p pipes) Close() error { p.stop(); return nil }

// stop follows the specification: close the server's stdin and wait, then ask
// it to terminate and wait, then kill it.
func (c *child) stop(stdin io.Closer) {
	c.tree.Remember()
	stdin.Close()
	for _, escalate := range []func(){c.tree.Terminate, c.tree.Kill} {
		select {
		case <-c.exited:
			return
		case <-time.After(grace):
			escalate()
		}
	}
	<-c.exited
}

func (c *child) transport() mcp.Transport { return &mcp.IOTransport{Reader: c, Writer: c} }

func (c *child) Write(p []byte) (int, error) { return c.pipes.Write(p) }

// Close is safe to repeat, and returns once the process is gone.
func (c *child) Close() error {
	c.once.Do(func() { c.pipes.Close() })
	return nil
}

// Read passes on only the lines that are JSON-RPC messages.
func (c *child) Read(p []byte) (int, error) {
	for len(c.pending) == 0 {
		if !c.lines.Scan() {
			c.flooded.Store(errors.Is(c.lines.Err(), bufio.ErrTooLong))
			return 0, io.EOF
		}
		line := bytes.TrimSpace(bytes.TrimPrefix(c.lines.Bytes(), []byte("\ufeff")))
		if _, err := jsonrpc.DecodeMessage(line); err == nil {
			c.pending = slices.Concat(line, []byte("\n"))
		} else if len(line) > 0 {
			c.stray(string(line))
		}
	}
	n := copy(p, c.pending)
	c.pending = c.pending[n:]
	return n, nil
}

// explainErrors is middleware that replaces the SDK's bare "EOF" with the
// reason for it.
func (c *child) explainErrors(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		_, brokenPipe := errors.AsType[*os.PathError](err)
		if !brokenPipe && !errors.Is(err, io.EOF) && !errors.Is(err, mcp.ErrConnectionClosed) {
			return result, err
		}
		c.Close()
		if c.flooded.Load() {
			return nil, fmt.Errorf("the server sent a message over the limit of %d MiB", mcp.DefaultMaxLineLength>>20)
		}
		return nil, &ExitError{c.cmd.Args[0], c.cmd.ProcessState.String(), c.stderr.String()}
	}
}
