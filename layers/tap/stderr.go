package tap

import (
	"bytes"
	"io"
	"os"
	"sync/atomic"
	"time"

	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/process"
)

const (
	maxStderrLine = 64 << 10 // bytes; the rest of a line is left out
	// maxStderrWaiting is how many bytes may wait to be recorded. Past that the oldest
	// are left out, so that a flood of logs does not crowd out the traffic.
	maxStderrWaiting = 1 << 20
	// maxCatchUp is how long a reply waits for the stderr that was written before it.
	maxCatchUp = 100 * time.Millisecond
)

// leftOut stands in the recording for stderr that was left out.
const leftOut = "…\n"

// A stderrStream passes on a server's stderr, and records it.
type stderrStream struct {
	pipe     *os.File // from the server
	to       io.Writer
	writer   *Writer
	recorder *wire.Recorder
	waiting  atomic.Int64 // bytes in the writer's queue

	isReading atomic.Bool   // some bytes have left the pipe, and are not yet in the queue
	didRead   chan struct{} // holds a value after each read; never closed
	maxWait   time.Duration // for one read
	isStuck   bool          // A wait has timed out, and no read has followed. Only catchUp uses it.

	// Only whole lines are recorded, because half of a credential could not be hidden.
	line []byte

	isLeavingOut bool // Only the writer's goroutine uses it.
}

// copy runs until the server closes its stderr.
func (s *stderrStream) copy() {
	defer s.flush()
	buffer := make([]byte, 64<<10)
	for {
		s.isReading.Store(hasInput(s.pipe, true))
		n, err := s.pipe.Read(buffer)
		s.add(buffer[:n])
		s.isReading.Store(false)
		select {
		case s.didRead <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
		_, _ = s.to.Write(buffer[:n]) // The client may have closed its end, and we still want the log.
	}
}

// catchUp waits until what the server has logged so far is in the queue. A reply would
// otherwise overtake its traceback, which would then seem to belong to the next call.
func (s *stderrStream) catchUp() {
	select {
	case <-s.didRead:
		s.isStuck = false
	default:
	}
	for range 2 { // One read may be under way, and the next one empties the pipe.
		if s.isStuck || (!hasInput(s.pipe, false) && !s.isReading.Load()) {
			return
		}
		select {
		case <-s.didRead:
		case <-time.After(s.maxWait): // The client does not read our stderr.
			s.isStuck = true
		}
	}
}

func (s *stderrStream) add(chunk []byte) {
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
			s.writer.encode(Record{Stderr: &Stderr{At: now, Text: s.recorder.HideInLog(process.JoinCutWords(process.DecodeLog(lines)))}})
		case !wasLeavingOut:
			s.writer.encode(Record{Stderr: &Stderr{At: now, Text: leftOut}})
		}
	})
	if !isQueued {
		s.waiting.Add(-size)
	}
}
