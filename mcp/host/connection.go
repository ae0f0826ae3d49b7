package host

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
)

// maxUnanswered is how many of a server's own requests may wait for our answer.
const maxUnanswered = 1000

// A dialFunc opens the transport for a connection. The transport must show each
// message to [connection.outgoing] or [connection.incoming].
type dialFunc func(context.Context, *connection) (mcp.Connection, error)

// A connection is one session of the SDK's client, and the calls that are running
// in it. It gives each reply, progress report and question to the call that it belongs to.
type connection struct {
	dial dialFunc
	opts Options

	// Set while connecting.
	transport           mcp.Connection
	child               *stdioConn // nil unless we have started the server
	sdk                 *mcp.ClientSession
	owner               *Session              // the session that this is the first connection of, or nil
	sendHere            mcp.MethodHandler     // sends a request in this session, even if it has been replaced
	questions           *questionStream       // nil unless the server may ask on a GET stream
	probeError          error                 // why server/discover failed
	firstRevisionResult *mcp.InitializeResult // see acceptFirstRevision

	closed     context.Context // ends with closeTransport
	markClosed context.CancelFunc
	expired    context.Context // ends when the session has been replaced
	expire     context.CancelFunc
	users      sync.WaitGroup // see holdConnection
	unanswered atomic.Int64   // requests from the server that we have yet to answer

	listedTools atomic.Pointer[[]*mcp.Tool] // see [Session.Offer]
	toolsChange atomic.Bool                 // the server has said that its tools have changed

	mu        sync.Mutex
	lastToken int64                        // each call has a number, which is also its progress token
	byToken   map[int64]*call              // the running calls
	byID      map[jsonrpc.ID]*call         // the same, by the id of their latest request
	abandoned map[jsonrpc.ID]abandonedCall // see abandoned.go
	readError error                        // why the transport ended
}

func newConnection(dial dialFunc, opts Options) *connection {
	c := &connection{
		dial:      dial,
		opts:      opts,
		byToken:   map[int64]*call{},
		byID:      map[jsonrpc.ID]*call{},
		abandoned: map[jsonrpc.ID]abandonedCall{},
	}
	c.closed, c.markClosed = context.WithCancel(context.Background())
	c.expired, c.expire = context.WithCancel(context.Background())
	return c
}

// addTimeoutsAndWorkarounds installs middleware, which is code that the SDK runs
// around each request. The first in a list is the outermost.
func (c *connection) addTimeoutsAndWorkarounds(client *mcp.Client) {
	client.AddSendingMiddleware(c.useCurrentConnection, c.watchHandshake, c.acceptFirstRevision, c.trackCalls)
	client.AddReceivingMiddleware(acceptRealForms)
}

// Connect implements [mcp.Transport].
func (c *connection) Connect(ctx context.Context) (mcp.Connection, error) {
	transport, err := c.dial(ctx, c)
	if err != nil {
		return nil, err
	}
	c.transport = transport
	return transport, nil
}

func (c *connection) close() {
	c.closeTransport() // This comes first, since the SDK would wait for the running calls.
	_ = c.sdk.Close()  // It could only repeat the transport's error.
}

// closeTransport ends the running calls too.
func (c *connection) closeTransport() {
	c.markClosed()
	_ = c.transport.Close() // If the server missed our goodbye, its session will expire.
	c.forgetAllAbandoned()
}

// outgoing notes a message that the SDK is about to send.
func (c *connection) outgoing(ctx context.Context, message jsonrpc.Message) {
	switch message := message.(type) {
	case *jsonrpc.Request:
		if message.IsCall() {
			c.noteRequest(callFrom(ctx), message.ID)
		}
	case *jsonrpc.Response:
		c.unanswered.Add(-1)
	}
}

// incoming sees each message of the server's before the SDK does, in the order
// in which they arrive. It returns the message for the SDK, or nil for none.
func (c *connection) incoming(message jsonrpc.Message) (jsonrpc.Message, error) {
	if response, ok := message.(*jsonrpc.Response); ok {
		mended := &jsonrpc.Response{ID: numericID(response.ID), Result: response.Result, Error: response.Error}
		cleanResponse(mended, c.opts.Secrets)
		c.noteResponse(mended)
		return mended, nil
	}
	request := message.(*jsonrpc.Request)
	if request.Method == "notifications/progress" {
		// We tried the SDK's ProgressNotificationHandler. It runs in another goroutine,
		// so a call can return before its last reports: see TestSDKNeedsReportProgress.
		c.reportProgress(request.Params)
		return nil, nil
	}
	if request.Method == "notifications/tools/list_changed" {
		c.toolsChange.Store(true)
	}
	if request.IsCall() && c.unanswered.Add(1) > maxUnanswered {
		c.unanswered.Add(-1)
		return nil, fmt.Errorf("the server's own requests are %w of %d at a time", limit.ErrExceeded, maxUnanswered)
	}
	if request.Method == "elicitation/create" {
		return &jsonrpc.Request{ID: request.ID, Method: request.Method, Params: c.markAsker(request.Params)}, nil
	}
	return request, nil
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

// failAll ends every running call with err.
func (c *connection) failAll(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, call := range c.byToken {
		call.cancel(err)
	}
}
