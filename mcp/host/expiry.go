package host

// A server may forget a session, for example when it restarts. This file notices
// that, and opens a new one.

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// errSessionExpired ends the calls that were running in a session that has expired.
var errSessionExpired = fmt.Errorf("the server ended the session before it had answered: %w", io.ErrUnexpectedEOF)

// refusedAsExpired reports whether a request was refused, and so not run, because the server
// no longer knows its session. The specification asks for 404. Many servers send 400,
// which can also mean that this one request is wrong. A ping tells the two apart.
func refusedAsExpired(ctx context.Context, session *httpSession, err error) bool {
	if err == nil || session.SessionID() == "" {
		return false
	}
	if hasStatus(err, http.StatusBadRequest) {
		// Another call may find out first, while we wait for the ping.
		return refusesPing(ctx, session) || session.isExpired()
	}
	return hasStatus(err, http.StatusNotFound)
}

// refusesPing sends a ping, and reports whether the server answers it with 400.
func refusesPing(ctx context.Context, session *httpSession) bool {
	number := session.pings.Add(1)
	id, _ := jsonrpc.MakeID(float64(-number)) // Negative, so that it differs from all of the SDK's ids.
	ping := &jsonrpc.Request{ID: id, Method: "ping"}
	err := session.Write(expectResponseTo(ctx, ping), ping)
	return hasStatus(err, http.StatusBadRequest)
}

// renew replaces an expired session by repeating the handshake, as the
// specification requires.
func (c *streamableConn) renew(ctx context.Context, expired *httpSession) error {
	c.renewMu.Lock()
	defer c.renewMu.Unlock()
	if c.session() != expired {
		return nil // Another call has done it already.
	}
	session, err := c.newSession(c.ctx)
	if err != nil {
		return err
	}
	if err := c.repeatHandshake(ctx, session); err != nil {
		session.Close()
		return err
	}
	c.openQuestionStream(ctx, session)
	expired.expire()
	c.transport.conn.forgetAllAbandoned()
	c.mu.Lock()
	c.current = session
	c.mu.Unlock()
	go c.receiveFrom(session)
	expired.Close()
	return nil
}

func (c *streamableConn) repeatHandshake(ctx context.Context, session *httpSession) error {
	c.mu.Lock()
	initialize := c.initialize
	c.mu.Unlock()
	if err := session.Write(expectResponseTo(ctx, initialize), initialize); err != nil {
		return err
	}
	for {
		message, err := session.Read(ctx)
		if err != nil {
			return err
		}
		response, ok := message.(*jsonrpc.Response)
		if !ok {
			continue
		}
		if response.Error != nil {
			return fmt.Errorf("the session expired, and the server refused a new one: %w", response.Error)
		}
		c.noteRevision(response)
		return session.Write(ctx, &jsonrpc.Request{Method: "notifications/initialized"})
	}
}
