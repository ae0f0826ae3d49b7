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

// page writes the end of a recording as one web page.
type page struct {
	app     *cli.App
	path    string
	title   string
	entries []pageEntry
	leftOut int    // earlier frames that did not fit
	gapNote string // for the next frame
}

type pageEntry struct {
	tap.Entry
	gapNote string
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
	if e.Has(tap.Unanswered) { // Mark the request where it is, if it is on the page.
		i := slices.IndexFunc(p.entries, func(old pageEntry) bool { return old.Seq == e.Seq })
		if i >= 0 {
			p.entries[i].Findings = append(p.entries[i].Findings, e.Findings...)
			p.entries[i].Joined = e.Joined
			return
		}
	}
	e.Data = strings.Clone(e.Data[:min(len(e.Data), maxPageBody)])
	if len(e.Body) > maxPageBody {
		e.Body = strings.Clone(e.Body[:maxPageBody])
		e.Findings = append(e.Findings, tap.Truncated)
	}
	if len(p.entries) == maxPageFrames {
		p.entries = p.entries[1:]
		p.leftOut++
	}
	p.entries = append(p.entries, pageEntry{Entry: e, gapNote: p.gapNote})
	p.gapNote = ""
}

func (p *page) finish(s summary) error {
	guide := newFieldGuide(p.app.Lang)
	var frames []site.NotedFrame
	for _, e := range p.entries {
		frames = append(frames, p.notedFrame(e, guide))
	}
	if len(frames) > 0 {
		last := &frames[len(frames)-1]
		last.Note = joinLines(append([]string{last.Note, p.gapNote}, summaryText(p.app, s)...))
	}
	if p.leftOut > 0 {
		note := p.app.Text("tap.page_full", "count", p.leftOut)
		frames[0].Note = joinLines([]string{note, frames[0].Note})
		p.app.Notef("%s", note)
	}

	var html bytes.Buffer
	if err := site.WriteTraffic(&html, p.app.Lang, p.title, frames); err != nil {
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
	frame := site.NotedFrame{Frame: e.Frame}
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
