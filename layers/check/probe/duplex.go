package probe

import (
	"context"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
)

// A duplex sends requests on one channel and reads responses from another, so
// it has to pair them. Both stdio and MCP's old HTTP+SSE transport work this way.
type duplex struct {
	write func(ctx context.Context, message string) Reply // the reply is empty unless HTTP refused the message
	read  func(ctx context.Context) (string, error)

	// onMessage gets each request and notification that the server sends.
	onMessage func(ctx context.Context, message Reply)

	abandoned    map[string]bool // the ids of requests that were not answered in time
	notification string          // the last message sent, if it needed no response
	stray        *Reply          // the response that the last such message got all the same
	changesIDs   bool            // the server has answered a request under another id
	noise        error           // about the first line that was not a message
}

// notify writes a message that needs no response.
func (d *duplex) notify(ctx context.Context, message string) Reply {
	d.notification = message
	d.stray = nil
	return d.write(ctx, message)
}

// call writes a request and reads up to its response. Only one request is in
// flight, so a response with the wrong id can still be paired, and then reported.
func (d *duplex) call(ctx context.Context, request string) Reply {
	written := d.write(ctx, request)
	if written.Err != nil || written.Status >= 300 {
		return written
	}
	notification := d.notification
	d.notification = ""
	r, err := d.readResponse(ctx, request, notification)
	if err == nil {
		return r
	}
	d.abandoned[idOf(request)] = true
	// The server may have failed on the notification, so the evidence shows both.
	sent := strings.TrimSpace(notification + "\n" + request)
	err = check.Amend(err, func(p *check.Problem) { p.Sent = sent })
	return Reply{Sent: request, Request: request, Err: err}
}

// readResponse reads lines until one answers the request. Notification is the
// message that was sent just before the request, if any.
func (d *duplex) readResponse(ctx context.Context, request, notification string) (Reply, error) {
	wantID := strings.Trim(idOf(request), `"`)
	var ambiguous *Reply // has another id, so it may answer the request or the notification
	var noise error
	for {
		line, err := d.read(ctx)
		if err != nil && ambiguous != nil { // Nothing else came, so it answered the request.
			d.changesIDs = true
			return *ambiguous, nil
		}
		if err != nil {
			return Reply{}, withNoise(err, noise)
		}

		r := Reply{Sent: request, Request: request, Body: line}
		if !r.IsResponse() {
			problem := d.handleOther(ctx, line)
			cause := check.CauseOf(problem)
			brokenResponse := cause == check.NotJSON && notification == ""
			if cause == check.Indented || brokenResponse {
				return Reply{}, problem // That was the answer, so no other will come.
			}
			noise = check.First(noise, problem)
			continue
		}

		id := idOf(line)
		if d.abandoned[id] {
			continue
		}
		mayAnswerNotification := notification != "" && ambiguous == nil && !d.changesIDs
		if mayAnswerNotification && strings.Trim(id, `"`) != wantID {
			ambiguous = &r
			continue
		}
		if ambiguous != nil {
			d.stray = &Reply{Sent: notification, Body: ambiguous.Body}
		}
		return r, nil
	}
}

// withNoise adds a line that was not a message to the error of a failed read.
func withNoise(err, noise error) error {
	if noise == nil {
		return err
	}
	if check.CauseOf(err) == check.Silent { // The answer may have been part of that line.
		return noise
	}
	return check.Amend(err, func(p *check.Problem) {
		p.Got = strings.TrimSpace(check.EvidenceOf(noise).Got + "\n" + p.Got)
	})
}

// handleOther takes a line that we were not waiting for. It returns a problem
// if the line is not a JSON-RPC message.
func (d *duplex) handleOther(ctx context.Context, line string) error {
	r := Reply{Body: line}
	if r.Get("method").Exists() && r.Get("jsonrpc").Exists() {
		d.onMessage(ctx, r)
		return nil
	}
	if r.IsResponse() || strings.TrimSpace(line) == "" {
		return nil
	}
	problem := check.WithCause(diagnose.Line(line), r.Expect(false, `{"jsonrpc":"2.0",…}`))
	d.noise = check.First(d.noise, problem)
	return problem
}

// idOf returns the id of a message as it was written.
func idOf(message string) string {
	return Reply{Body: message}.Get("id").Raw
}
