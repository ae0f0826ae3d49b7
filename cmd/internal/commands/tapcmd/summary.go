package tapcmd

import (
	"strings"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/tap"
)

// A summary counts what was in a recording, whatever the filters have hidden.
type summary struct {
	Frames     int `json:"frames"`
	Failed     int `json:"failed"`
	Broken     int `json:"broken"` // frames that break a rule
	Unanswered int `json:"unanswered"`
	Untracked  int `json:"untracked,omitempty"`

	End    *tap.End    `json:"end,omitempty"`    // nil while the tap runs, or if it was killed
	Stderr string      `json:"stderr,omitempty"` // what was not shown beside a call
	Cause  check.Cause `json:"slip,omitempty"`   // why the server did not start or answer, if we can tell

	wasKilled      bool          // we have seen the tap go
	matchedNothing bool          // no frame has passed --method and --tool
	lastReply      time.Duration // when the server last sent a response; 0 if it never has
	strayStdout    string        // the server's first lines that were no messages
}

func (s *summary) count(e tap.Entry) {
	s.Frames++
	if len(e.Broken) > 0 {
		s.Broken++
	}
	if e.Has(tap.Failed) {
		s.Failed++
	}
	if e.Has(tap.Cancelled) {
		s.Unanswered++
	}
	const maxStray = 4 << 10
	switch {
	case e.From != tap.Server:
	case e.Call != nil || e.Has(tap.UnknownID):
		s.lastReply = e.At
	case len(e.Broken) > 0 && len(s.strayStdout) < maxStray:
		s.strayStdout += e.Body[:min(len(e.Body), maxStray)] + "\n"
	}
}

// diagnose finds the cause, if a program on stdio has crashed or has left calls unanswered.
func (s *summary) diagnose(stderr string) {
	facts := diagnose.Facts{Answered: s.lastReply > 0, Stderr: stderr, Stdout: s.strayStdout}
	if s.End != nil {
		facts.NotStarted = s.End.StartError != ""
		endedByItself := s.End.Status == "exit status 0" && !s.End.StdinClosed
		if s.hasCrashed() || endedByItself {
			facts.Exit = s.End.Status
		}
	}
	if s.Unanswered > 0 || facts.NotStarted || facts.Exit != "" {
		s.Cause = diagnose.Cause(facts)
	}
}

// hasCrashed is false for a signal, since that is how many hosts stop a server.
func (s *summary) hasCrashed() bool {
	return s.End != nil && strings.HasPrefix(s.End.Status, "exit status") && s.End.Status != "exit status 0"
}
