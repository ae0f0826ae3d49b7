package host

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A streamableConn is the SDK's Streamable HTTP connection, plus what the
// revisions before 2026-07-28 need. There the initialize handshake opens a
// session, which the server may let expire, and the server may send its
// questions on a stream that the client opens with GET.
type streamableConn struct {
	transport *httpTransport
	ctx       context.Context // ends with Close
	cancel    context.CancelCauseFunc
	incoming  chan jsonrpc.Message // never closed

	renewMu sync.Mutex // held while an expired session is replaced

	mu         sync.Mutex
	current    mcp.Connection   // the SDK's connection for the current session
	initialize *jsonrpc.Request // kept, to open a new session with
}

func dialStreamable(ctx context.Context, transport *httpTransport) (mcp.Connection, error) {
	c := &streamableConn{transport: transport, incoming: make(chan jsonrpc.Message)}
	session, err := c.newSession(ctx)
	if err != nil {
		return nil, err
	}
	c.ctx, c.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	c.current = session
	go c.receiveFrom(session)
	return c, nil
}

func (c *streamableConn) newSession(ctx context.Context) (mcp.Connection, error) {
	sdk := &mcp.StreamableClientTransport{
		Endpoint:     c.transport.endpoint.String(),
		HTTPClient:   c.transport.client(),
		MaxEventSize: -1, // Our transport limits the size.
	}
	return sdk.Connect(ctx)
}

func (c *streamableConn) session() mcp.Connection {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.current
}

func (c *streamableConn) SessionID() string { return c.session().SessionID() }

func (c *streamableConn) Close() error {
	c.cancel(mcp.ErrConnectionClosed)
	return c.session().Close()
}

func (c *streamableConn) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.ctx.Done():
		return nil, context.Cause(c.ctx)
	}
}

func (c *streamableConn) Write(ctx context.Context, message jsonrpc.Message) error {
	request, ok := message.(*jsonrpc.Request)
	if !ok {
		return c.session().Write(ctx, message)
	}
	if request.Method == "initialize" {
		c.mu.Lock()
		c.initialize = request
		c.mu.Unlock()
	}
	session := c.session()
	err := session.Write(expectResponseTo(ctx, request), request)
	refusal, isRefused := errors.AsType[*HTTPError](err)
	if request.Method == "notifications/initialized" && (err == nil || isRefused) {
		c.openQuestionStream(ctx, session)
		return nil // Simple servers refuse every notification, and work all the same.
	}

	// A 404 means that the session has expired, and that the request was not run.
	expired := isRefused && refusal.StatusCode == http.StatusNotFound && session.SessionID() != ""
	if !expired || !request.IsCall() {
		return err
	}
	if err := c.renew(ctx, session); err != nil {
		return err
	}
	return c.session().Write(expectResponseTo(ctx, request), request)
}

// renew replaces an expired session by repeating the handshake, as the
// specification requires.
func (c *streamableConn) renew(ctx context.Context, expired mcp.Connection) error {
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
	c.mu.Lock()
	c.current = session
	c.mu.Unlock()
	expired.Close()
	c.transport.conn.forgetAllAbandoned()
	go c.receiveFrom(session)
	c.openQuestionStream(ctx, session)
	return nil
}

func (c *streamableConn) repeatHandshake(ctx context.Context, session mcp.Connection) error {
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

// receiveFrom passes on a session's messages until the session ends.
func (c *streamableConn) receiveFrom(session mcp.Connection) {
	for {
		message, err := session.Read(c.ctx)
		if err != nil {
			if c.session() == session {
				c.cancel(err)
			}
			return
		}
		if response, ok := message.(*jsonrpc.Response); ok {
			c.noteRevision(response)
		}
		c.deliver(message)
	}
}

func (c *streamableConn) deliver(message jsonrpc.Message) {
	select {
	case c.incoming <- message:
	case <-c.ctx.Done():
	}
}

// noteRevision keeps the revision from the response to initialize, because each
// later request must name it in a header.
func (c *streamableConn) noteRevision(response *jsonrpc.Response) {
	c.mu.Lock()
	isHandshake := c.initialize != nil && c.initialize.ID == response.ID
	c.mu.Unlock()
	if !isHandshake {
		return
	}
	var result struct{ ProtocolVersion string }
	if err := json.Unmarshal(response.Result, &result); err == nil {
		c.transport.revision.Store(result.ProtocolVersion)
	}
}

// openQuestionStream opens the GET stream, if the server may ask us questions.
// A server need not offer that stream, so a failure is no error.
func (c *streamableConn) openQuestionStream(ctx context.Context, session mcp.Connection) {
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
			c.receiveEvents(bufio.NewReader(resp.Body))
		}
	}()
	// A question that is sent before the stream is open would be lost.
	select {
	case <-opened:
	case <-ctx.Done():
	case <-time.After(2 * time.Second): // Some servers send no headers until the first event.
	}
}

func (c *streamableConn) receiveEvents(stream *bufio.Reader) {
	for {
		_, data, err := readEvent(stream)
		if err != nil {
			return
		}
		message, err := jsonrpc.DecodeMessage([]byte(data))
		if err == nil { // Anything else only keeps the stream alive.
			c.deliver(message)
		}
	}
}
