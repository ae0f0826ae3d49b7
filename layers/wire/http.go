package wire

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/secret"
)

// An exchange records one HTTP request and its response. Write the response's
// body to it. A stream of server-sent events gives a frame for each event.
type exchange struct {
	recorder *Recorder
	request  call

	mu       sync.Mutex // A client may close a body while it is being read.
	head     Frame      // the status and headers, until the first frame has taken them
	isStream bool
	encoding string // how the body is compressed, if it is
	body     buffer
	last     byte // the latest byte of the stream
}

// startExchange records req, whose absolute URL is target. It replaces the body
// of req with one that can be read again.
func (r *Recorder) startExchange(link Link, req *http.Request, target url.URL) (*exchange, error) {
	start, err := PeekBody(req, MaxBody+1)
	if err != nil {
		return nil, err
	}
	frame := Frame{
		Link:      link,
		Kind:      Request,
		Line:      req.Method + " " + target.String(),
		Header:    req.Header,
		Body:      string(start[:min(len(start), MaxBody)]),
		Truncated: len(start) > MaxBody,
	}
	frame.Name, _ = MethodAndID(frame.Body)
	if frame.Name == "" {
		frame.Name = shortCopy(req.Method + " " + path.Base(secret.URL("/"+target.Path)))
	}
	return &exchange{recorder: r, request: r.begin(frame, "")}, nil
}

// PeekBody returns up to size bytes from the start of req's body. Afterwards the
// whole body can still be read from req.
func PeekBody(req *http.Request, size int64) ([]byte, error) {
	body := req.Body
	if body == nil || body == http.NoBody {
		return nil, nil
	}
	start, err := io.ReadAll(io.LimitReader(body, size))
	if err != nil {
		body.Close()
		return nil, err
	}
	req.Body = readCloser{Reader: io.MultiReader(bytes.NewReader(start), body), Closer: body}
	return start, nil
}

type readCloser struct {
	io.Reader
	io.Closer
}

func (e *exchange) respond(status int, header http.Header) {
	e.head = Frame{Line: fmt.Sprint(status, " ", http.StatusText(status)), Header: header.Clone()}
	e.encoding = strings.TrimPrefix(header.Get("Content-Encoding"), "identity")
	e.isStream = e.encoding == "" && decode.IsEventStream(header)
}

// Write finds the end of each event itself, because a [decode.EventReader] does
// not keep the bytes as they were sent.
func (e *exchange) Write(chunk []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.isStream {
		e.body.add(chunk)
		return len(chunk), nil
	}
	start := 0
	for i, next := range chunk {
		if makesBlankLine(e.last, next) { // A blank line ends an event.
			e.addToEvent(chunk[start:i])
			e.recordEvent()
			start = i
		}
		e.last = next
	}
	e.addToEvent(chunk[start:])
	return len(chunk), nil
}

// makesBlankLine reports whether two bytes are two line ends. A line ends with LF, CR or CRLF.
func makesBlankLine(first, second byte) bool {
	if second == '\r' {
		return first == '\r' || first == '\n'
	}
	return second == '\n' && first == '\n'
}

// addToEvent leaves out the blank lines before an event.
func (e *exchange) addToEvent(part []byte) {
	if len(e.body.data) == 0 {
		part = bytes.TrimLeft(part, "\r\n")
	}
	e.body.add(part)
}

func (e *exchange) recordEvent() {
	event, truncated := e.body.take()
	event = bytes.TrimRight(event, "\r\n")
	if len(event) > 0 {
		e.record(event, truncated)
	}
}

func (e *exchange) record(body []byte, truncated bool) {
	frame := e.head
	frame.Link = e.request.link.Back()
	frame.Body = string(body)
	frame.Truncated = truncated
	e.recorder.reply(e.request, frame)
	e.head = Frame{}
}

// finish records what is left. It is safe to call again.
func (e *exchange) finish() {
	e.mu.Lock()
	defer e.mu.Unlock()
	body, truncated := e.body.take()
	if e.encoding != "" && len(body) > 0 {
		body, truncated = decompress(e.encoding, body)
	}
	if e.head.Line != "" || len(body) > 0 {
		e.record(body, truncated)
	}
	e.recorder.end(func(c *call) bool { return c.seq == e.request.seq })
}

// decompress returns as much of a compressed body as it can read. It knows only gzip.
func decompress(encoding string, body []byte) (plain []byte, truncated bool) {
	reader, err := gzip.NewReader(bytes.NewReader(body))
	if encoding != "gzip" || err != nil {
		return nil, true
	}
	plain, err = io.ReadAll(io.LimitReader(reader, MaxBody))
	return plain, err != nil || len(plain) == MaxBody
}
