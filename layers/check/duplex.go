package check

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
)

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
	failed := func(err error) Reply {
		d.abandoned[id] = true
		// It may be the unasked message that the server choked on.
		return Reply{Sent: message, Err: amend(err, func(p *Problem) { p.Sent = strings.TrimSpace(unasked + "\n" + message) })}
	}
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
			if causeOf(err) == Silent && noise != nil { // the noise may have swallowed the answer
				err = noise
			} else if noise != nil {
				err = amend(err, func(p *Problem) { p.Got = strings.TrimSpace(Judge("", "", noise).Got + "\n" + p.Got) })
			}
			return failed(err)
		case !r.isResponse():
			heard := d.hear(line)
			if slip := causeOf(heard); slip == Indented || slip == NotJSON && unasked == "" {
				return failed(heard) // that was the answer, so do not wait for another
			}
			noise = cmp.Or(noise, heard)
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
	} else if strings.HasPrefix(line, "{") && strings.Contains(line, "jsonrpc") && !json.Valid([]byte(line)) &&
		(strings.Contains(line, "result") || strings.Contains(line, "error")) {
		slip = NotJSON // such as a Python dict, printed
	}
	err := WithCause(slip, r.Expect(false, `{"jsonrpc":"2.0",…}`))
	d.noise = cmp.Or(d.noise, err)
	return err
}
