package tapcmd

import (
	"io"
	"slices"
	"strings"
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

// text shows a recording in the terminal.
type text struct {
	app        *cli.App
	out        io.Writer
	flushOut   func() error
	printer    *view.Printer
	guide      *fieldGuide
	onlyFailed bool
	seenFaults map[string]bool // A fault that repeats is explained only once.
}

func newText(o *showOptions) *text {
	t := &text{app: o.app, guide: newFieldGuide(o.app.Lang), onlyFailed: o.failed, seenFaults: map[string]bool{}}
	t.out, t.flushOut = buffered(o.app)
	t.printer = view.NewPrinter(t.out, o.app.Lang)
	t.printer.Wire = o.wire
	return t
}

func (t *text) start(path string, header tap.Header) {
	t.printer.Line(term.Plain, "")
	started := header.Started.Local().Format(time.DateTime)
	t.printer.Line(term.Bold, t.app.Text("tap.title", "target", cut(header.Target, valueWidth), "transport", cut(header.Transport, valueWidth), "started", started))
	t.printer.Line(term.Dim, path)
}

func (t *text) entry(e tap.Entry) {
	var lines []story.Line
	if t.onlyFailed {
		lines = t.guide.failureLines(e)
	} else {
		lines = t.guide.lines(e)
	}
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
		t.brokenRule(e.Tool, result)
	}
	t.stderr(e.Stderr)
}

// stderr does not wrap a line, because a traceback's marks point at the line above.
func (t *text) stderr(logged string) {
	if logged == "" {
		return
	}
	t.printer.Line(term.Bold, "   "+t.app.Text("tap.stderr"))
	for line := range strings.Lines(logged) {
		t.printer.Line(term.Yellow, "   ┆ "+strings.TrimRight(line, " \r\n"))
	}
}

// heading returns a few words for a frame: its method, and its HTTP line if it has one.
func heading(e tap.Entry) string {
	words := e.Method
	if e.Protocol == wire.Model && e.Kind == wire.Request {
		words = "" // Its line ends with the method.
	} else if e.Kind != wire.Reply && e.Method != "" {
		words = story.Label(e.Frame) // It adds the name of the tool or prompt.
	}
	return cut(words+" "+e.Line, bodyWidth)
}

func (t *text) brokenRule(tool string, result check.Result) {
	const maxFaults = 1000
	v := verdict.Word(t.app, "check", result)
	fault := result.ID + " " + cut(tool+" "+rules.PathPattern(result.Path), bodyWidth)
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
	t.stderr(s.Stderr)
	for _, line := range summaryText(t.app, s) {
		t.printer.Paragraph("", term.Bold, line)
	}
	return t.flush()
}

func (t *text) flush() error { return t.flushOut() }
