package mcpserve

import (
	"bufio"
	"bytes"
	"cmp"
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
	maxOpen   = 1024            // requests in flight; the lines after them wait
	drainTime = 5 * time.Second // for each answer still owed when input ends
)

// lines is the stdio transport: one JSON-RPC message a line. The SDK's own
// ends the session at the first line that it cannot read, and drops the
// answers that it owes at the end of input.
type lines struct {
	in       io.Reader
	incoming chan jsonrpc.Message // from scan to Read; never closed
	settled  chan struct{}        // a nudge for whoever waits on open; never closed
	reading  context.Context      // ends when no more input is wanted
	stop     context.CancelFunc

	mu       sync.Mutex // guards the rest
	out      *bufio.Writer
	open     map[jsonrpc.ID]*debt // requests that are not answered yet
	readErr  error
	flushing bool // a writer is about to flush out
}

// A debt is the line that is owed in return for a line.
type debt struct {
	parcel
	missing int  // replies yet to come
	endless bool // a subscription, which is not worth waiting for
}

func newLines(ctx context.Context, in io.Reader, out io.Writer) *lines {
	l := &lines{
		in:       in,
		incoming: make(chan jsonrpc.Message),
		settled:  make(chan struct{}, 1),
		out:      bufio.NewWriterSize(out, 32<<10),
		open:     map[jsonrpc.ID]*debt{},
	}
	l.reading, l.stop = context.WithCancel(ctx)
	return l
}

func (l *lines) Connect(context.Context) (mcp.Connection, error) {
	go l.scan() // A read cannot be cancelled, so this may last as long as in does.
	return l, nil
}

func (l *lines) SessionID() string { return "" }

func (l *lines) Close() error {
	l.stop()
	l.mu.Lock()
	defer l.mu.Unlock()
	for id := range l.open {
		l.settle(id)
	}
	return cmp.Or(l.readErr, l.out.Flush())
}

// Read returns the next message. It holds back the end of input until the open
// requests are answered, because the SDK cancels them when it hears of it.
func (l *lines) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case msg := <-l.incoming:
		return msg, nil
	case <-l.reading.Done():
	}
	for l.owes() {
		select {
		case <-l.settled:
		case <-time.After(drainTime):
			return nil, io.EOF
		}
	}
	return nil, io.EOF
}

// scan feeds Read until the input ends.
func (l *lines) scan() {
	defer l.stop()
	in := bufio.NewReaderSize(l.in, 32<<10)
	for l.reading.Err() == nil {
		line, err := readLine(in)
		if len(line) > MaxMessage || len(trim(line)) > 0 {
			l.deliver(l.admit(parse(line)))
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				l.mu.Lock()
				l.readErr = fmt.Errorf("reading requests: %w", err)
				l.mu.Unlock()
			}
			return
		}
	}
}

// readLine reads a whole line, but stops keeping it once it is too long.
func readLine(in *bufio.Reader) (line []byte, err error) {
	for more := true; more && err == nil; {
		var part []byte
		if part, more, err = in.ReadLine(); len(line) <= MaxMessage {
			line = append(line, part...)
		}
	}
	return line, err
}

// admit opens the requests in p, and returns the messages to pass on.
func (l *lines) admit(p parcel) (messages []jsonrpc.Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	d := &debt{parcel: p}
	for _, msg := range p.messages {
		if req, ok := msg.(*jsonrpc.Request); ok && req.IsCall() {
			if l.open[req.ID] != nil {
				d.refuse(nil, jsonrpc.CodeInvalidRequest, "the id belongs to a request that is still open")
				continue
			}
			l.open[req.ID] = d
			d.missing++
			d.endless = req.Method == "subscriptions/listen"
		}
		messages = append(messages, msg)
	}
	if l.pay(d) {
		_ = l.out.Flush() // The writer keeps its error for Write and Close.
	}
	return messages
}

// deliver hands messages to Read, then waits until there is room for more.
func (l *lines) deliver(messages []jsonrpc.Message) {
	for _, msg := range messages {
		select {
		case l.incoming <- msg:
		case <-l.reading.Done():
			if req, ok := msg.(*jsonrpc.Request); ok {
				l.DropResponse(req.ID)
			}
		}
	}
	for l.inFlight() >= maxOpen {
		select {
		case <-l.settled:
		case <-l.reading.Done():
			return
		}
	}
}

// Write sends a message, or keeps it until the rest of its batch is ready.
func (l *lines) Write(_ context.Context, msg jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(msg)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if res, ok := msg.(*jsonrpc.Response); ok {
		l.settle(res.ID, data)
	} else {
		l.pay(&debt{parcel: parcel{replies: [][]byte{data}}})
	}
	// Let other answers that are ready share the system call. Only one writer
	// waits for them: goroutines that all gave way could pile up without limit.
	if l.flushing {
		return nil
	}
	if len(l.open) > 0 {
		l.flushing = true
		l.mu.Unlock()
		runtime.Gosched()
		l.mu.Lock()
		l.flushing = false
	}
	return l.out.Flush()
}

// DropResponse is how the SDK says that the client cancelled a request, which
// then must not be answered.
func (l *lines) DropResponse(id jsonrpc.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.settle(id)
	_ = l.out.Flush() // as in admit
}

// settle closes an open request, with its reply if it gets one.
func (l *lines) settle(id jsonrpc.ID, reply ...[]byte) {
	if d := l.open[id]; d != nil {
		delete(l.open, id)
		d.missing--
		d.replies = append(d.replies, reply...)
		l.pay(d)
		select {
		case l.settled <- struct{}{}:
		default:
		}
	}
}

// pay buffers the line for d, and reports whether that was due.
func (l *lines) pay(d *debt) bool {
	if d.missing > 0 || len(d.replies) == 0 {
		return false
	}
	line := d.replies[0]
	if d.batch {
		line = fmt.Appendf(nil, "[%s]", bytes.Join(d.replies, []byte(",")))
	}
	_, _ = l.out.Write(append(line, '\n')) // Flush reports the error.
	return true
}

func (l *lines) inFlight() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.open)
}

func (l *lines) owes() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, d := range l.open {
		if !d.endless {
			return true
		}
	}
	return false
}
