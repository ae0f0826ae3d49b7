package host

// A server may forget a session, for example when it restarts. The specification
// then wants a new session, which the SDK leaves to its caller. This file opens one.

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// errSessionExpired ends the calls that were running in a session that has expired.
var errSessionExpired = fmt.Errorf("the server ended the session before it had answered: %w", io.ErrUnexpectedEOF)

// useCurrentConnection is middleware. The methods of a [Session], such as CallTool,
// always start on its first connection. If that has been replaced, this sends the
// request on the new one.
func (c *connection) useCurrentConnection(next mcp.MethodHandler) mcp.MethodHandler {
	c.sendHere = next
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if c.owner == nil || c.sdk.ID() == "" { // Only an HTTP session with an id can expire.
			return next(ctx, method, req)
		}
		return c.owner.send(ctx, method, req.GetParams())
	}
}

// send sends a request. If its session has expired, it sends it again in a new one.
func (s *Session) send(ctx context.Context, method string, params mcp.Params) (mcp.Result, error) {
	conn := s.holdConnection()
	defer conn.users.Done()
	result, err := conn.send(ctx, method, params)
	if !conn.refusedAsExpired(ctx, err) {
		return result, err
	}
	if err := s.renew(ctx, conn); err != nil {
		return nil, err
	}
	renewed := s.holdConnection()
	defer renewed.users.Done()
	return renewed.send(ctx, method, params)
}

// holdConnection returns the current connection. It stays open until the caller has
// called users.Done, even if it is replaced meanwhile.
func (s *Session) holdConnection() *connection {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conn.users.Add(1)
	return s.conn
}

// send sends a request on c, even if c has been replaced.
func (c *connection) send(ctx context.Context, method string, params mcp.Params) (mcp.Result, error) {
	return c.sendHere(ctx, method, &mcp.ClientRequest[mcp.Params]{Session: c.sdk, Params: params})
}

// refusedAsExpired reports whether a request was refused, and so not run, because the server
// no longer knows its session. The specification asks for 404. Many servers send 400,
// which can also mean that this one request is wrong. A ping tells the two apart.
func (c *connection) refusedAsExpired(ctx context.Context, err error) bool {
	if hasStatus(err, http.StatusBadRequest) {
		_, err := c.send(ctx, "ping", &mcp.PingParams{})
		return hasStatus(err, http.StatusBadRequest)
	}
	return hasStatus(err, http.StatusNotFound)
}

// renew replaces a connection whose session has expired.
func (s *Session) renew(ctx context.Context, old *connection) error {
	s.renewMu.Lock()
	defer s.renewMu.Unlock()
	if s.connection() != old {
		return nil // Another call has done it already.
	}
	opts := old.opts
	opts.Revision = old.sdk.InitializeResult().ProtocolVersion
	conn := newConnection(old.dial, opts)
	if err := conn.open(ctx); err != nil {
		return fmt.Errorf("the session expired, and a new one could not be opened: %w", err)
	}
	if !s.replaceConnection(conn) {
		conn.close()
		return mcp.ErrConnectionClosed
	}

	// The calls that the server had accepted fail now. A request that is still being sent
	// will be refused and then sent again, so the old connection stays open for it.
	old.expire()
	old.forgetAllAbandoned()
	stop := context.AfterFunc(conn.closed, old.close)
	go func() {
		old.users.Wait()
		stop()
		old.close()
	}()
	return nil
}

// replaceConnection makes conn the current one, unless the session has been closed.
func (s *Session) replaceConnection(conn *connection) (replaced bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed {
		return false
	}
	s.conn = conn
	return true
}
