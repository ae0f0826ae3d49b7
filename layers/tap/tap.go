// Package tap sits between any client and any server, and records what they send
// each other.
//
// [RunStdio] stands in for a server that a host starts, and [NewProxy] for one
// that has a URL. Both pass the traffic on first and record it later, through a
// [Writer], so a slow or full disk cannot disturb it. A [Reader] reads a recording
// back, and an [Analyzer] pairs its calls and finds what went wrong.
//
// The tap and its file format are this course's own, and are in no specification.
// Read tap.go first, for the format, then stdio.go, entry.go and analyze.go.
// chat.go adds the calls to a model.
package tap

import (
	"time"

	"example.com/protocols/layers/wire"
)

// The first line of every recording names this format and version. A recording of
// version 1 is read in the same way. It only has no [Stderr] and no Bytes.
const (
	Format  = "protocols-tap"
	Version = 2
)

// The names of the two sides in a recorded frame.
const (
	Client = "client"
	Server = "server"
)

// A Header is the first line of a recording. Each line after it is a [Record].
type Header struct {
	Format    string    `json:"format"`
	Version   int       `json:"version"`
	Transport string    `json:"transport"` // "stdio" or "http"
	Target    string    `json:"target"`    // a short name for the server, with no secret in it
	Started   time.Time `json:"started"`
}

// A Record is one line after the header: a frame, some stderr, a gap or the end.
type Record struct {
	*wire.Frame
	// Bytes is the frame's body once more, if that is not UTF-8. A JSON string cannot hold it.
	Bytes []byte `json:"bytes,omitempty"`

	Stderr *Stderr  `json:"stderr,omitempty"`
	Gap    GapCause `json:"gap,omitempty"`
	End    *End     `json:"end,omitempty"`
}

// Stderr is one or more whole lines that a server wrote to its stderr.
type Stderr struct {
	At   time.Duration `json:"at_ns"`
	Text string        `json:"text"` // with credentials hidden
}

// A GapCause says why frames are missing at some point of a recording.
type GapCause string

// The causes of a gap.
const (
	TooSlow     GapCause = "slow"    // the disk could not keep up with the traffic
	WriteFailed GapCause = "write"   // a write failed, perhaps on a full disk
	FileFull    GapCause = "size"    // the earlier frames are in the file with [OldSuffix]
	Damaged     GapCause = "damaged" // a [Reader] met a line that it cannot read
)

// End is the last record, unless the tap was killed.
type End struct {
	At     time.Duration `json:"at_ns"`
	Status string        `json:"status,omitempty"` // how the program ended, such as "exit status 1"

	StdinClosed bool   `json:"stdin_closed,omitempty"` // the client had asked it to end, by closing its stdin
	StartError  string `json:"start_error,omitempty"`  // why it could not be started
}
