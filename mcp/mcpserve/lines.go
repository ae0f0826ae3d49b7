package mcpserve

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
// answers it owes at the end of input.
type lines struct {
	in       io.Reader
	incoming chan jsonrpc.Message // from scan to Read; never closed
	answered chan struct{}        // nudges Read when a request is settled
	reading  context.Context      // ends when no more input is wanted
	stop     context.CancelCauseFunc
	alive    context.Context // ends at Close
	close    context.CancelFunc

	mu   sync.Mutex // guards the rest
	out  io.Writer
	open map[jsonrpc.ID]*reply // requests that are not answered yet
}

// A reply is the line that is owed for a line: one response, or an array of
// them for a batch, which revision 2025-03-26 allows.
type reply struct {
	batch     bool
	missing   int
	responses [][]byte
}

func newLines(ctx context.Context, in io.Reader, out io.Writer) *lines {
	l := &lines{
		in: in, out: out,
		incoming: make(chan jsonrpc.Message),
		answered: make(chan struct{}, 1),
		open:     map[jsonrpc.ID]*reply{},
	}
	l.reading, l.stop = context.WithCancelCause(ctx)
	l.alive, l.close = context.WithCancel(context.Background())
	return l
}

func (l *lines) Connect(context.Context) (mcp.Connection, error) {
	go func() { l.stop(l.scan()) }()
	return l, nil
}

func (l *lines) SessionID() string { return "" }

func (l *lines) Close() error {
	l.stop(io.EOF)
	l.close()
	return nil
}

// Read returns the next message. It holds back the end of input until the open
// requests are answered, because the SDK cancels them when it hears of it.
func (l *lines) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case msg := <-l.incoming:
		return msg, nil
	case <-l.reading.Done():
	}
	for l.owed() > 0 {
		select {
		case <-l.answered:
		case <-l.alive.Done():
			return nil, io.EOF
		case <-time.After(drainTime): // subscriptions/listen never finishes
			return nil, io.EOF
		}
	}
	if err := context.Cause(l.reading); errors.Is(err, errInput) {
		return nil, err
	}
	return nil, io.EOF
}

var errInput = errors.New("reading requests")

// scan feeds Read until the input ends.
func (l *lines) scan() error {
	in := bufio.NewReader(l.in)
	for {
		line, err := readLine(in)
		if err != nil && err != io.EOF {
			return fmt.Errorf("%w: %w", errInput, err)
		}
		for _, msg := range l.accept(line) {
			select {
			case l.incoming <- msg:
			case <-l.reading.Done():
				return nil
			}
		}
		for l.owed() >= maxOpen && l.reading.Err() == nil {
			select {
			case <-l.answered:
			case <-l.reading.Done():
			}
		}
		if err != nil || l.reading.Err() != nil {
			return nil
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

// accept returns the messages in a line, and notes or gives the reply it needs.
func (l *lines) accept(line []byte) (msgs []jsonrpc.Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	items, batch, refusal := split(line)
	r := &reply{batch: batch}
	if refusal != nil {
		r.responses = append(r.responses, refusal)
	}
	for _, item := range items {
		msg, refusal := decode(item)
		if req, ok := msg.(*jsonrpc.Request); ok && req.IsCall() {
			if l.open[req.ID] != nil {
				refusal = refuse(nil, jsonrpc.CodeInvalidRequest, "this id belongs to a request that is still open")
			} else {
				l.open[req.ID] = r
				r.missing++
			}
		}
		if refusal != nil {
			r.responses = append(r.responses, refusal)
		} else {
			msgs = append(msgs, msg)
		}
	}
	_ = l.send(r) // a broken pipe shows at the next Write, or as the end of input
	return msgs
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
		return l.settle(res.ID, data)
	}
	return l.send(&reply{responses: [][]byte{data}})
}

// DropResponse is how the SDK says that the client cancelled a request, which
// then must not be answered.
func (l *lines) DropResponse(id jsonrpc.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.settle(id) // as in accept
}

// settle closes a request, with its response if it has one.
func (l *lines) settle(id jsonrpc.ID, response ...[]byte) error {
	r := l.open[id]
	if r == nil {
		return nil
	}
	delete(l.open, id)
	select {
	case l.answered <- struct{}{}:
	default:
	}
	r.missing--
	r.responses = append(r.responses, response...)
	return l.send(r)
}

// send writes r if it is complete and has something to say.
func (l *lines) send(r *reply) error {
	if r.missing > 0 || len(r.responses) == 0 {
		return nil
	}
	line := r.responses[0]
	if r.batch {
		line = fmt.Appendf(nil, "[%s]", bytes.Join(r.responses, []byte(",")))
	}
	_, err := l.out.Write(append(line, '\n'))
	return err
}

func (l *lines) owed() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.open)
}

// split returns the JSON values of a line, or else the error to answer with.
func split(line []byte) (items []json.RawMessage, batch bool, refusal []byte) {
	if len(line) > MaxMessage {
		return nil, false, refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the line is over %d bytes", MaxMessage))
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	switch {
	case len(line) == 0:
		return nil, false, nil
	case !json.Valid(line):
		return nil, false, refuse(nil, jsonrpc.CodeParseError, "not JSON; send one message a line, in UTF-8")
	case line[0] != '[' || json.Unmarshal(line, &items) != nil || len(items) == 0:
		return []json.RawMessage{line}, false, nil
	case len(items) > maxOpen:
		return nil, false, refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the batch has over %d messages", maxOpen))
	}
	return items, true, nil
}

// decode returns the message in a JSON value, or else the error to answer with.
func decode(item []byte) (msg jsonrpc.Message, refusal []byte) {
	msg, err := jsonrpc.DecodeMessage(item)
	if err != nil {
		var sent struct{ ID any }
		_ = json.Unmarshal(item, &sent)
		id, _ := jsonrpc.MakeID(sent.ID)
		return nil, refuse(id.Raw(), jsonrpc.CodeInvalidRequest, `not a request; send {"jsonrpc":"2.0","id":1,"method":"..."}`)
	}
	return msg, nil
}

// refuse encodes an error response. JSON-RPC wants a null id if none was read.
func refuse(id any, code int64, message string) []byte {
	data, _ := json.Marshal(struct {
		Version string        `json:"jsonrpc"`
		ID      any           `json:"id"`
		Error   jsonrpc.Error `json:"error"`
	}{"2.0", id, jsonrpc.Error{Code: code, Message: message}})
	return data
}
