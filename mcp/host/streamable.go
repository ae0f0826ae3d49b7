package host

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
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
	current    *httpSession
	initialize *jsonrpc.Request // kept, to open a new session with
	unanswered map[jsonrpc.ID]serverRequest
}

// An httpSession is the SDK's connection for one session.
type httpSession struct {
	mcp.Connection
	ctx    context.Context // ends when the session has expired
	expire context.CancelFunc
	pings  atomic.Int32 // how many refusesPing has sent

	hadStream  atomic.Bool // the server has opened the GET stream for it
	lostStream atomic.Bool // and that stream has to be opened again
}

func (s *httpSession) isExpired() bool { return s.ctx.Err() != nil }

func dialStreamable(ctx context.Context, transport *httpTransport) (mcp.Connection, error) {
	c := &streamableConn{transport: transport, incoming: make(chan jsonrpc.Message), unanswered: map[jsonrpc.ID]serverRequest{}}
	session, err := c.newSession(ctx)
	if err != nil {
		return nil, err
	}
	c.ctx, c.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	c.current = session
	go c.receiveFrom(session)
	return c, nil
}

func (c *streamableConn) newSession(ctx context.Context) (*httpSession, error) {
	sdk := &mcp.StreamableClientTransport{
		Endpoint:     c.transport.endpoint.String(),
		HTTPClient:   c.transport.client(),
		MaxEventSize: -1, // Our transport limits the size.
	}
	conn, err := sdk.Connect(ctx)
	if err != nil {
		return nil, err
	}
	session := &httpSession{Connection: conn}
	session.ctx, session.expire = context.WithCancel(context.Background())
	return session, nil
}

func (c *streamableConn) session() *httpSession {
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
		return c.answer(ctx, message.(*jsonrpc.Response))
	}
	if request.Method == "initialize" {
		c.mu.Lock()
		c.initialize = request
		c.mu.Unlock()
	}
	session := c.session()
	if isInteractive(request.Method) && session.lostStream.Swap(false) {
		c.openQuestionStream(ctx, session)
	}
	err := c.send(ctx, session, request)
	_, isRefused := errors.AsType[*decode.HTTPError](err)
	if request.Method == "notifications/initialized" && (err == nil || isRefused) {
		c.openQuestionStream(ctx, session)
		return nil // Simple servers refuse every notification, and work all the same.
	}

	if !request.IsCall() || !refusedAsExpired(ctx, session, err) {
		return err
	}
	if err := c.renew(ctx, session); err != nil {
		return err
	}
	return c.send(ctx, c.session(), request)
}

// send writes a request. If its session expires before the response has come, the call fails.
func (c *streamableConn) send(ctx context.Context, session *httpSession, request *jsonrpc.Request) error {
	err := session.Write(expectResponseTo(ctx, request), request)
	canExpire := session.SessionID() != ""
	if err == nil && request.IsCall() && canExpire {
		stop := context.AfterFunc(session.ctx, func() { c.transport.conn.fail(ctx, errSessionExpired) })
		context.AfterFunc(ctx, func() { stop() })
	}
	return err
}

// receiveFrom passes on a session's messages until the session ends.
func (c *streamableConn) receiveFrom(session *httpSession) {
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
		c.deliver(session, message)
	}
}

func (c *streamableConn) deliver(from *httpSession, message jsonrpc.Message) {
	request, ok := message.(*jsonrpc.Request)
	if ok && !c.acceptRequest(from, request) {
		return
	}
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
