package mcpserve

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// While the open requests reach either limit, no more input is read.
	maxOpenRequests = 1024
	maxOpenBytes    = 32 << 20

	drainTime  = 5 * time.Second // how long to wait for each reply after the input ends
	bufferSize = 32 << 10
)

// stdioConn is the stdio transport: one JSON-RPC message a line. It implements
// the SDK's Transport and Connection. workarounds.go says why we need our own.
type stdioConn struct {
	in          io.Reader
	incoming    chan jsonrpc.Message // from readLoop to Read; never closed
	finished    chan struct{}        // signals that a request has finished; never closed
	reading     context.Context      // ends when no more input is wanted
	stopReading context.CancelFunc

	mu        sync.Mutex // guards the fields below
	out       *bufio.Writer
	open      map[jsonrpc.ID]*pendingReply // requests that are not answered yet
	openBytes int                          // the size of the lines that they came in
	readErr   error
	willFlush bool // a call of Write is about to flush out
}

// pendingReply collects the responses to one input line, which may be a batch.
type pendingReply struct {
	batch
	size           int  // of the input line
	missing        int  // responses still to come
	isSubscription bool // A subscription never ends by itself, so we do not wait for it.
}

func newStdioConn(ctx context.Context, in io.Reader, out io.Writer) *stdioConn {
	c := &stdioConn{
		in:       in,
		incoming: make(chan jsonrpc.Message),
		finished: make(chan struct{}, 1),
		out:      bufio.NewWriterSize(out, bufferSize),
		open:     map[jsonrpc.ID]*pendingReply{},
	}
	c.reading, c.stopReading = context.WithCancel(ctx)
	return c
}

func (c *stdioConn) Connect(context.Context) (mcp.Connection, error) {
	go c.readLoop() // A read cannot be cancelled, so this may run until the input ends.
	return c, nil
}

func (c *stdioConn) SessionID() string { return "" }

func (c *stdioConn) Close() error {
	c.stopReading()
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.open {
		c.finish(id, nil)
	}
	return errors.Join(c.readErr, c.out.Flush())
}

// Read returns the next message. It reports the end of the input only after the
// open requests are answered, because the SDK would cancel them.
func (c *stdioConn) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case msg := <-c.incoming:
		return msg, nil
	case <-c.reading.Done():
	}
	for c.hasPending() {
		select {
		case <-c.finished:
		case <-time.After(drainTime):
			return nil, io.EOF
		}
	}
	return nil, io.EOF
}

// readLoop passes messages to Read until the input ends.
func (c *stdioConn) readLoop() {
	defer c.stopReading()
	in := bufio.NewReaderSize(c.in, bufferSize)
	for c.reading.Err() == nil {
		line, err := readLine(in)
		if len(line) > MaxMessage || len(trim(line)) > 0 {
			c.deliver(c.register(line))
			c.waitForRoom()
		}
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			c.mu.Lock()
			c.readErr = fmt.Errorf("reading requests: %w", err)
			c.mu.Unlock()
			return
		}
	}
}

// readLine reads a whole line, but stops storing it once it is too long.
func readLine(in *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		part, hasMore, err := in.ReadLine()
		if len(line) <= MaxMessage {
			line = append(line, part...)
		}
		if !hasMore || err != nil {
			return line, err
		}
	}
}

// register marks the requests of a line as open, and returns its valid messages.
func (c *stdioConn) register(line []byte) (messages []jsonrpc.Message) {
	pending := &pendingReply{batch: parse(line), size: len(line)}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, msg := range pending.messages {
		req, isRequest := msg.(*jsonrpc.Request)
		if isRequest && req.IsCall() {
			if c.open[req.ID] != nil {
				pending.refuse(nil, jsonrpc.CodeInvalidRequest, "the id belongs to a request that is still open")
				continue
			}
			c.open[req.ID] = pending
			pending.missing++
			pending.isSubscription = req.Method == "subscriptions/listen"
		}
		messages = append(messages, msg)
	}
	c.openBytes += pending.size
	if c.writeIfComplete(pending) {
		_ = c.out.Flush() // The writer remembers an error, and Write and Close report it.
	}
	return messages
}

// deliver passes messages to Read.
func (c *stdioConn) deliver(messages []jsonrpc.Message) {
	for _, msg := range messages {
		select {
		case c.incoming <- msg:
		case <-c.reading.Done():
			if req, ok := msg.(*jsonrpc.Request); ok {
				c.DropResponse(req.ID)
			}
		}
	}
}

// waitForRoom returns when the open requests are below the limits.
func (c *stdioConn) waitForRoom() {
	for c.isFull() {
		select {
		case <-c.finished:
		case <-c.reading.Done():
			return
		}
	}
}

// Write sends a message, or keeps it until the rest of its batch is ready.
func (c *stdioConn) Write(_ context.Context, msg jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(msg)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if response, ok := msg.(*jsonrpc.Response); ok {
		c.finish(response.ID, data)
	} else {
		c.writeLine(data)
	}

	// One flush can send many replies. So while other requests are open, one
	// writer lets them run first, and then flushes for all of them.
	if c.willFlush {
		return nil
	}
	if len(c.open) > 0 {
		c.willFlush = true
		c.mu.Unlock()
		runtime.Gosched()
		c.mu.Lock()
		c.willFlush = false
	}
	return c.out.Flush()
}

// DropResponse is called by the SDK when the client has cancelled a request.
// Such a request must not be answered.
func (c *stdioConn) DropResponse(id jsonrpc.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.finish(id, nil)
	_ = c.out.Flush() // The writer remembers an error, and Write and Close report it.
}

// finish ends an open request. response is nil if it gets none. The caller holds c.mu.
func (c *stdioConn) finish(id jsonrpc.ID, response []byte) {
	pending := c.open[id]
	if pending == nil {
		return
	}
	delete(c.open, id)
	pending.missing--
	if response != nil {
		pending.replies = append(pending.replies, response)
	}
	c.writeIfComplete(pending)
	select {
	case c.finished <- struct{}{}:
	default: // A signal is already waiting.
	}
}

// writeIfComplete writes the reply once no response is missing, and reports
// whether it wrote anything. The caller holds c.mu.
func (c *stdioConn) writeIfComplete(pending *pendingReply) bool {
	if pending.missing > 0 {
		return false
	}
	c.openBytes -= pending.size
	switch {
	case len(pending.replies) == 0:
		return false
	case pending.isArray:
		c.writeLine(fmt.Appendf(nil, "[%s]", bytes.Join(pending.replies, []byte(","))))
	default:
		c.writeLine(pending.replies[0])
	}
	return true
}

func (c *stdioConn) writeLine(line []byte) {
	_, _ = c.out.Write(append(line, '\n')) // Flush reports an error.
}

func (c *stdioConn) isFull() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.open) >= maxOpenRequests || c.openBytes >= maxOpenBytes
}

// hasPending reports whether any request other than a subscription is open.
func (c *stdioConn) hasPending() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, pending := range c.open {
		if !pending.isSubscription {
			return true
		}
	}
	return false
}
