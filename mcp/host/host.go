// Package host is the application's side of MCP: it connects to a server and
// lets a model use the server's tools.
//
// [Connect] reaches any server, by command or by URL and in any protocol
// revision. [Ask] is the loop that every host runs: a [Model] picks a tool, the
// host calls it, and the result goes back to the model. [Export] writes tools
// as each model provider wants them.
//
// Read ask.go first, then host.go. The care that a child process needs is in
// child.go.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Server says how to reach an MCP server. Set either Command or URL.
type Server struct {
	Command []string // the program and its arguments, spoken to over stdio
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
	// Tap wraps a child's raw pipes: Read is its stdout and Write its stdin.
	Tap func(io.ReadWriteCloser) io.ReadWriteCloser
	// Stderr receives a child's stderr. Errors quote the end of it in any case.
	Stderr io.Writer
	// Stray is told of each line on a child's stdout that is not JSON-RPC. The
	// line is skipped. By default it is logged with package slog.
	Stray func(line string)
	// Timeout bounds connecting, and then each request. The default is a minute,
	// which lets npx download a server.
	Timeout time.Duration
	// ProbeTimeout is how long server/discover may go unanswered before the
	// initialize handshake is tried. The default is 3 seconds or, if Revision
	// is set, half of Timeout, so that a slow start does not change the revision.
	ProbeTimeout time.Duration
}

// A Session is a connection to one server.
type Session struct {
	*mcp.ClientSession
	child *child // nil for a URL
}

// Close ends the session. When it returns, a server that we started is gone.
func (s *Session) Close() error {
	if s.child != nil {
		s.child.Close() // first, since the SDK would wait for calls in flight
	}
	return s.ClientSession.Close()
}

// Connect starts or dials server. The session outlives ctx; close it when done.
// The options may be nil.
func Connect(ctx context.Context, server Server, options *Options) (*Session, error) {
	opts := *cmp.Or(options, &Options{})
	opts.Timeout = cmp.Or(opts.Timeout, time.Minute)
	if opts.Revision != "" {
		opts.ProbeTimeout = cmp.Or(opts.ProbeTimeout, opts.Timeout/2)
	}
	opts.ProbeTimeout = cmp.Or(opts.ProbeTimeout, 3*time.Second)
	ctx, cancel := context.WithTimeout(ctx, opts.Timeout)
	defer cancel()

	connect := dial
	if len(server.Command) > 0 {
		connect = launch
	}
	if server.InProcess != nil {
		connect = connectInProcess
	}
	return connect(ctx, server, opts)
}

func connectInProcess(ctx context.Context, server Server, opts Options) (*Session, error) {
	clientEnd, serverEnd := mcp.NewInMemoryTransports()
	if _, err := server.InProcess.Connect(context.WithoutCancel(ctx), serverEnd, nil); err != nil {
		return nil, err
	}
	session, err := newClient(opts, new(bool)).Connect(ctx, clientEnd, &mcp.ClientSessionOptions{ProtocolVersion: opts.Revision})
	if err != nil {
		return nil, err
	}
	return &Session{ClientSession: session}, nil
}

// newClient returns a client whose requests time out. If server/discover does,
// it sets *gaveUp, and the SDK falls back to the handshake.
func newClient(opts Options, gaveUp *bool) *mcp.Client {
	client := mcp.NewClient(&mcp.Implementation{Name: "protocols-host", Version: "1.0.0"},
		&mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}}) // the default claims roots
	client.AddSendingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			timeout, probing := opts.Timeout, method == "server/discover"
			if probing {
				timeout = opts.ProbeTimeout
			}
			ctx, cancel := context.WithTimeout(ctx, timeout)
			defer cancel()
			result, err := next(ctx, method, req)
			if errors.Is(err, context.DeadlineExceeded) {
				err = fmt.Errorf("the server did not answer %s in time: %w", method, err)
				if probing {
					*gaveUp = true
				}
			}
			return result, withoutCredentials(err)
		}
	})
	return client
}

// dial tries both HTTP transports, since a URL does not say which it speaks.
func dial(ctx context.Context, server Server, opts Options) (*Session, error) {
	u, err := url.Parse(server.URL)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("a server needs a command, or a URL that starts with http:// or https://")
	}
	transports := []mcp.Transport{
		&mcp.StreamableClientTransport{Endpoint: server.URL, HTTPClient: opts.HTTPClient, DisableStandaloneSSE: true},
		&mcp.SSEClientTransport{Endpoint: server.URL, HTTPClient: opts.HTTPClient},
	}
	if strings.HasSuffix(u.Path, "/sse") {
		transports[0], transports[1] = transports[1], transports[0]
	}
	var first error
	for _, transport := range transports {
		session, err := newClient(opts, new(bool)).Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: opts.Revision})
		if err == nil {
			return &Session{ClientSession: session}, nil
		}
		first = cmp.Or(first, withoutCredentials(err))
	}
	return nil, fmt.Errorf("connecting to the server: %w", first)
}

// withoutCredentials drops the user and the query from the URL in a network error.
func withoutCredentials(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if u, parseErr := url.Parse(failed.URL); parseErr == nil {
			u.User, u.RawQuery = nil, ""
			return &url.Error{Op: failed.Op, URL: u.String(), Err: failed.Err}
		}
	}
	return err
}

// handshakeRevision is the newest revision that opens with initialize.
const handshakeRevision = "2025-11-25"

// launch starts a server, and starts it again if the probe spoiled the first try.
func launch(ctx context.Context, server Server, opts Options) (*Session, error) {
	var gaveUp bool
	try := func() (*Session, error) {
		child, err := startChild(server, opts)
		if err != nil {
			return nil, err
		}
		client := newClient(opts, &gaveUp)
		client.AddSendingMiddleware(child.explainErrors)
		session, err := client.Connect(ctx, child.transport(), &mcp.ClientSessionOptions{ProtocolVersion: opts.Revision})
		if err != nil {
			child.Close()
			return nil, err
		}
		return &Session{ClientSession: session, child: child}, nil
	}
	session, err := try()
	_, exited := errors.AsType[*ExitError](err)
	switch {
	case err == nil || ctx.Err() != nil:
	case exited && (opts.Revision == "" || opts.Revision > handshakeRevision):
		opts.Revision = handshakeRevision // some older servers exit on server/discover
		return try()
	case gaveUp:
		opts.ProbeTimeout = opts.Timeout // it was only slow, and now refuses the handshake
		return try()
	}
	return session, err
}

// Limits on a listing, which catch a server whose pages never end.
const (
	MaxItems    = 100_000
	maxListTime = time.Minute
)

// All gathers every page of a listing: All(ctx, session.Tools).
func All[P, T any](ctx context.Context, list func(context.Context, *P) iter.Seq2[*T, error]) ([]*T, error) {
	endless := fmt.Errorf("the server's list did not end within %v", maxListTime)
	ctx, cancel := context.WithTimeoutCause(ctx, maxListTime, endless)
	defer cancel()
	all := []*T{}
	for item, err := range list(ctx, nil) {
		switch {
		case err != nil:
			return nil, cmp.Or(context.Cause(ctx), err)
		case item == nil:
			return nil, errors.New("the server lists a null item")
		case len(all) == MaxItems:
			return nil, fmt.Errorf("the server lists more than %d items", MaxItems)
		}
		all = append(all, item)
	}
	return all, nil
}
