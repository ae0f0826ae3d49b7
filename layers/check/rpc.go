package check

import (
	"cmp"
	"context"
	"errors"
	"strings"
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
	switch slipOf(r.Err) {
	case Exited, Flood:
		s.misses = 2
	case Silent, Endless, Noise, Indented:
		s.misses++
	default:
		s.misses = 0
	}
	if r.Err == nil && r.isResponse() {
		s.replies = append(s.replies, r)
	}
	return r
}

func slipOf(err error) Slip {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Slip
	}
	return ""
}

// A duplex carries requests one way and responses the other, so that they have
// to be paired: stdio, or MCP's old HTTP+SSE transport.
type duplex struct {
	write func(ctx context.Context, message string) Reply // says nothing unless HTTP refused it
	read  func(ctx context.Context) (string, error)

	abandoned map[string]bool // the ids of requests that were not answered in time
	unasked   string          // the last message sent, if it needed no answer
	stray     *Reply          // the answer that such a message got all the same
	mangles   bool            // the server is known to change ids, so there is no doubt to wait out
	noise     error           // the first line that was no message
}

// send writes a message that needs no answer.
func (d *duplex) send(ctx context.Context, message string) Reply {
	d.unasked = message
	return d.write(ctx, message)
}

// call writes a request and reads up to its response. With one request in
// flight, a response with the wrong id can still be paired, and then reported.
func (d *duplex) call(ctx context.Context, message string) Reply {
	if r := d.write(ctx, message); r.Err != nil || r.Status >= 300 {
		return r
	}
	id, unasked := Reply{Body: message}.Get("id").Raw, d.unasked
	d.unasked = ""
	var doubtful *Reply // answers either this request or the unasked message
	var noise error
	for {
		line, err := d.read(ctx)
		r := Reply{Sent: message, Body: line}
		switch got := r.Get("id").Raw; {
		case err != nil && doubtful != nil:
			d.mangles = true
			return *doubtful
		case err != nil:
			d.abandoned[id] = true
			if slipOf(err) == Silent && noise != nil { // the noise may have swallowed the answer
				err = noise
			} else if noise != nil {
				err = amend(err, func(p *Problem) { p.Got = strings.TrimSpace(Judge("", "", noise).Got + "\n" + p.Got) })
			}
			return Reply{Sent: message, Err: amend(err, func(p *Problem) { p.Sent = message })}
		case !r.isResponse():
			if noise = cmp.Or(noise, d.hear(line)); slipOf(noise) == Indented {
				return Reply{Sent: message, Err: noise}
			}
		case d.abandoned[got]:
		case strings.Trim(got, `"`) != strings.Trim(id, `"`) && !d.mangles && unasked != "" && doubtful == nil:
			doubtful = &r
		default:
			if doubtful != nil {
				d.stray = &Reply{Sent: unasked, Body: doubtful.Body}
			}
			return r
		}
	}
}

// hear notes a line that is no JSON-RPC message.
func (d *duplex) hear(line string) error {
	r := Reply{Body: line}
	if r.Get("method").Exists() && r.Get("jsonrpc").Exists() || r.isResponse() || strings.TrimSpace(line) == "" {
		return nil
	}
	slip := Noise
	if strings.TrimSpace(line) == "{" {
		slip = Indented
	}
	err := Because(slip, r.Expect(false, `{"jsonrpc":"2.0",…}`))
	d.noise = cmp.Or(d.noise, err)
	return err
}
