package host

// In each session, a server starts to count its request ids again. So an answer must go to
// the session that asked. A later session could take it as the answer to another question.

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
// session has expired. The SDK can hold only one request with each id. So if a request
// of an earlier session still has this id, acceptRequest waits until that one is answered.
func (c *streamableConn) acceptRequest(from *httpSession, request *jsonrpc.Request) bool {
	for !from.isExpired() {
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
	if request.session.isExpired() {
		return nil
	}
	return request.session.Write(ctx, response)
}
