package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

// maxUnanswered is how many of a server's own requests may wait for our answer.
const maxUnanswered = 1000

// A dialFunc opens the transport for a connection.
type dialFunc func(context.Context, *connection) (mcp.Connection, error)

// A connection sits between the SDK's client and a transport, and knows which
// calls are running. So it can give each reply, progress report and question to
// the call that it belongs to.
type connection struct {
	dial      dialFunc
	opts      Options
	transport mcp.Connection // set by Connect

	probeError error // why server/discover failed; used only while connecting

	firstRevisionResult *mcp.InitializeResult // see acceptFirstRevision; set while connecting

	unanswered atomic.Int64  // requests from the server that we have yet to answer
	closed     chan struct{} // closed by Close
	closeOnce  sync.Once

	mu        sync.Mutex
	lastToken int64                // each call has a number, which is also its progress token
	byToken   map[int64]*call      // the running calls
	byID      map[jsonrpc.ID]*call // the same, by the id of their latest request
	readError error                // why the transport ended

	abandoned map[jsonrpc.ID]abandonedCall // also guarded by mu; see abandoned.go
}

func newConnection(dial dialFunc, opts Options) *connection {
	return &connection{
		dial:      dial,
		opts:      opts,
		closed:    make(chan struct{}),
		byToken:   map[int64]*call{},
		byID:      map[jsonrpc.ID]*call{},
		abandoned: map[jsonrpc.ID]abandonedCall{},
	}
}

// Connect implements [mcp.Transport].
func (c *connection) Connect(ctx context.Context) (mcp.Connection, error) {
	transport, err := c.dial(ctx, c)
	if err != nil {
		return nil, err
	}
	c.transport = transport
	return c, nil
}

// SessionID implements [mcp.Connection].
func (c *connection) SessionID() string { return c.transport.SessionID() }

// Close implements [mcp.Connection].
func (c *connection) Close() error {
	c.closeOnce.Do(func() {
		close(c.closed)
		_ = c.transport.Close() // If the server missed our goodbye, its session will expire.
		c.forgetAllAbandoned()
	})
	return nil
}

// Write implements [mcp.Connection].
func (c *connection) Write(ctx context.Context, message jsonrpc.Message) error {
	switch message := message.(type) {
	case *jsonrpc.Request:
		if message.IsCall() {
			c.noteRequest(callFrom(ctx), message.ID)
			message.Params = withEmptyCursor(message.Params)
		}
	case *jsonrpc.Response:
		defer c.unanswered.Add(-1)
	}

	// A write to a pipe cannot be cancelled, so a goroutine waits for it. The
	// goroutine ends when the server reads the message, or when we close the pipe.
	written := make(chan error, 1)
	go func() { written <- c.transport.Write(ctx, message) }()
	select {
	case err := <-written:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-c.closed:
		return mcp.ErrConnectionClosed
	}
}

// Read implements [mcp.Connection].
func (c *connection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.nextMessage(ctx)
	if err != nil {
		c.mu.Lock()
		c.readError = err
		c.mu.Unlock()
	}
	return message, err
}

// nextMessage returns the next message that the SDK has to handle.
func (c *connection) nextMessage(ctx context.Context) (jsonrpc.Message, error) {
	for {
		message, err := c.transport.Read(ctx)
		if err != nil {
			return nil, err
		}
		switch message := message.(type) {
		case *jsonrpc.Response:
			response := *message // The transport may still be reading the original.
			response.ID = numericID(response.ID)
			cleanResponse(&response, c.opts.Secrets)
			c.noteResponse(&response)
			return &response, nil
		case *jsonrpc.Request:
			// Progress is reported here and now. The SDK would do it in another
			// goroutine, where the last report could arrive after the result.
			if message.Method == "notifications/progress" {
				c.reportProgress(message.Params)
				continue
			}
			if message.IsCall() && c.unanswered.Add(1) > maxUnanswered {
				return nil, fmt.Errorf("the server's own requests are %w of %d at a time", limit.ErrExceeded, maxUnanswered)
			}
			if message.Method == "elicitation/create" {
				return &jsonrpc.Request{ID: message.ID, Method: message.Method, Params: c.markAsker(message.Params)}, nil
			}
		}
		return message, nil
	}
}

func (c *connection) noteRequest(call *call, id jsonrpc.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	call.id = id
	call.result = nil
	call.gotResponse = false
	c.byID[id] = call
}

func (c *connection) noteResponse(response *jsonrpc.Response) {
	if !isFromServer(response) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if response.Error == nil {
		c.forgetAbandoned(response.ID)
	}
	call, ok := c.byID[response.ID]
	if !ok {
		return
	}
	delete(c.byID, response.ID)
	call.gotResponse = true
	if response.Error == nil {
		call.result = response.Result
	}
}

// isFromServer is false for the response that a transport makes up when the real one
// cannot arrive. The server may then still be working on the call.
func isFromServer(response *jsonrpc.Response) bool {
	_, isRefusal := errors.AsType[*jsonrpc.Error](response.Error)
	return response.Error == nil || isRefusal || errors.Is(response.Error, limit.ErrExceeded)
}

// fail ends the call that ctx belongs to. If it belongs to none, all calls end.
func (c *connection) fail(ctx context.Context, err error) {
	call := callFrom(ctx)
	if call != nil {
		call.cancel(err)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, call := range c.byToken {
		call.cancel(err)
	}
}

// explain returns the cause of an error from the SDK, without the SDK's own
// words around it and without credentials.
func (c *connection) explain(err error) error { return c.opts.Secrets.Error(c.causeOf(err)) }

// errStreamEnded means that the server closed a call's event stream before the response.
var errStreamEnded = fmt.Errorf("the server stopped before it had answered: %w", io.ErrUnexpectedEOF)

func (c *connection) causeOf(err error) error {
	if strings.HasSuffix(err.Error(), "request terminated without response") { // The SDK exports no value for it.
		return errStreamEnded
	}
	if refusal, ok := errors.AsType[*decode.HTTPError](err); ok {
		return refusal
	}
	if exit, ok := errors.AsType[*ExitError](err); ok {
		return exit
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if errors.Is(err, limit.ErrExceeded) {
			return failed.Err
		}
		return failed
	}
	if !errors.Is(err, mcp.ErrConnectionClosed) {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	_, exited := errors.AsType[*ExitError](c.readError)
	if exited || errors.Is(c.readError, limit.ErrExceeded) {
		return c.readError
	}
	return err
}
