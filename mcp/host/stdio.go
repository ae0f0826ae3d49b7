package host

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/process"
	"example.com/protocols/mcp/secret"
)

// maxSkippedKept is how many bytes of the lines that are not JSON-RPC are kept, to explain a failure.
const maxSkippedKept = 32 << 10

// A stdioConn is the stdio transport: a child process that reads one JSON-RPC
// message a line from its stdin, and writes one a line to its stdout.
//
// The SDK's CommandTransport does that too. But it hides the pipes, so nothing
// could record them, and it gives up at the first line that is not JSON-RPC.
type stdioConn struct {
	program string
	child   *process.Child
	pipes   io.ReadWriteCloser
	lines   *bufio.Reader // used by Read only
	stray   func(line string)
	secrets *secret.Set

	writing   chan struct{} // holds a value while a message is being written
	closeOnce sync.Once

	mu       sync.Mutex // guards the fields below
	answered bool       // a response has come
	skipped  []byte     // the end of what was not JSON-RPC, since the last response
}

func startChild(server Server, opts Options) (*stdioConn, error) {
	stderr := opts.Secrets.Writer(logWriter{to: cmp.Or(opts.Stderr, io.Discard)})
	child, err := process.Run(process.Program{
		Command: server.Command,
		Dir:     server.Dir,
		Env:     process.Env(server.Env...),
		Stderr:  io.MultiWriter(cmp.Or(opts.RawStderr, io.Discard), stderr),
	})
	if err != nil {
		return nil, &StartError{Err: err}
	}
	var pipes io.ReadWriteCloser = childPipes{child: child, stderr: stderr}
	if opts.Tap != nil {
		pipes = opts.Tap(pipes)
	}
	return &stdioConn{
		program: server.Command[0],
		child:   child,
		pipes:   pipes,
		lines:   bufio.NewReaderSize(pipes, 64<<10),
		secrets: opts.Secrets,
		stray:   opts.Stray,
		writing: make(chan struct{}, 1),
	}, nil
}

// Read returns the next message, and skips the lines that are not JSON-RPC. A reply
// that is over a limit becomes an error for its own call, so the others can go on.
func (c *stdioConn) Read(context.Context) (jsonrpc.Message, error) {
	for {
		line, err := readLine(c.lines)
		if errors.Is(err, limit.ErrExceeded) {
			return nil, err
		}
		if err != nil {
			return nil, c.exitError()
		}
		if len(line.text) == 0 {
			continue
		}
		message, err := line.decode()
		if errors.Is(err, ErrNotUTF8) {
			return nil, err
		}
		if err == nil {
			c.noteMessage(message)
			return message, nil
		}
		c.skip(c.secrets.Clean(string(line.text)))
	}
}

func (c *stdioConn) noteMessage(message jsonrpc.Message) {
	if _, ok := message.(*jsonrpc.Response); ok {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.answered = true
		c.skipped = nil
	}
}

func (c *stdioConn) skip(line string) {
	c.stray(line)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.skipped = append(c.skipped, line+"\n"...)
	c.skipped = c.skipped[max(0, len(c.skipped)-maxSkippedKept):]
}

// stderr returns the end of the child's stderr, without credentials.
func (c *stdioConn) stderr() string { return c.secrets.CleanLog(c.child.Stderr()) }

// A logWriter applies [secret.Log] to the whole words that a [secret.Writer] passes on.
type logWriter struct{ to io.Writer }

func (w logWriter) Write(words []byte) (int, error) {
	_, err := io.WriteString(w.to, secret.Log(string(words)))
	return len(words), err
}

// Write sends one message. It blocks while the server does not read its stdin.
func (c *stdioConn) Write(ctx context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	select {
	case c.writing <- struct{}{}:
		defer func() { <-c.writing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if ctx.Err() != nil {
		return ctx.Err() // A message that is late must not follow the ones sent in its place.
	}
	if _, err := c.pipes.Write(append(line, '\n')); err != nil {
		return c.exitError()
	}
	return nil
}

// exitError says why a pipe has closed.
func (c *stdioConn) exitError() error {
	c.child.Stop() // It may have closed the pipe and still be running.
	status := c.child.Wait().String()
	c.mu.Lock()
	defer c.mu.Unlock()
	return &ExitError{Program: c.program, Status: status, Answered: c.answered, Stderr: c.stderr(), Stdout: string(c.skipped)}
}

// silentError adds what the child has written to the error of a timeout.
func (c *stdioConn) silentError(timeout error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return &SilentError{Err: timeout, Answered: c.answered, Stderr: c.stderr(), Stdout: string(c.skipped)}
}

// Close returns once the process is gone.
func (c *stdioConn) Close() error {
	c.closeOnce.Do(func() { c.pipes.Close() })
	return nil
}

// SessionID is empty, because only HTTP has session ids.
func (c *stdioConn) SessionID() string { return "" }

// childPipes joins a child's stdout and stdin into one stream, for [Options.Tap].
type childPipes struct {
	child  *process.Child
	stderr *secret.Writer
}

func (p childPipes) Read(data []byte) (int, error)  { return p.child.Stdout.Read(data) }
func (p childPipes) Write(data []byte) (int, error) { return p.child.Stdin.Write(data) }

func (p childPipes) Close() error {
	p.child.Stop()
	_ = p.stderr.Flush() // Nothing depends on the log.
	return p.child.Stdout.Close()
}
