package tap

import (
	"strings"
	"time"
)

// The limits on a [StderrLog]. Past either, the oldest text is dropped.
const (
	maxLogBytes  = 256 << 10
	maxLogPieces = 4096
)

// A StderrLog keeps the latest stderr of a recording while that is being read.
type StderrLog struct {
	pieces     []Stderr // oldest first
	size       int
	hasDropped bool
}

// Add adds the next piece.
func (l *StderrLog) Add(piece Stderr) {
	l.pieces = append(l.pieces, piece)
	l.size += len(piece.Text)
	for len(l.pieces) > maxLogPieces || (l.size > maxLogBytes && len(l.pieces) > 1) {
		l.size -= len(l.pieces[0].Text)
		l.pieces = l.pieces[1:]
		l.hasDropped = true
	}
}

// Between returns what was written in a span of time, both ends included.
func (l *StderrLog) Between(start, end time.Duration) string {
	var text strings.Builder
	for _, piece := range l.pieces {
		if start <= piece.At && piece.At <= end {
			text.WriteString(piece.Text)
		}
	}
	return text.String()
}

// Take returns all the text, and empties the log.
func (l *StderrLog) Take() string {
	var text strings.Builder
	if l.hasDropped {
		text.WriteString(leftOut)
	}
	for _, piece := range l.pieces {
		text.WriteString(piece.Text)
	}
	*l = StderrLog{}
	return text.String()
}
