package host

// This file opens a session, even if the server handles the first requests badly.

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/mcpserve/revision"
)

// open starts a session. The SDK first sends server/discover, to learn whether
// the server needs the initialize handshake. Some servers take that probe badly,
// and then open tries once more on a new connection.
func open(ctx context.Context, opts Options, dial dialFunc) (*Session, error) {
	conn := newConnection(dial, opts)
	err := conn.open(ctx)
	if err != nil && ctx.Err() == nil {
		conn, err = tryAgain(ctx, conn, err)
	}
	if err != nil {
		return nil, err
	}
	return newSession(conn), nil
}

// tryAgain opens a second connection, if the probe may be why the first failed with err.
func tryAgain(ctx context.Context, first *connection, err error) (*connection, error) {
	opts := first.opts
	probed := opts.Revision == "" || opts.Revision >= revision.Stateless
	switch {
	case probed && errors.Is(err, mcp.ErrConnectionClosed): // Some older servers exit on the probe.
		opts.Revision = revision.Handshake
	case errors.Is(first.probeError, context.DeadlineExceeded): // The server was only slow, and now it refuses the handshake.
		opts.ProbeTimeout = opts.Timeout
	default:
		return nil, err
	}
	second := newConnection(first.dial, opts)
	return second, second.open(ctx)
}

// open connects the SDK's client, or says why it could not.
func (c *connection) open(ctx context.Context) error {
	// A session may be opened from inside a call's callback, but is no part of that call.
	sdk, err := c.connectClient(context.WithValue(ctx, callKey{}, nil))
	switch {
	case err == nil:
		c.sdk = sdk
		c.questions.open(ctx)
		return nil
	case isAuthRefusal(c.probeError):
		return c.probeError // A server without the handshake refuses that for another reason.
	case c.transport == nil && ctx.Err() != nil:
		return context.Cause(ctx) // On HTTP+SSE the SDK reports a timeout as a cancellation.
	}
	return c.explain(err)
}

// watchHandshake is middleware for the requests that open a session.
func (c *connection) watchHandshake(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if method == "initialize" && isUnreadable(c.probeError) {
			return nil, c.probeError // The server is broken, not old, so the handshake would not help.
		}
		result, err := next(ctx, method, req)
		switch method {
		case "server/discover":
			if c.sdk == nil {
				c.probeError = err // The SDK drops it.
			}
		case "initialize":
			if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
				c.closeTransport() // The SDK would first wait for the silent server to accept a cancellation.
			}
		case "notifications/initialized":
			if _, ok := errors.AsType[*decode.HTTPError](err); ok {
				return nil, nil // Simple servers refuse every notification, and work all the same.
			}
		}
		return result, err
	}
}
