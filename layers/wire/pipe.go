package wire

import (
	"bytes"
	"io"
)

// Pipe records a child's stdio from the parent's end: what is written travels
// along link, and what is read came back. Each line is a frame.
func (r *Recorder) Pipe(link Link, pipe io.ReadWriteCloser) io.ReadWriteCloser {
	return recordedPipe{
		Reader: io.TeeReader(pipe, r.Lines(link.Back())),
		Writer: io.MultiWriter(r.Lines(link), pipe), // Record first, or the reply might be recorded before it.
		Closer: pipe,
	}
}

type recordedPipe struct {
	io.Reader
	io.Writer
	io.Closer
}

// Lines is a writer that records each line as a frame. Only one goroutine may use it.
type Lines struct {
	recorder *Recorder
	link     Link
	line     buffer
	skipping bool // the start of this line was lost
}

// Lines returns a writer for the bytes that travel along link.
func (r *Recorder) Lines(link Link) *Lines { return &Lines{recorder: r, link: link} }

func (l *Lines) Write(chunk []byte) (int, error) {
	for part := range bytes.Lines(chunk) {
		text, endsLine := bytes.CutSuffix(part, []byte("\n"))
		l.line.add(text)
		if endsLine {
			l.record(false)
		}
	}
	return len(chunk), nil
}

// Skip says that some bytes were lost. The line that they were in is not recorded.
func (l *Lines) Skip() { l.skipping = true }

// Flush records a last line that has no newline.
func (l *Lines) Flush() { l.record(true) }

func (l *Lines) record(unfinished bool) {
	data, truncated := l.line.take()
	data = bytes.TrimRight(data, "\r")
	if len(data) > 0 && !l.skipping {
		l.recorder.message(Frame{Link: l.link, Body: string(data), Truncated: truncated, Unfinished: unfinished})
	}
	l.skipping = false
}

// A buffer collects one message, up to [MaxBody] bytes.
type buffer struct {
	data      []byte
	truncated bool
}

func (b *buffer) add(data []byte) {
	room := MaxBody - len(b.data)
	if len(data) > room {
		data = data[:room]
		b.truncated = true
	}
	b.data = append(b.data, data...)
}

// take empties the buffer. The data is valid until the next call of add.
func (b *buffer) take() (data []byte, truncated bool) {
	data = b.data
	truncated = b.truncated
	*b = buffer{data: data[:0]}
	return data, truncated
}

// A Socket carries whole messages, as a WebSocket does.
type Socket interface {
	ReadMessage() ([]byte, error)
	WriteMessage([]byte) error
}

// Socket records one end of a WebSocket: what is written travels along link, and
// what is read came back. Each message is a frame. We cannot record the bytes on
// the connection instead, because a WebSocket client scrambles (masks) them.
func (r *Recorder) Socket(link Link, socket Socket) Socket {
	return recordedSocket{socket: socket, recorder: r, link: link}
}

type recordedSocket struct {
	socket   Socket
	recorder *Recorder
	link     Link
}

func (s recordedSocket) ReadMessage() ([]byte, error) {
	message, err := s.socket.ReadMessage()
	if err == nil {
		s.recorder.Message(s.link.Back(), message)
	}
	return message, err
}

func (s recordedSocket) WriteMessage(message []byte) error {
	s.recorder.Message(s.link, message) // Record first, or the reply might be recorded before it.
	return s.socket.WriteMessage(message)
}
