package check

import (
	"cmp"
	"strings"
)

// Names that no real server has, so that asking for them does nothing.
const (
	noSuchName   = "protocols_check_no_such_name"
	noSuchMethod = "protocols_check/no_such_method"
	brokenJSON   = `{"jsonrpc":"2.0","id":`
)

// The rules of JSON-RPC 2.0, on which MCP and A2A both rest.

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
func (s *session) wellFormed() error {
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
		return Soften(r.Equal("error.code", codes...))
	}
	return r.Equal("error.code", codes...)
}
