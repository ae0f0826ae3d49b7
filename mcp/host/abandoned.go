package host

// We may stop waiting for a call, because it was canceled or took too long. Its tool
// need not stop, and could still ask a question. So we remember such a call until
// its result shows that it is over. An error does not show that: the Python SDK sends
// one as soon as a call is canceled, while the tool may go on.

import (
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/decode"
)

// abandonedTime is how long we remember it at most. A server need not respond to a
// canceled call, and without a limit the session could never pass on a question again.
const abandonedTime = 10 * time.Minute

type abandonedCall struct {
	expiry *time.Timer
	ended  chan struct{} // closed when the call is forgotten
}

// wasNeverRun reports whether an error shows that the server did not take a request.
func wasNeverRun(err error) bool {
	if refusal, ok := errors.AsType[*decode.HTTPError](err); ok {
		return refusal.StatusCode < http.StatusInternalServerError || refusal.StatusCode == http.StatusServiceUnavailable
	}
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "dial"
}

// abandon needs c.mu.
func (c *connection) abandon(id jsonrpc.ID) {
	expiry := time.AfterFunc(abandonedTime, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.forgetAbandoned(id)
	})
	c.abandoned[id] = abandonedCall{expiry: expiry, ended: make(chan struct{})}
}

// forgetAbandoned needs c.mu.
func (c *connection) forgetAbandoned(id jsonrpc.ID) {
	if call, ok := c.abandoned[id]; ok {
		delete(c.abandoned, id)
		call.expiry.Stop()
		close(call.ended)
	}
}

// forgetAllAbandoned is for a session that has ended. Its calls can no longer reach us.
func (c *connection) forgetAllAbandoned() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.abandoned {
		c.forgetAbandoned(id)
	}
}

// WaitForAbandonedCalls waits until no call that was canceled or timed out keeps the
// server's questions from being passed on; see [Callbacks.Elicit]. It returns false if
// ctx ends first.
func (r *Reconnecting) WaitForAbandonedCalls(ctx context.Context) bool {
	session, err := r.Session(ctx)
	if err != nil || session.connection() == nil {
		return true // The next call will report why there is no session.
	}
	conn := session.connection()
	conn.mu.Lock()
	calls := slices.Collect(maps.Values(conn.abandoned))
	conn.mu.Unlock()
	if len(calls) > 0 && session.ID() != "" {
		// If the server has restarted, this replaces the session, and the calls are forgotten.
		_ = session.Ping(ctx, nil)
	}
	for _, call := range calls {
		select {
		case <-call.ended:
		case <-ctx.Done():
			return false
		}
	}
	return true
}
