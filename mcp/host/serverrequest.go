package host

// A server numbers its own requests anew in each session. So an answer must go to the
// session that asked. In the next one, it could pass for the answer to another question.

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// A serverRequest is one that we have yet to answer.
type serverRequest struct {
	session  *httpSession
	answered chan struct{} // closed by [streamableConn.answer]
}

// acceptRequest notes which session a request comes from. It returns false if that
// session has expired. The SDK can hold only one request with each id, so it first
// waits for one of an expired session to end.
func (c *streamableConn) acceptRequest(from *httpSession, request *jsonrpc.Request) bool {
	for from.ctx.Err() == nil {
		c.mu.Lock()
		earlier, isTaken := c.unanswered[request.ID]
		if !isTaken && request.IsCall() {
			c.unanswered[request.ID] = serverRequest{session: from, answered: make(chan struct{})}
		}
		c.mu.Unlock()
		if !isTaken || earlier.session == from {
			return true
		}
		select {
		case <-earlier.answered:
		case <-c.ctx.Done():
			return false
		}
	}
	return false
}

// answer sends a response to the session that asked, unless that has expired.
func (c *streamableConn) answer(ctx context.Context, response *jsonrpc.Response) error {
	c.mu.Lock()
	request, ok := c.unanswered[response.ID]
	delete(c.unanswered, response.ID)
	c.mu.Unlock()
	if !ok {
		return nil
	}
	close(request.answered)
	select {
	case <-request.session.ctx.Done():
		return nil
	default:
		return request.session.Write(ctx, response)
	}
}
