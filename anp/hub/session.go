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
	errUnsendable = errors.New("the message cannot be sent")
)

// A session is an agent's end of one connection. It matches what arrives with
// whoever is waiting for it.
type session struct {
	// Fixed before the session is shared.
	socket  *socket
	conn    Conn          // socket, or what wraps it
	done    chan struct{} // closed when the connection has ended
	settled time.Time     // until then, other agents may still be coming back

	lastID  atomic.Uint64
	writing sync.Mutex // held by the one goroutine that writes to conn

	mu      sync.Mutex
	waiting map[awaited]chan arrival // each has room for one, and is never closed
}

// awaited names a response by its id, or a reply by its sender and question.
type awaited struct{ from, id string }

type arrival struct {
	result []byte           // of a request
	reply  *message.Message // to a question; not verified yet
	err    error
}

func newSession(socket *socket, wrap func(Conn) Conn) *session {
	s := &session{socket: socket, conn: socket, done: make(chan struct{}), waiting: map[awaited]chan arrival{}}
	if wrap != nil {
		s.conn = wrap(socket)
	}
	return s
}

// read runs until the connection or ctx ends. onQuestion must not block.
func (s *session) read(ctx context.Context, onQuestion func(*session, *message.Message)) error {
	defer context.AfterFunc(ctx, s.socket.close)()
	defer s.socket.close()
	for {
		data, err := s.conn.ReadMessage()
		if err != nil {
			return err
		}
		var f frame
		if err := json.Unmarshal(data, &f); err != nil {
			return fmt.Errorf("the hub does not speak JSON-RPC: %w", err)
		}
		switch f.Method {
		case message.Incoming:
			m, err := message.Parse(f.Params)
			switch {
			case err != nil: // a hub checks this before it passes a message on
				return fmt.Errorf("the hub sent a broken message: %w", err)
			case m.Body.ReplyTo != "":
				s.deliver(awaited{m.Meta.SenderDID, m.Body.ReplyTo}, arrival{reply: m})
			default:
				onQuestion(s, m)
			}
		case MethodUnanswered:
			var u unanswered
			_ = json.Unmarshal(f.Params, &u) // then nobody awaits it
			err := message.RecipientUnreachable.Errorf("%s %.20s before it answered", u.TargetDID, u.Reason)
			s.deliver(awaited{u.TargetDID, u.MessageID}, arrival{err: err})
		case "":
			response := arrival{result: f.Result}
			if f.Error != nil {
				response.err = f.Error
			}
			s.deliver(awaited{id: string(f.ID)}, response)
		}
	}
}

// request sends a request to the hub and returns its result.
func (s *session) request(ctx context.Context, method string, params []byte) ([]byte, error) {
	id := strconv.Quote(strconv.FormatUint(s.lastID.Add(1), 10))
	data := request(id, method, params)
	if len(data) > MaxFrame {
		return nil, fmt.Errorf("%w: it is over the limit of %d bytes", errUnsendable, MaxFrame)
	}
	response, forget := s.expect(awaited{id: id})
	defer forget()
	s.writing.Lock()
	err := s.conn.WriteMessage(data)
	s.writing.Unlock()
	if err != nil {
		s.socket.close() // so that read ends, and wait reports it
	}
	got := s.wait(ctx, response)
	return got.result, got.err
}

// expect is called before sending, or the answer could come first.
func (s *session) expect(key awaited) (_ <-chan arrival, forget func()) {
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

func (s *session) deliver(key awaited, got arrival) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.waiting[key] <- got:
	default: // nobody waits for it any more
	}
}

func (s *session) wait(ctx context.Context, c <-chan arrival) arrival {
	select {
	case got := <-c:
		return got
	case <-s.done:
		return arrival{err: errLost}
	case <-ctx.Done():
		return arrival{err: ctx.Err()}
	}
}
