package decode

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
)

// IsEventStream reports whether a reply with this header is a stream of server-sent events.
func IsEventStream(header http.Header) bool { return MediaType(header) == "text/event-stream" }

// An Event is one server-sent event: a few lines of "field: value", and then a blank line.
type Event struct {
	Name  string // the field "event"
	ID    string
	Retry string
	Data  []byte // every "data" line, joined with line breaks; nil if there is none

	// Unfinished means that the stream ended before the event's blank line. The
	// standard says to drop such an event, but many clients keep it.
	Unfinished bool
}

// Bytes returns the event as it is written in a stream.
func (e Event) Bytes() []byte {
	var text bytes.Buffer
	if e.Name != "" {
		text.WriteString("event: " + e.Name + "\n")
	}
	if e.ID != "" {
		text.WriteString("id: " + e.ID + "\n")
	}
	if e.Retry != "" {
		text.WriteString("retry: " + e.Retry + "\n")
	}
	if e.Data != nil {
		text.WriteString("data: ")
		text.Write(bytes.ReplaceAll(e.Data, []byte("\n"), []byte("\ndata: ")))
		text.WriteString("\n")
	}
	text.WriteString("\n")
	return text.Bytes()
}

// An EventReader reads server-sent events. It sets no limit on their size, so
// give it a stream that has one.
type EventReader struct {
	stream  *bufio.Reader
	started bool // the first line has been read
	afterCR bool // the last line ended with CR, so an LF may follow that belongs to it
}

// NewEventReader returns a reader of the events in stream.
func NewEventReader(stream io.Reader) *EventReader {
	return &EventReader{stream: bufio.NewReader(stream)}
}

// Next returns the next event as soon as it has arrived, or io.EOF after the last
// one. It skips comments, which servers send to keep a connection open.
func (r *EventReader) Next() (Event, error) {
	var event Event
	hasFields := false
	for {
		line, err := r.readLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return Event{}, err
		}
		if event.addField(line) {
			hasFields = true
		}
		atEnd := err != nil
		if hasFields && (atEnd || len(line) == 0) {
			event.Unfinished = atEnd
			return event, nil
		}
		if atEnd {
			return Event{}, io.EOF
		}
	}
}

// addField reports whether line is one of an event's fields.
func (e *Event) addField(line []byte) bool {
	name, value, _ := bytes.Cut(line, []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	switch string(name) {
	case "event":
		e.Name = string(value)
	case "id":
		e.ID = string(value)
	case "retry":
		e.Retry = string(value)
	case "data":
		if e.Data == nil {
			e.Data = []byte{}
		} else {
			e.Data = append(e.Data, '\n')
		}
		e.Data = append(e.Data, value...)
	default:
		return false
	}
	return true
}

// readLine returns the next line, which may end with LF, CRLF or CR.
func (r *EventReader) readLine() (line []byte, err error) {
	for {
		if _, err = r.stream.Peek(1); err != nil { // This waits for more of the stream.
			break
		}
		arrived, _ := r.stream.Peek(r.stream.Buffered())
		end := bytes.IndexAny(arrived, "\r\n")
		if end < 0 {
			r.afterCR = false
			line = append(line, arrived...)
			_, _ = r.stream.Discard(len(arrived))
			continue
		}
		isRestOfCRLF := r.afterCR && arrived[0] == '\n'
		r.afterCR = arrived[end] == '\r'
		line = append(line, arrived[:end]...)
		_, _ = r.stream.Discard(end + 1)
		if !isRestOfCRLF {
			break
		}
	}
	if !r.started {
		r.started = true
		line = TrimBOM(line)
	}
	return line, err
}

// RewriteEvents returns a stream that has the events of body, each as change has
// left it. If change returns false, the event is left out. If it returns an
// error, reading the stream fails with that error.
func RewriteEvents(body io.ReadCloser, change func(*Event) (keep bool, err error)) io.ReadCloser {
	return &rewrittenStream{Closer: body, events: NewEventReader(body), change: change}
}

type rewrittenStream struct {
	io.Closer
	events  *EventReader
	change  func(*Event) (bool, error)
	pending bytes.Reader // what is left of the current event
}

func (s *rewrittenStream) Read(p []byte) (int, error) {
	for s.pending.Len() == 0 {
		event, err := s.events.Next()
		if err != nil {
			return 0, err
		}
		keep, err := s.change(&event)
		if err != nil {
			return 0, err
		}
		if keep {
			s.pending.Reset(event.Bytes())
		}
	}
	return s.pending.Read(p)
}
