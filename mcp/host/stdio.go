package host

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/process"
)

// An ExitError means that a server's process ended while we needed it. With
// errors.Is it matches [mcp.ErrConnectionClosed].
type ExitError struct {
	Program string
	Status  string // such as "exit status 3"
	Stderr  string // the end of it
}

func (e *ExitError) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("the server %s stopped (%s)", e.Program, e.Status)
	}
	return fmt.Sprintf("the server %s stopped (%s); its stderr ended with:\n%s", e.Program, e.Status, e.Stderr)
}

func (e *ExitError) Unwrap() error { return mcp.ErrConnectionClosed }

// A stdioConn is the stdio transport: a child process that reads one JSON-RPC
// message a line from its stdin, and writes one a line to its stdout.
//
// The SDK's CommandTransport does that too. But it hides the pipes, so nothing
// could record them, and it gives up at the first line that is not JSON-RPC.
type stdioConn struct {
	program string
	child   *process.Child
	pipes   io.ReadWriteCloser
	lines   *bufio.Scanner // used by Read only
	stray   func(line string)

	writing   chan struct{} // holds a value while a message is being written
	closeOnce sync.Once
}

func startChild(server Server, opts Options) (mcp.Connection, error) {
	child, err := process.Run(process.Program{
		Command: server.Command,
		Dir:     server.Dir,
		Env:     process.Env(server.Env...),
		Stderr:  opts.Stderr,
	})
	if err != nil {
		return nil, fmt.Errorf("starting the server: %w", err)
	}
	var pipes io.ReadWriteCloser = childPipes{child: child}
	if opts.Tap != nil {
		pipes = opts.Tap(pipes)
	}
	lines := bufio.NewScanner(pipes)
	lines.Buffer(nil, limit.MaxReply)
	return &stdioConn{
		program: server.Command[0],
		child:   child,
		pipes:   pipes,
		lines:   lines,
		stray:   opts.Stray,
		writing: make(chan struct{}, 1),
	}, nil
}

// Read returns the next message, and skips the lines that are not JSON-RPC.
func (c *stdioConn) Read(context.Context) (jsonrpc.Message, error) {
	for c.lines.Scan() {
		line := bytes.TrimPrefix(c.lines.Bytes(), []byte("\ufeff"))
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		message, err := decodeLine(line)
		if err == nil || errors.Is(err, limit.ErrExceeded) {
			return message, err
		}
		c.stray(string(line))
	}
	if errors.Is(c.lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("the server sent a message %w of %s", limit.ErrExceeded, limit.FormatSize(limit.MaxReply))
	}
	return nil, c.exitError()
}

// decodeLine decodes one message. It turns a reply that is nested too deeply
// into an error for that one call, so that the other calls can go on.
func decodeLine(line []byte) (jsonrpc.Message, error) {
	tooDeep := limit.CheckDepth(line)
	if tooDeep == nil {
		return jsonrpc.DecodeMessage(line)
	}
	var reply struct {
		ID     float64 `json:"id"` // Our requests have small numbers as ids.
		Method string  `json:"method"`
	}
	if err := json.Unmarshal(line, &reply); err != nil || reply.Method != "" {
		return nil, tooDeep
	}
	id, err := jsonrpc.MakeID(reply.ID)
	return &jsonrpc.Response{ID: id, Error: tooDeep}, err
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
	return &ExitError{Program: c.program, Status: c.child.Wait().String(), Stderr: c.child.Stderr()}
}

// Close returns once the process is gone.
func (c *stdioConn) Close() error {
	c.closeOnce.Do(func() { c.pipes.Close() })
	return nil
}

// SessionID is empty, because only HTTP has session ids.
func (c *stdioConn) SessionID() string { return "" }

// childPipes joins a child's stdout and stdin into one stream, for [Options.Tap].
type childPipes struct{ child *process.Child }

func (p childPipes) Read(data []byte) (int, error)  { return p.child.Stdout.Read(data) }
func (p childPipes) Write(data []byte) (int, error) { return p.child.Stdin.Write(data) }

func (p childPipes) Close() error {
	p.child.Stop()
	return p.child.Stdout.Close()
}
