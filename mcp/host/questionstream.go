package host

// Before 2026-07-28, a server may send its questions on a stream that the client
// opens with GET. The SDK asks for that stream and reads it. We keep it open.
//
// We tried leaving that to the SDK too. Its Connect then waits for ever for a server
// that sends no headers before its first event, and it ends the whole session once a
// proxy has closed the idle stream six times. See TestSDKNeedsKeepQuestionStreamOpen.

import (
	"context"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/decode"
)

// reopenInterval keeps us from flooding a server that closes the stream at once.
const reopenInterval = time.Second

// A questionStream is one stream to the SDK, however often it is opened again.
type questionStream struct {
	transport *roundTripper
	request   *http.Request
	toSDK     *io.PipeWriter

	needsOpening atomic.Bool
	wasOffered   atomic.Bool // the server has opened it at least once
}

// keepQuestionStreamOpen answers the SDK's GET at once. [questionStream.open] sends the request.
func (t *roundTripper) keepQuestionStreamOpen(req *http.Request) *http.Response {
	events, toSDK := io.Pipe()
	context.AfterFunc(req.Context(), func() { toSDK.CloseWithError(req.Context().Err()) })
	if req.Header.Get("Mcp-Session-Id") != "" { // Without a session, the server has nowhere to send an answer.
		t.conn.questions = &questionStream{transport: t, request: req, toSDK: toSDK}
		t.conn.questions.needsOpening.Store(true)
	}
	header := http.Header{"Content-Type": {"text/event-stream"}}
	return &http.Response{StatusCode: http.StatusOK, Header: header, Body: events, Request: req}
}

// open opens the stream, unless it is open or s is nil. It runs after the handshake,
// before each call, and when the stream closes during a call. A server need not offer
// the stream, so a failure is no error.
func (s *questionStream) open(ctx context.Context) {
	if s == nil || !s.needsOpening.Swap(false) {
		return
	}
	opened := make(chan struct{})
	go func() {
		mayReopen := time.After(reopenInterval)
		resp, err := s.transport.send(s.request, jsonrpc.ID{})
		close(opened)
		if err == nil && decode.IsEventStream(resp.Header) {
			s.wasOffered.Store(true)
			_, _ = io.Copy(s.toSDK, resp.Body) // However it ends, it is opened again.
			resp.Body.Close()
		}
		s.needsOpening.Store(s.wasOffered.Load()) // A server that has never offered it is not asked again.

		// The next call opens it, but one that is running may still have a question to ask.
		select {
		case <-mayReopen:
			if s.transport.conn.hasRunningCall() {
				s.open(s.request.Context())
			}
		case <-s.request.Context().Done():
		}
	}()
	// A question that is sent before the stream is open would be lost.
	select {
	case <-opened:
	case <-ctx.Done():
	case <-time.After(2 * time.Second): // Some servers send no headers until the first event.
	}
}

func (c *connection) hasRunningCall() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.byToken) > 0
}
