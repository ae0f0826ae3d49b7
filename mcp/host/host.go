// Package host is the application's side of MCP: it connects to a server and
// lets a model use the server's tools.
//
// [Connect] reaches any server, by command or by URL and in any protocol
// revision. [Ask] is the loop that every host runs: a [Model] picks a tool, the
// host calls it, and the result goes back to the model. [WithCallbacks] lets a
// running tool report progress and ask the user a question. A real model is in
// package model.
//
// Read ask.go first, then host.go. The two transports are in stdio.go and http.go.
//
// Sampling and roots are left out, because MCP has deprecated them.
package host

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// A Server says how to reach an MCP server. Set one of Command, URL and InProcess.
type Server struct {
	Command []string // the program and its arguments; we talk to it over stdio
	Env     []string // NAME=value; little of our own environment is passed on
	Dir     string

	URL string // Streamable HTTP or HTTP+SSE, whichever answers

	InProcess *mcp.Server // a server in this program, reached through memory
}

// Options adjusts [Connect].
type Options struct {
	// HTTPClient makes every request to a URL.
	HTTPClient *http.Client
	// Revision is the protocol revision to ask for, by default the newest. The
	// server may settle on another: see the session's InitializeResult.
	Revision string
	// Elicitation tells the server that it may ask the user questions. They go
	// to [Callbacks.Elicit].
	Elicitation bool
	// Tap wraps a child's raw pipes: Read is its stdout and Write its stdin.
	Tap func(io.ReadWriteCloser) io.ReadWriteCloser
	// Stderr receives a child's stderr. Errors quote the end of it in any case.
	Stderr io.Writer
	// Stray is told of each line on a child's stdout that is not JSON-RPC. The
	// line is skipped. By default it is logged with package slog.
	Stray func(line string)
	// Logger receives the SDK's warnings, such as of a tool that it had to leave out.
	Logger *slog.Logger
	// Secrets, if set, collects the credentials that the server is given. They
	// are hidden in the server's errors and logs in any case.
	Secrets *secret.Set
	// Timeout is the longest wait to connect, and then for each reply. A progress
	// report starts the wait again. The default is a minute, which is enough for
	// npx to download a server.
	Timeout time.Duration
	// ProbeTimeout is how long server/discover may go unanswered before the
	// initialize handshake is tried. The default is 3 seconds or, if Revision
	// is set, half of Timeout, so that a slow start does not change the revision.
	ProbeTimeout time.Duration
}

func withDefaults(options *Options) Options {
	var opts Options
	if options != nil {
		opts = *options
	}
	if opts.Timeout == 0 {
		opts.Timeout = time.Minute
	}
	if opts.ProbeTimeout == 0 {
		opts.ProbeTimeout = 3 * time.Second
		if opts.Revision != "" {
			opts.ProbeTimeout = opts.Timeout / 2
		}
	}
	if opts.Secrets == nil {
		opts.Secrets = &secret.Set{}
	}
	if opts.HTTPClient == nil {
		opts.HTTPClient = http.DefaultClient
	}
	if opts.Stray == nil {
		opts.Stray = func(line string) {
			slog.Warn("not JSON-RPC on the server's stdout: logs belong on stderr", "line", line)
		}
	}
	return opts
}

// A Session is a connection to one server. Its methods are safe for concurrent use.
type Session struct {
	*mcp.ClientSession
	conn *connection
}

// Close ends the session, and the calls that are still running. When it
// returns, a server that we started is gone.
func (s *Session) Close() error {
	if s.conn != nil {
		s.conn.Close() // This comes first, since the SDK would wait for the running calls.
	}
	return s.ClientSession.Close()
}

// Connect starts or dials server. The session outlives ctx; close it when done.
// The options may be nil.
func Connect(ctx context.Context, server Server, options *Options) (*Session, error) {
	opts := withDefaults(options)
	opts.Secrets.AddURL(server.URL)
	opts.Secrets.AddCommand(server.Command)
	opts.Secrets.AddEnv(server.Env)
	ctx, cancel := context.WithTimeoutCause(ctx, opts.Timeout, limit.TimeoutError{Limit: opts.Timeout})
	defer cancel()

	switch {
	case server.InProcess != nil:
		return open(ctx, opts, func(ctx context.Context, _ *connection) (mcp.Connection, error) {
			return serveInMemory(ctx, server.InProcess)
		})
	case len(server.Command) > 0:
		return open(ctx, opts, func(context.Context, *connection) (mcp.Connection, error) {
			return startChild(server, opts)
		})
	}
	return connectHTTP(ctx, server.URL, opts)
}

// serveInMemory starts a session of server, and returns the client's end of it.
func serveInMemory(ctx context.Context, server *mcp.Server) (mcp.Connection, error) {
	clientEnd, serverEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(context.WithoutCancel(ctx), serverEnd, nil); err != nil {
		return nil, err
	}
	return clientEnd.Connect(ctx)
}

// handshakeRevision is the newest revision that opens with initialize.
const handshakeRevision = "2025-11-25"

// open starts a session. The SDK first sends server/discover, to learn whether
// the server needs the initialize handshake. Some servers take that probe badly,
// and then open tries once more on a new connection.
func open(ctx context.Context, opts Options, dial dialFunc) (*Session, error) {
	conn := newConnection(dial, opts)
	session, err := conn.openSession(ctx)
	if err == nil || ctx.Err() != nil {
		return session, err
	}
	probed := opts.Revision == "" || opts.Revision > handshakeRevision
	switch {
	case probed && errors.Is(err, mcp.ErrConnectionClosed): // Some older servers exit on the probe.
		opts.Revision = handshakeRevision
	case errors.Is(conn.probeError, context.DeadlineExceeded): // The server was only slow, and now it refuses the handshake.
		opts.ProbeTimeout = opts.Timeout
	default:
		return nil, err
	}
	return newConnection(dial, opts).openSession(ctx)
}

// openSession runs the SDK's client on c.
func (c *connection) openSession(ctx context.Context) (*Session, error) {
	capabilities := &mcp.ClientCapabilities{} // The SDK's default would declare roots.
	if c.opts.Elicitation {
		capabilities.Elicitation = &mcp.ElicitationCapabilities{
			Form: &mcp.FormElicitationCapabilities{},
			URL:  &mcp.URLElicitationCapabilities{},
		}
	}
	client := mcp.NewClient(
		&mcp.Implementation{Name: "protocols-host", Version: "1.0.0"},
		&mcp.ClientOptions{Capabilities: capabilities, Logger: c.opts.Logger},
	)
	client.AddSendingMiddleware(c.closeIfInterrupted, c.noteProbeError, c.acceptFirstRevision, c.trackCalls)
	if c.opts.Elicitation {
		client.AddReceivingMiddleware(c.answerQuestions)
	}
	session, err := client.Connect(ctx, c, &mcp.ClientSessionOptions{ProtocolVersion: c.opts.Revision})
	if err != nil && isAuthRefusal(c.probeError) {
		return nil, c.probeError // A server without the handshake refuses that for another reason.
	}
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		return nil, context.Cause(ctx) // On HTTP+SSE the SDK reports a timeout as a cancellation.
	}
	if err != nil {
		return nil, c.explain(err)
	}
	return &Session{ClientSession: session, conn: c}, nil
}

// closeIfInterrupted is middleware that closes c when the time to connect has run
// out. The SDK would first wait for the silent server to accept a cancellation.
func (c *connection) closeIfInterrupted(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		interrupted := errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
		if method == "initialize" && interrupted {
			c.Close()
		}
		return result, err
	}
}

// noteProbeError is middleware that keeps the error of server/discover, which the SDK drops.
func (c *connection) noteProbeError(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if method == "initialize" && errors.Is(c.probeError, limit.ErrExceeded) {
			return nil, c.probeError // The server is broken, not old, so the handshake would not help.
		}
		result, err := next(ctx, method, req)
		isConnecting := req.GetSession().(*mcp.ClientSession).InitializeResult() == nil
		if isConnecting && method == "server/discover" {
			c.probeError = err
		}
		return result, err
	}
}
