package wire

import (
	"bytes"
	"io"
)

// Pipe taps a child's stdio from the parent's end: what is written travels
// along link, and what is read came back. Each line is a frame.
func (r *Recorder) Pipe(link Link, pipe io.ReadWriteCloser) io.ReadWriteCloser {
	lines := func(link Link) io.Writer {
		return &splitter{cut: cutLine, emit: func(line []byte) { r.Message(link, line) }}
	}
	return struct {
		io.Reader
		io.Writer
		io.Closer
	}{
		io.TeeReader(pipe, lines(link.Back())),
		io.MultiWriter(lines(link), pipe), // Record first, or the reply could overtake.
		pipe,
	}
}

// splitter joins the arbitrary chunks of a stream into lines, and lines into
// messages. cut says whether the text so far, which ends a line, ends a message.
type splitter struct {
	cut     func(text []byte) bool
	emit    func(message []byte)
	pending []byte
}

func (s *splitter) Write(chunk []byte) (int, error) {
	for line := range bytes.Lines(chunk) {
		s.pending = append(s.pending, line...)
		if line[len(line)-1] == '\n' && s.cut(s.pending) {
			if message := bytes.TrimRight(s.pending, "\r\n"); len(message) > 0 {
				s.emit(message)
			}
			s.pending = nil
		}
	}
	return len(chunk), nil
}

func cutLine([]byte) bool { return true }

// cutEvent ends a server-sent event at a blank line.
func cutEvent(text []byte) bool {
	return bytes.HasSuffix(text, []byte("\n\n")) || bytes.HasSuffix(text, []byte("\n\r\n"))
}
