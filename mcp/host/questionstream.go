package host

// Before 2026-07-28, a server may send its questions on a stream that the client
// opens with GET. This file opens that stream and reads it.

import (
	"bufio"
	"context"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// openQuestionStream opens the GET stream, if the server may ask us questions.
// A server need not offer that stream, so a failure is no error. A proxy may
// close it while it is idle. The next call then opens it again.
func (c *streamableConn) openQuestionStream(ctx context.Context, session *httpSession) {
	if !c.transport.conn.opts.Elicitation || session.SessionID() == "" {
		return
	}
	req, err := http.NewRequestWithContext(c.ctx, http.MethodGet, c.transport.endpoint.String(), nil)
	if err != nil {
		return
	}
	req.Header.Set("Accept", "text/event-stream")
	req.Header.Set("Mcp-Session-Id", session.SessionID())

	opened := make(chan struct{})
	go func() {
		resp, err := c.transport.RoundTrip(req)
		close(opened)
		if err == nil {
			defer resp.Body.Close()
			session.hadStream.Store(true)
			c.receiveEvents(session, bufio.NewReader(resp.Body))
		}
		if session.hadStream.Load() { // A server that has never offered the stream is not asked again.
			session.lostStream.Store(true)
		}
	}()
	// A question that is sent before the stream is open would be lost.
	select {
	case <-opened:
	case <-ctx.Done():
	case <-time.After(2 * time.Second): // Some servers send no headers until the first event.
	}
}

func (c *streamableConn) receiveEvents(session *httpSession, stream *bufio.Reader) {
	for {
		_, data, err := readEvent(stream)
		if err != nil {
			return
		}
		message, err := jsonrpc.DecodeMessage([]byte(data))
		if err == nil { // Anything else only keeps the stream alive.
			c.deliver(session, message)
		}
	}
}
