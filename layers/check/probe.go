package check

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"example.com/protocols/layers/wire"
)

// The limits of a probe.
const (
	DefaultTimeout = 10 * time.Second
	MaxOutput      = 16 << 20 // bytes in one HTTP response, or on stdout in answer to one request
)

// A Probe talks to programs under test. The zero value is ready to use.
type Probe struct {
	Client   *http.Client   // see [RestrictOrigins]; if nil, http.DefaultClient
	Timeout  time.Duration  // for each answer; if zero, DefaultTimeout
	Recorder *wire.Recorder // if set, gets the lines on stdio; HTTP is tapped in Client
}

var errLate = errors.New("the probe's time is up")

func (p Probe) timeout() time.Duration { return cmp.Or(p.Timeout, DefaultTimeout) }

// wait bounds one wait. The cause tells the probe's deadline from Ctrl-C.
func (p Probe) wait(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, p.timeout(), errLate)
}

// late explains why a context from [Probe.wait] ended.
func (p Probe) late(ctx context.Context, e Evidence) error {
	if !errors.Is(context.Cause(ctx), errLate) {
		return ctx.Err()
	}
	e.Want = fmt.Sprint("≤ ", p.timeout())
	return &Problem{Evidence: e}
}

// A Request is an HTTP request. With a body it is a POST of JSON.
type Request struct {
	Method string // if empty, GET or POST
	URL    string
	Header map[string]string
	Body   string

	// OnEvent gets each event of a text/event-stream response as it comes, and
	// says whether to read on. If it is nil, a stream is not read.
	OnEvent func(event Reply) (more bool)
}

// Get fetches a JSON document.
func (p Probe) Get(ctx context.Context, url string) Reply {
	return p.Do(ctx, Request{URL: url, Header: map[string]string{"Accept": "application/json, application/ld+json"}})
}

// Do makes one HTTP exchange. A refusal to serve this caller, or now, counts as no answer.
func (p Probe) Do(ctx context.Context, req Request) Reply {
	ctx, cancel := p.wait(ctx)
	defer cancel()
	r := p.exchange(ctx, req)
	switch r.Status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		r.Err = unchecked(Refused, r.Sent, fmt.Sprintf("HTTP %d %s", r.Status, strings.TrimSpace(r.Body)))
	}
	return r
}

// exchange is Do with no deadline of its own.
func (p Probe) exchange(ctx context.Context, req Request) (r Reply) {
	method := http.MethodGet
	if req.Body != "" {
		method = http.MethodPost
	}
	method = cmp.Or(req.Method, method)
	out, err := http.NewRequestWithContext(ctx, method, req.URL, strings.NewReader(req.Body))
	if err != nil {
		return Reply{Err: unchecked(Unreachable, method+" "+shown(req.URL), err.Error())}
	}
	if req.Body != "" {
		out.Header.Set("Content-Type", "application/json")
	}
	lines := []string{method + " " + shown(req.URL)}
	for _, name := range slices.Sorted(maps.Keys(req.Header)) {
		out.Header.Set(name, req.Header[name])
		if name != "Accept" && name != "Mcp-Session-Id" { // one is dull, the other a secret
			lines = append(lines, name+": "+req.Header[name])
		}
	}
	r.Sent = strings.TrimSpace(strings.Join(append(lines, req.Body), "\n"))

	resp, err := cmp.Or(p.Client, http.DefaultClient).Do(out)
	if err == nil {
		defer resp.Body.Close()
		r.Status, r.Header = resp.StatusCode, resp.Header
		err = r.read(http.MaxBytesReader(nil, resp.Body, MaxOutput), req.OnEvent)
	}
	_, tooBig := errors.AsType[*http.MaxBytesError](err)
	fenced, _ := errors.AsType[*Problem](err)
	switch {
	case err == nil:
	case tooBig:
		r.Err = unchecked(Flood, r.Sent, "")
	case fenced != nil:
		r.Err = unchecked(fenced.Cause, r.Sent, fenced.Got)
	case ctx.Err() != nil && len(r.Events) > 0:
		r.Err = p.late(ctx, Evidence{Cause: Endless, Sent: r.Sent, Got: r.Body})
	case ctx.Err() != nil:
		r.Err = p.late(ctx, Evidence{Cause: Silent, Sent: r.Sent})
	default:
		r.Err = unchecked(Unreachable, r.Sent, cmp.Or(errors.Unwrap(err), err).Error())
	}
	return r
}

// isStream reports whether the response is a stream of server-sent events.
func (r Reply) isStream() bool {
	return strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), "text/event-stream")
}

func (r *Reply) read(body io.Reader, onEvent func(Reply) bool) error {
	if !r.isStream() {
		data, err := io.ReadAll(body)
		r.Body = string(data)
		return err
	}
	if onEvent == nil {
		return nil
	}
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, 2*MaxOutput)
	var data []string
	for lines.Scan() {
		if value, ok := strings.CutPrefix(lines.Text(), "data:"); ok {
			data = append(data, strings.TrimPrefix(value, " "))
		} else if lines.Text() == "" {
			event := strings.Join(data, "\n")
			if data = nil; event == "" { // a keep-alive
				continue
			}
			r.Body, r.Events = event, append(r.Events, event)
			if !onEvent(Reply{Sent: r.Sent, Body: event}) {
				return nil
			}
		}
	}
	return lines.Err()
}
