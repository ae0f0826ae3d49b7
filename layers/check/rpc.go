package check

import (
	"cmp"
	"context"
	"strings"
)

// JSON-RPC 2.0, on which MCP and A2A both rest, and its rules.

// Names that no real server has, so that asking for them does nothing.
const (
	noSuchName   = "protocols_check_no_such_name"
	noSuchMethod = "protocols_check/no_such_method"
	brokenJSON   = `{"jsonrpc":"2.0","id":`
)

// request writes a JSON-RPC request, or with a nil id a notification.
func request(id any, method string, params Object) string {
	return encode(struct {
		JSONRPC string `json:"jsonrpc"`
		ID      any    `json:"id,omitempty"`
		Method  string `json:"method"`
		Params  Object `json:"params,omitempty"`
	}{"2.0", id, method, params})
}

// isResponse tells a response, however flawed, from a request or a notification.
func (r Reply) isResponse() bool {
	return !r.Get("method").Exists() && (r.Get("result").Exists() || r.Get("error").Exists() || r.Get("id").Exists())
}

// A session is what MCP and A2A conversations share: the ids, and a record.
type session struct {
	lastID  int
	replies []Reply // every response so far
	misses  int     // unanswered requests in a row
}

func (s *session) nextID() int {
	s.lastID++
	return s.lastID
}

// gone reports whether the server has died or hangs. We then give up on it, so
// as not to wait once in every check.
func (s *session) gone() bool { return s.misses >= 2 }

var errGone = unchecked(Gone, "", "")

// record makes an exchange and keeps its response.
func (s *session) record(exchange func() Reply) Reply {
	if s.gone() {
		return Reply{Err: errGone}
	}
	r := exchange()
	switch causeOf(r.Err) {
	case Exited, Flood:
		s.misses = 2
	case Silent, Endless, Noise, Indented, NotJSON:
		s.misses++
	default:
		s.misses = 0
	}
	if r.Err == nil && r.isResponse() {
		s.replies = append(s.replies, r)
	}
	return r
}

// sameIDs expects every response so far to carry the id of its request.
func (s *session) sameIDs() error {
	return each(s.replies, func(r Reply) error {
		sent := Reply{Body: r.Sent[strings.LastIndexByte(r.Sent, '\n')+1:]}.Get("id")
		if !sent.Exists() || r.Status >= 400 && r.Get("id").Value() == nil {
			return nil // it was turned away before its id was read
		}
		return r.Equal("id", sent.Value())
	})
}

// wellFormed expects every response so far to have the members that it must.
func (s *session) wellFormed(context.Context) error {
	if len(s.replies) == 0 {
		return errGone
	}
	return each(s.replies, func(r Reply) error {
		failed := r.Get("error").Exists()
		err := cmp.Or(r.Equal("jsonrpc", "2.0"), r.Expect(failed != r.Get("result").Exists(), "result XOR error"))
		if err == nil && failed {
			err = r.Has("error.code: number", "error.message: string")
		}
		return err
	})
}

// refused expects an error. That there is one is a MUST; which code it has is not.
func refused(r Reply, codes ...any) error {
	if r.Status >= 400 || r.Get("error").IsObject() {
		return soften(r.Equal("error.code", codes...))
	}
	return r.Equal("error.code", codes...)
}
