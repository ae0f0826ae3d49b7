package tapcmd

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/site"
	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/tap"
	"example.com/protocols/mcp/safefile"
)

// Limits that keep a page small enough to attach to a bug report.
const (
	maxPageFrames = 500
	maxPageBody   = 32 << 10
)

// page writes a recording as one web page. If there is no room for all of it, the page
// keeps what went wrong, and then the latest frames.
type page struct {
	app     *cli.App
	path    string
	title   string
	entries []pageEntry // in the order of the recording
	isFull  bool        // some frames were left out
	gapNote string      // for the next frame
}

type pageEntry struct {
	tap.Entry
	gapNote  string
	isNeeded bool // it shows a problem, or is the request of a frame that does
}

func newPage(app *cli.App, path string) *page { return &page{app: app, path: path} }

func (p *page) start(_ string, header tap.Header) {
	started := header.Started.UTC().Format(time.DateTime + " MST")
	p.title = p.app.Text("tap.title", "target", header.Target, "transport", header.Transport, "started", started)
}

func (p *page) gap(cause tap.GapCause) { p.gapNote = gapText(p.app, cause) }
func (p *page) flush() error           { return nil }

func (p *page) entry(e tap.Entry) {
	if e.IsPlainChunk() { // One stream could fill the page.
		return
	}
	if e.HasProblem() && e.Call != nil {
		p.add(e.Call.Entry(), true)
	}
	p.add(e, e.HasProblem())
}

func (p *page) add(e tap.Entry, isNeeded bool) {
	i, isOnPage := slices.BinarySearchFunc(p.entries, e.Seq, func(old pageEntry, seq int) int { return old.Seq - seq })
	if isOnPage { // A request comes again, once we know what became of it.
		old := &p.entries[i]
		old.isNeeded = old.isNeeded || isNeeded
		if e.Has(tap.Unanswered) {
			old.Findings = append(old.Findings, e.Findings...)
			old.Joined = e.Joined
			old.Stderr = e.Stderr
		}
		return
	}
	e.Data = strings.Clone(e.Data[:min(len(e.Data), maxPageBody)])
	e.Reason = strings.Clone(cut(e.Reason, reasonWidth))
	if len(e.Body) > maxPageBody {
		e.Body = strings.Clone(e.Body[:maxPageBody])
		e.Findings = append(e.Findings, tap.Truncated)
	}
	p.entries = slices.Insert(p.entries, i, pageEntry{Entry: e, gapNote: p.gapNote, isNeeded: isNeeded})
	p.gapNote = ""
	if len(p.entries) > maxPageFrames {
		oldest := max(0, slices.IndexFunc(p.entries, func(old pageEntry) bool { return !old.isNeeded }))
		p.entries = slices.Delete(p.entries, oldest, oldest+1)
		p.isFull = true
	}
}

func (p *page) finish(s summary) error {
	traffic := site.Traffic{Title: p.title, Stderr: s.Stderr}
	guide := newFieldGuide(p.app.Lang)
	for _, e := range p.entries {
		traffic.Frames = append(traffic.Frames, p.notedFrame(e, guide))
	}
	lines := append(summaryText(p.app, s), p.gapNote)
	if p.isFull {
		note := p.app.Text("tap.page_full", "count", maxPageFrames)
		lines = append(lines, note)
		p.app.Notef("%s", note)
	}
	traffic.Summary = joinLines(lines)

	var html bytes.Buffer
	if err := site.WriteTraffic(&html, p.app.Lang, traffic); err != nil {
		return err
	}
	if err := safefile.Write(p.path, html.Bytes(), 0o600); err != nil {
		return err
	}
	p.app.Printf("%s\n", p.path)
	p.app.Say("tap.page_written")
	return nil
}

func (p *page) notedFrame(e pageEntry, guide *fieldGuide) site.NotedFrame {
	frame := site.NotedFrame{Frame: e.Frame, Stderr: e.Stderr, Problem: e.gapNote}
	if e.HasProblem() {
		frame.Problem = nameOf(e.Entry) + " → " + cut(problemText(p.app, e.Entry), bodyWidth)
	}
	notes := []string{e.gapNote}
	for _, finding := range e.Findings {
		notes = append(notes, findingText(p.app, e.Entry, finding))
	}
	if e.gapNote != "" || len(e.Broken) > 0 {
		frame.Mark = site.Warning
	}
	if slices.ContainsFunc(e.Findings, tap.Finding.IsProblem) {
		frame.Mark = site.Failure
	}
	for _, result := range e.Broken {
		notes = append(notes, p.brokenRuleLines(result)...)
		if result.Verdict == check.Fail {
			frame.Mark = site.Failure
		}
	}
	notes = append(notes, position(e.Entry)+"  "+pairingText(p.app, e.Entry))
	for _, line := range guide.lines(e.Entry) {
		if line.Note != "" {
			notes = append(notes, line.Field+": "+line.Note)
		}
	}
	frame.Note = joinLines(notes)
	return frame
}

func (p *page) brokenRuleLines(result check.Result) []string {
	v := verdict.Word(p.app, "check", result)
	labelled := func(label, text string) string {
		if text == "" {
			return ""
		}
		return p.app.Text("check.label."+label) + ": " + text
	}
	return []string{
		v.ID + ": " + v.Title,
		labelled("path", v.Path),
		labelled("got", cut(v.Got, bodyWidth)),
		labelled("want", v.Want),
		labelled("why", v.Why),
		labelled("spec", v.Spec),
		v.Link,
	}
}

// joinLines joins those lines that are not empty.
func joinLines(lines []string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
