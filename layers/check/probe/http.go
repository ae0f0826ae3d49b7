package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/oauth"
	"example.com/protocols/mcp/secret"
)

// A Request is an HTTP request. With a body it is a POST of JSON.
type Request struct {
	Method string // if empty, GET or POST
	URL    string
	Header map[string]string
	Body   string

	// OnEvent gets each event of a text/event-stream response as it comes, and
	// says whether to read on. If it is nil, a stream is not read.
	OnEvent func(event Reply) (more bool)

	// longLived marks a stream that carries many answers. The size limit then
	// holds for each event, and the events are not kept.
	longLived bool
}

var errTooBig = errors.New("the response is too big")

// Get fetches a JSON document.
func (p Probe) Get(ctx context.Context, address string) Reply {
	header := map[string]string{"Accept": "application/json, application/ld+json"}
	return p.Do(ctx, Request{URL: address, Header: header})
}

// Do makes one HTTP exchange. A status that means "not you" or "not now" says
// nothing about the rule being tested, so it counts as no answer.
func (p Probe) Do(ctx context.Context, req Request) Reply {
	ctx, cancel := p.WithTimeout(ctx)
	defer cancel()
	r := p.exchange(ctx, req)
	switch r.Status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		r.Err = check.CouldNotCheck(check.Refused, r.Sent, r.got())
	}
	return r
}

// exchange is Do with no deadline of its own.
func (p Probe) exchange(ctx context.Context, req Request) Reply {
	r := Reply{Sent: req.describe(), Request: req.Body}
	err := p.send(ctx, req, &r)
	switch {
	case err == nil:
	case errors.Is(err, errTooBig):
		r.Err = check.CouldNotCheck(check.Flood, r.Sent, "")
	case errors.Is(err, limit.ErrTooDeep):
		r.Err = check.CouldNotCheck(check.TooDeep, r.Sent, "")
	case check.CauseOf(err) == check.Elsewhere:
		r.Err = check.CouldNotCheck(check.Elsewhere, r.Sent, check.EvidenceOf(err).Got)
	case ctx.Err() != nil && len(r.Events) > 0:
		r.Err = p.timedOut(ctx, check.Evidence{Cause: check.Endless, Sent: r.Sent, Got: r.Body})
	case ctx.Err() != nil:
		r.Err = p.timedOut(ctx, check.Evidence{Cause: check.Silent, Sent: r.Sent})
	default:
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err // The rest quotes the URL, which may hold a credential.
		}
		cause := check.Unreachable
		if _, ok := errors.AsType[*oauth.RefreshError](err); ok { // The fault is in the user's saved login.
			cause = check.Refused
		}
		r.Err = check.CouldNotCheck(cause, r.Sent, err.Error())
	}
	return r
}

func (req Request) method() string {
	if req.Method != "" {
		return req.Method
	}
	if req.Body != "" {
		return http.MethodPost
	}
	return http.MethodGet
}

// describe writes the request as evidence. It leaves out Accept, which is always
// the same, and the session id, which is a secret.
func (req Request) describe() string {
	lines := []string{req.method() + " " + secret.URL(req.URL)}
	for _, name := range slices.Sorted(maps.Keys(req.Header)) {
		if name != "Accept" && name != sessionHeader {
			lines = append(lines, name+": "+req.Header[name])
		}
	}
	lines = append(lines, req.Body)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// send sends the request, and reads the response into r.
func (p Probe) send(ctx context.Context, req Request, r *Reply) error {
	out, err := http.NewRequestWithContext(ctx, req.method(), req.URL, strings.NewReader(req.Body))
	if err != nil {
		return err
	}
	// Each request gets a new connection. Some servers, such as uvicorn, close a
	// connection just after an error. A request that reused it would fail at random.
	out.Close = true
	if req.Body != "" {
		out.Header.Set("Content-Type", "application/json")
	}
	for name, value := range req.Header {
		out.Header.Set(name, value)
	}
	resp, err := cmp.Or(p.Client, http.DefaultClient).Do(out)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	r.Status = resp.StatusCode
	r.Header = resp.Header
	if !r.IsStream() {
		return r.readBody(resp.Body)
	}
	if req.OnEvent == nil {
		return nil
	}
	return r.readEvents(resp.Body, req)
}

func (r *Reply) readBody(body io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(body, MaxOutput+1))
	if err != nil {
		return err
	}
	if len(data) > MaxOutput {
		return errTooBig
	}
	if err := limit.CheckDepth(data); err != nil {
		return err
	}
	r.Body = string(data)
	return nil
}

// messageEvents are the names of the events that carry something for us. Servers
// also send others, such as "ping", to keep the connection open.
var messageEvents = []string{"", "message", "error", "endpoint"}

// readEvents reads server-sent events. As the standard says, it drops one that the
// end of the stream cuts off.
func (r *Reply) readEvents(body io.Reader, req Request) error {
	limited := &io.LimitedReader{R: body, N: MaxOutput + 1}
	events := decode.NewEventReader(limited)
	for {
		event, err := events.Next()
		switch {
		case limited.N == 0:
			return errTooBig
		case errors.Is(err, io.EOF), event.Unfinished:
			return nil
		case err != nil:
			return err
		}
		if req.longLived {
			limited.N = MaxOutput + 1
		}
		r.lastEventID = cmp.Or(event.ID, r.lastEventID)
		r.retry = cmp.Or(event.Retry, r.retry)
		if len(event.Data) == 0 || !slices.Contains(messageEvents, event.Name) {
			continue
		}
		if err := limit.CheckDepth(event.Data); err != nil {
			return err
		}
		r.Body = string(event.Data)
		if !req.longLived {
			r.Events = append(r.Events, r.Body)
		}
		if !req.OnEvent(Reply{Sent: r.Sent, Request: r.Request, Body: r.Body}) {
			return nil
		}
	}
}

// IsStream reports whether the response is a stream of server-sent events.
func (r Reply) IsStream() bool { return decode.IsEventStream(r.Header) }

// got writes the reply as evidence.
func (r Reply) got() string {
	body := strings.TrimSpace(r.Body)
	if r.Status == 0 {
		return body
	}
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", r.Status, body))
}
