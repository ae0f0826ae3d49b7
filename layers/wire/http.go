package wire

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
)

// exchange records one HTTP request and what comes back. Both HTTP taps write
// the response's body to it.
type exchange struct {
	recorder *Recorder
	request  Frame

	mu     sync.Mutex // a client may close a body while it is being read
	head   Frame      // status and headers, until a frame has carried them
	stream bool
	body   splitter
}

// exchange records req, whose absolute URL is target, and gives it a fresh body.
func (r *Recorder) exchange(link Link, req *http.Request, target url.URL) (*exchange, error) {
	var body []byte
	if req.Body != nil && req.Body != http.NoBody {
		var err error
		body, err = io.ReadAll(req.Body)
		req.Body.Close()
		if err != nil {
			return nil, err
		}
		req.Body = io.NopCloser(bytes.NewReader(body))
	}
	name, _ := envelope(body)
	if name == "" {
		name = req.Method + " " + path.Base("/"+target.Path)
	}
	request := r.begin(Frame{
		Link: link, Kind: Request, Name: name, Body: string(body),
		Line: req.Method + " " + RedactURL(target), Header: r.redact(req.Header),
	}, "")
	return &exchange{recorder: r, request: request}, nil
}

func (e *exchange) respond(status int, header http.Header) {
	e.head = Frame{Line: fmt.Sprint(status, " ", http.StatusText(status)), Header: e.recorder.redact(header)}
	e.stream = strings.HasPrefix(header.Get("Content-Type"), "text/event-stream")
	e.body = splitter{emit: e.emit, cut: func(text []byte) bool { return e.stream && cutEvent(text) }}
}

func (e *exchange) Write(chunk []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.body.Write(chunk)
}

func (e *exchange) emit(body []byte) {
	frame := e.head
	frame.Link, frame.Body = e.request.Back(), string(body)
	e.recorder.reply(e.request, frame)
	e.head = Frame{}
}

// finish records what is left. It is safe to repeat.
func (e *exchange) finish() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.head.Line != "" || len(e.body.pending) > 0 {
		e.emit(e.body.pending)
		e.body.pending = nil
	}
	e.recorder.end(func(c call) bool { return c.Seq == e.request.Seq })
}
