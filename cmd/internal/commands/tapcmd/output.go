package tapcmd

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"time"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/tap"
	"example.com/protocols/layers/wire"
)

func findingText(app *cli.App, e tap.Entry, finding tap.Finding) string {
	return app.Text("tap.finding."+string(finding), "seq", callSeq(e), "time", roundTime(e.Took()), "text", cut(e.Joined, bodyWidth))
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
	if e.Call == nil || e.Has(tap.Cancelled) {
		return ""
	}
	return app.Text("tap.reply_to", "seq", callSeq(e), "time", roundTime(e.Took()))
}

func summaryText(app *cli.App, s summary) []string {
	lines := []string{app.Text("tap.summary", "frames", s.Frames, "failed", s.Failed, "broken", s.Broken, "unanswered", s.Unanswered)}
	if s.Untracked > 0 {
		lines = append(lines, app.Text("tap.untracked", "count", s.Untracked))
	}
	switch {
	case s.End == nil:
		lines = append(lines, app.Text("tap.not_ended"))
	case s.End.Status != "":
		lines = append(lines, app.Text("tap.ended", "status", term.OneLine(s.End.Status), "time", roundTime(s.End.At)))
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

// text shows a recording in the terminal.
type text struct {
	app        *cli.App
	out        io.Writer
	flushOut   func() error
	printer    *view.Printer
	guide      *fieldGuide
	seenFaults map[string]bool // A fault that repeats is explained only once.
}

func newText(app *cli.App, whole bool) *text {
	t := &text{app: app, guide: newFieldGuide(app.Lang), seenFaults: map[string]bool{}}
	t.out, t.flushOut = buffered(app)
	t.printer = view.NewPrinter(t.out, app.Lang)
	t.printer.Wire = whole
	return t
}

func (t *text) start(path string, header tap.Header) {
	started := header.Started.Local().Format(time.DateTime)
	t.printer.Line(term.Bold, t.app.Text("tap.title", "target", cut(header.Target, valueWidth), "transport", cut(header.Transport, valueWidth), "started", started))
	t.printer.Line(term.Dim, path)
}

func (t *text) entry(e tap.Entry) {
	lines := t.guide.lines(e)
	hasNotes := slices.ContainsFunc(lines, func(line story.Line) bool { return line.Note != "" })
	if e.IsPlainChunk() && !hasNotes && !t.printer.Wire {
		return // There may be thousands, and the last one shows them joined.
	}
	t.printer.Recorded(position(e), e.Frame, heading(e), pairingText(t.app, e), lines)
	for _, finding := range e.Findings {
		if finding.IsProblem() {
			t.printer.Paragraph(t.printer.Paint(term.Red, " ✗ "), term.Red, findingText(t.app, e, finding))
		} else {
			t.printer.Paragraph(t.printer.Paint(term.Cyan, " i "), term.Cyan, findingText(t.app, e, finding))
		}
	}
	for _, result := range e.Broken {
		t.brokenRule(result)
	}
}

// heading returns a few words for a frame: its method, and its HTTP line if it has one.
func heading(e tap.Entry) string {
	words := e.Method
	if e.Protocol == wire.Model && e.Kind == wire.Request {
		words = "" // Its line ends with the method.
	} else if e.Kind != wire.Reply && e.Method != "" {
		words = story.Label(e.Frame) // It adds the name of the tool.
	}
	return cut(words+" "+e.Line, bodyWidth)
}

func (t *text) brokenRule(result check.Result) {
	const maxFaults = 1000
	v := verdict.Word(t.app, "check", result)
	fault := result.ID + " " + cut(rules.PathPattern(result.Path), bodyWidth)
	if t.seenFaults[fault] || len(t.seenFaults) == maxFaults {
		v = verdict.Verdict{Result: check.Result{ID: v.ID, Verdict: v.Verdict}, Title: v.Title}
	} else {
		t.seenFaults[fault] = true
	}
	verdict.Fprint(t.out, t.app, v)
	if v.Link != "" {
		t.printer.Line(term.Dim, "        "+v.Link)
	}
}

func (t *text) gap(cause tap.GapCause) {
	t.printer.Line(term.Plain, "")
	t.printer.Paragraph(" … ", term.Yellow, gapText(t.app, cause))
}

func (t *text) finish(s summary) error {
	t.printer.Line(term.Plain, "")
	for _, line := range summaryText(t.app, s) {
		t.printer.Paragraph("", term.Bold, line)
	}
	return t.flush()
}

func (t *text) flush() error { return t.flushOut() }

// jsonLines shows a recording as one JSON object a line.
type jsonLines struct {
	app      cli.App // with a buffered Out
	flushOut func() error
}

// jsonEntry is a frame as "protocols run --json" prints it, with what we found.
type jsonEntry struct {
	wire.Frame
	Method   string            `json:"method,omitempty"`
	Call     int               `json:"call,omitempty"` // the seq of the request that it answers or cancels
	Took     time.Duration     `json:"took_ns,omitempty"`
	Joined   string            `json:"joined,omitempty"`
	Findings []tap.Finding     `json:"findings,omitempty"`
	Broken   []verdict.Verdict `json:"broken,omitempty"`
}

func newJSONLines(app *cli.App) *jsonLines {
	out, flush := buffered(app)
	return &jsonLines{app: cli.App{Out: out, Lang: app.Lang}, flushOut: flush}
}

// print leaves a failed write for flush to report.
func (j *jsonLines) print(value any) { _ = j.app.JSON(value) }

func (j *jsonLines) start(_ string, header tap.Header) { j.print(header) }
func (j *jsonLines) gap(cause tap.GapCause)            { j.print(tap.Record{Gap: cause}) }
func (j *jsonLines) flush() error                      { return j.flushOut() }

func (j *jsonLines) entry(e tap.Entry) {
	line := jsonEntry{Frame: e.Frame, Method: e.Method, Call: callSeq(e), Took: e.Took(), Joined: e.Joined, Findings: e.Findings}
	for _, result := range e.Broken {
		line.Broken = append(line.Broken, verdict.Word(&j.app, "check", result))
	}
	j.print(line)
}

func (j *jsonLines) finish(s summary) error {
	j.print(map[string]summary{"summary": s})
	return j.flush()
}
