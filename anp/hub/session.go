package hub

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/protocols/anp/message"
)

var (
	errLost       = errors.New("the connection to the hub was lost")
	errNoReplyYet = errors.New("no reply has arrived yet")
	errUnsendable = errors.New("the message cannot be sent")
)

// A session is an agent's end of one connection. It matches what arrives with
// whoever is waiting for it.
type session struct {
	// Fixed before the session is shared.
	socket *socket
	conn   Conn          // socket, or what wraps it
	done   chan struct{} // closed when the connection has ended

	// After a hub restarts, other agents may need until this time to join again.
	othersRejoinedBy time.Time

	lastID  atomic.Uint64
	writing sync.Mutex // held by the one goroutine that writes to conn

	// A reply is filed under its sender and the id of the question. The hub's
	// response to a request is filed under the request's id, with no DID.
	mu      sync.Mutex
	waiting map[messageKey]chan arrival // Each has room for one, and is never closed.
}

// An arrival is what a waiting goroutine gets.
type arrival struct {
	result []byte           // of a request
	reply  *message.Message // to a question; not verified yet
	err    error
}

func newSession(socket *socket, wrap func(Conn) Conn) *session {
	s := &session{socket: socket, conn: socket, done: make(chan struct{}), waiting: map[messageKey]chan arrival{}}
	if wrap != nil {
		s.conn = wrap(socket)
	}
	return s
}

// readLoop runs until the connection or ctx ends. onQuestion must not block.
func (s *session) readLoop(ctx context.Context, onQuestion func(*session, *message.Message)) error {
	stop := context.AfterFunc(ctx, s.socket.close)
	defer stop()
	defer s.socket.close()
	for {
		data, err := s.conn.ReadMessage()
		if err != nil {
			return err
		}
		if err := s.handle(data, onQuestion); err != nil {
			return err
		}
	}
}

// handle passes one frame from the hub to whoever is waiting for it.
func (s *session) handle(data []byte, onQuestion func(*session, *message.Message)) error {
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		return fmt.Errorf("the hub does not speak JSON-RPC: %w", err)
	}
	switch f.Method {
	case message.Incoming:
		m, err := message.Parse(f.Params)
		if err != nil { // A hub checks this before it passes a message on.
			// Unwrap drops the JSON-RPC code, which a caller would take for the hub's answer.
			return fmt.Errorf("the hub sent a broken message: %w", errors.Unwrap(err))
		}
		if m.IsReply() {
			s.deliver(messageKey{did: m.Meta.SenderDID, id: m.Body.ReplyTo}, arrival{reply: m})
		} else {
			onQuestion(s, m)
		}
	case MethodUnanswered:
		var notice unansweredParams
		_ = json.Unmarshal(f.Params, &notice) // A broken notice matches no question.
		err := message.RecipientUnreachable.Errorf("%s left before it answered", notice.TargetDID)
		if notice.Reason != "left" {
			err = message.RecipientUnreachable.Errorf("%s timed out before it answered", notice.TargetDID)
		}
		s.deliver(messageKey{did: notice.TargetDID, id: notice.MessageID}, arrival{err: err})
	case "": // a response
		response := arrival{result: f.Result}
		if f.Error != nil {
			response.err = f.Error
		}
		s.deliver(messageKey{id: string(f.ID)}, response)
	}
	return nil
}

// request sends a request to the hub and returns its result.
func (s *session) request(ctx context.Context, method string, params []byte) ([]byte, error) {
	id := strconv.Quote(strconv.FormatUint(s.lastID.Add(1), 10))
	data := encodeRequest(id, method, params)
	if len(data) > MaxFrame {
		return nil, fmt.Errorf("%w: it is over the limit of %d bytes", errUnsendable, MaxFrame)
	}
	response, forget := s.expect(messageKey{id: id})
	defer forget()
	s.writing.Lock()
	err := s.conn.WriteMessage(data)
	s.writing.Unlock()
	if err != nil {
		s.socket.close() // so that readLoop ends, and wait reports it
	}
	got := s.wait(ctx, response, nil)
	return got.result, got.err
}

// expect returns the channel on which the arrival for key will come. Call it
// before sending, or the answer could come first. Call forget when you are done.
func (s *session) expect(key messageKey) (_ <-chan arrival, forget func()) {
	c := make(chan arrival, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting[key] = c
	return c, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.waiting, key)
	}
}

func (s *session) deliver(key messageKey, got arrival) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.waiting[key] <- got:
	default: // nobody waits for it any more
	}
}

// wait returns what arrives on c. If timeout fires first, the error is errNoReplyYet.
// timeout may be nil.
func (s *session) wait(ctx context.Context, c <-chan arrival, timeout <-chan time.Time) arrival {
	select {
	case got := <-c:
		return got
	case <-timeout:
		return arrival{err: errNoReplyYet}
	case <-s.done:
		return arrival{err: errLost}
	case <-ctx.Done():
		return arrival{err: context.Cause(ctx)}
	}
}
