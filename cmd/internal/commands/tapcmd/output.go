package tapcmd

// This file has what all the outputs share: mostly the words for what was found.

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/layers/tap"
)

// reasonWidth is how many columns of a peer's reason for a failure are shown.
const reasonWidth = 800

func findingText(app *cli.App, e tap.Entry, finding tap.Finding) string {
	id := "tap.finding." + string(finding)
	if finding == tap.Failed && e.Reason == "" {
		id = "tap.no_reason"
	}
	return app.Text(id,
		"seq", callSeq(e),
		"time", roundTime(e.Took()),
		"text", cut(e.Joined, bodyWidth),
		"reason", cut(e.Reason, reasonWidth),
		"tool", cut(e.Tool, valueWidth),
		"tools", "["+cut(strings.Join(e.Listed, ", "), bodyWidth)+"]",
	)
}

// problemText says in a few words what went wrong in an entry that has a problem.
func problemText(app *cli.App, e tap.Entry) string {
	if e.Has(tap.Failed) && e.Reason != "" {
		return e.Reason
	}
	for _, finding := range e.Findings {
		if finding.IsProblem() {
			return findingText(app, e, finding)
		}
	}
	v := verdict.Word(app, "check", e.Broken[0])
	if v.Path != "" {
		return app.Text("tap.wrong_field", "id", v.ID, "path", v.Path, "got", cut(v.Got, valueWidth), "want", v.Want)
	}
	if e.Call != nil {
		return v.ID + ": " + v.Title
	}
	return v.ID + ": " + v.Got
}

// nameOf returns the method of an entry's call, with the tool's name.
func nameOf(e tap.Entry) string {
	name := e.Method
	if e.Call != nil {
		name = e.Call.Method
	}
	if name == "" {
		name = e.Name // An HTTP request such as "GET agent-card.json".
	}
	return cut(name+" "+e.Tool, valueWidth)
}

func gapText(app *cli.App, cause tap.GapCause) string {
	known := []tap.GapCause{tap.TooSlow, tap.WriteFailed, tap.FileFull}
	if !slices.Contains(known, cause) {
		cause = tap.Damaged
	}
	return app.Text("tap.gap." + string(cause))
}

// pairingText says which request a reply answers, and how long it took.
func pairingText(app *cli.App, e tap.Entry) string {
	if e.Call == nil || e.IsCancel() {
		return ""
	}
	return app.Text("tap.reply_to", "seq", callSeq(e), "time", roundTime(e.Took()))
}

func summaryText(app *cli.App, s summary) []string {
	lines := []string{app.Text("tap.summary", "frames", s.Frames, "failed", s.Failed, "broken", s.Broken, "unanswered", s.Unanswered)}
	if s.Untracked > 0 {
		lines = append(lines, app.Text("tap.untracked", "count", s.Untracked))
	}
	if s.matchedNothing {
		lines = append(lines, app.Text("tap.no_match"))
	}
	switch {
	case s.End == nil && s.wasKilled:
		lines = append(lines, app.Text("tap.killed"))
	case s.End == nil:
		lines = append(lines, app.Text("tap.not_ended"))
	case s.End.StartError != "":
		lines = append(lines, app.Text("tap.not_started", "reason", term.OneLine(s.End.StartError)))
	case s.End.Status != "":
		lines = append(lines, app.Text("tap.ended", "status", term.OneLine(s.End.Status), "time", roundTime(s.End.At)))
	}
	if why, next := app.Diagnosis(s.Cause); why != "" { // A broken rule has explained any other cause.
		lines = append(lines, app.Text("tap.cause", "why", why), app.Text("tap.next", "next", next))
	}
	return lines
}

// position returns a frame's number, and its time since the recording started.
func position(e tap.Entry) string { return fmt.Sprintf("#%d  %.3fs", e.Seq, e.At.Seconds()) }

func callSeq(e tap.Entry) int {
	if e.Call == nil {
		return 0
	}
	return e.Call.Request.Seq
}

func roundTime(d time.Duration) time.Duration {
	if d < time.Second {
		return d.Round(10 * time.Microsecond)
	}
	return d.Round(10 * time.Millisecond)
}

// buffered returns a writer for app's results that makes few system calls, and
// the function that flushes it. A terminal is written to directly, to keep its colours.
func buffered(app *cli.App) (out io.Writer, flush func() error) {
	if term.IsTerminal(app.Out) {
		return app.Out, func() error { return nil }
	}
	buffer := bufio.NewWriterSize(app.Out, 64<<10)
	return buffer, buffer.Flush
}
