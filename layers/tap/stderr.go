package tap

import (
	"bytes"
	"io"
	"sync/atomic"

	"example.com/protocols/layers/wire"
)

const (
	maxStderrLine = 64 << 10 // bytes; the rest of a line is left out
	// maxStderrWaiting is how many bytes may wait to be recorded. Past that the oldest
	// are left out, so that a flood of logs does not crowd out the traffic.
	maxStderrWaiting = 1 << 20
)

// leftOut stands in the recording for stderr that was left out.
const leftOut = "…\n"

// A stderrStream passes on a server's stderr, and records it.
type stderrStream struct {
	to       io.Writer
	writer   *Writer
	recorder *wire.Recorder
	waiting  atomic.Int64 // bytes in the writer's queue

	// Only whole lines are recorded, because half of a credential could not be hidden.
	line []byte

	isLeavingOut bool // Only the writer's goroutine uses it.
}

// Write never fails. The client may have closed its end, and we still want the log.
func (s *stderrStream) Write(chunk []byte) (int, error) {
	var lines []byte
	for part := range bytes.Lines(chunk) {
		text, endsLine := bytes.CutSuffix(part, []byte("\n"))
		room := maxStderrLine - len(s.line)
		s.line = append(s.line, text[:min(len(text), room)]...)
		if endsLine {
			lines = append(append(lines, s.line...), '\n')
			s.line = s.line[:0]
		}
	}
	s.record(string(lines))
	_, _ = s.to.Write(chunk)
	return len(chunk), nil
}

// flush records a last line that has no newline.
func (s *stderrStream) flush() { s.record(string(s.line)) }

func (s *stderrStream) record(lines string) {
	if lines == "" {
		return
	}
	now := s.writer.elapsed()
	size := int64(len(lines))
	s.waiting.Add(size)
	isQueued := s.writer.later(len(lines), func() {
		wasLeavingOut := s.isLeavingOut
		s.isLeavingOut = s.waiting.Add(-size) > maxStderrWaiting
		switch {
		case !s.isLeavingOut:
			s.writer.encode(Record{Stderr: &Stderr{At: now, Text: s.recorder.HideInLog(lines)}})
		case !wasLeavingOut:
			s.writer.encode(Record{Stderr: &Stderr{At: now, Text: leftOut}})
		}
	})
	if !isQueued {
		s.waiting.Add(-size)
	}
}
