package host

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
)

// Reconnecting keeps one session for many callers, and opens a new one when the
// server has stopped. Its methods are safe for concurrent use.
type Reconnecting struct {
	connect func(context.Context) (*Session, error)

	// lock is a mutex that a cancelled caller need not wait for. It guards the rest.
	lock    chan struct{}
	session *Session // nil until it is needed
	closed  bool
}

// NewReconnecting returns a [Reconnecting] that calls connect when it needs a session.
func NewReconnecting(connect func(context.Context) (*Session, error)) *Reconnecting {
	return &Reconnecting{connect: connect, lock: make(chan struct{}, 1)}
}

// Session returns the current session, or opens one. Do not close it yourself.
func (r *Reconnecting) Session(ctx context.Context) (*Session, error) {
	select {
	case r.lock <- struct{}{}:
		defer func() { <-r.lock }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if r.closed {
		return nil, errors.New("the connection to the server is closed")
	}
	if r.session != nil {
		return r.session, nil
	}
	session, err := r.connect(ctx)
	if err != nil {
		return nil, err
	}
	r.session = session
	go func() {
		_ = session.Wait() // Its calls have been told why it ended.
		r.forget(session)
	}()
	return session, nil
}

// forget closes a session that has ended, so that the next caller gets a new one.
func (r *Reconnecting) forget(ended *Session) {
	r.lock <- struct{}{}
	defer func() { <-r.lock }()
	if r.session == ended {
		_ = ended.Close() // It has failed already.
		r.session = nil
	}
}

// CallTool calls a tool once. If the connection is lost, nobody knows whether
// the tool ran, so the call is not repeated.
func (r *Reconnecting) CallTool(ctx context.Context, params *mcp.CallToolParams) (*mcp.CallToolResult, error) {
	session, err := r.Session(ctx)
	if err != nil {
		return nil, err
	}
	result, err := session.CallTool(ctx, params)
	if sessionEnded(err) {
		r.forget(session)
	}
	return result, err
}

// retryWaits gives a server about three seconds to come back.
var retryWaits = []time.Duration{0, 250 * time.Millisecond, 750 * time.Millisecond, 2 * time.Second}

// CallRepeatable is like [Reconnecting.CallTool], and tries again after a lost
// connection. Use it only for a tool that does no harm if it runs twice.
func (r *Reconnecting) CallRepeatable(ctx context.Context, params *mcp.CallToolParams) (*mcp.CallToolResult, error) {
	result, err := r.CallTool(ctx, params)
	for _, wait := range retryWaits {
		if !IsConnectionLost(err) {
			break
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		result, err = r.CallTool(ctx, params)
	}
	return result, err
}

// Close ends the session for good.
func (r *Reconnecting) Close() error {
	r.lock <- struct{}{}
	defer func() { <-r.lock }()
	r.closed = true
	session := r.session
	r.session = nil
	if session == nil {
		return nil
	}
	return session.Close()
}

// IsConnectionLost reports whether a call failed because the server went away,
// and not because it refused the call or was too slow.
func IsConnectionLost(err error) bool {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return false
	}
	if refusal, ok := errors.AsType[*decode.HTTPError](err); ok { // These two come from a proxy in front of the server.
		return refusal.StatusCode == http.StatusBadGateway || refusal.StatusCode == http.StatusServiceUnavailable
	}
	_, unreachable := errors.AsType[*url.Error](err)
	return unreachable || sessionEnded(err) || errors.Is(err, io.ErrUnexpectedEOF)
}

func sessionEnded(err error) bool {
	_, exited := errors.AsType[*ExitError](err)
	return exited || errors.Is(err, mcp.ErrConnectionClosed)
}
