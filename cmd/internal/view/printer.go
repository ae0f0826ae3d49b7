// Package view draws recorded traffic in a terminal: a narrated scene or a
// recording of the tap, with [Printer], or bare frames as they pass, with [Traffic].
//
// Read printer.go first, then message.go and diagram.go.
package view

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
	"example.com/protocols/layers/wire"
)

const margin = "   " // as wide as a step's number

// Printer draws sections, scenes and frames.
type Printer struct {
	// Wire shows every frame whole.
	Wire bool
	// Pause, if set, is called before each reply, with the name of who will give it.
	Pause func(who string) error

	out  io.Writer
	lang string
	term.Screen
}

// NewPrinter returns a printer that writes to out, in lang.
func NewPrinter(out io.Writer, lang string) *Printer {
	return &Printer{out: out, lang: lang, Screen: term.ScreenOf(out)}
}

// Open starts a section with its problem and its protocol revisions.
func (p *Printer) Open(section story.Section) {
	p.println(p.Paint(term.Bold, section.ID+"  "+section.Title))
	p.println(p.Paint(term.Dim, strings.Repeat("━", p.Width)))
	p.Paragraph("", term.Plain, section.Problem)
	p.Paragraph("", term.Dim, docs.Text(p.lang, "run.revision", "revisions", strings.Join(section.Revisions, ", ")))
}

// Scene draws one scene, step by step.
func (p *Printer) Scene(scene story.Scene) error {
	p.Rule(scene.ID + ": " + scene.Title)
	for i, step := range scene.Steps {
		p.println()
		p.Paragraph(p.Paint(term.Bold, term.Pad(fmt.Sprint(i+1), len(margin))), term.Plain, step.Say)
		shown := slices.ContainsFunc(step.Messages, func(m story.Message) bool { return m.Shown })
		hasExcerpts := shown && !p.Wire
		if hasExcerpts || step.Exhibits != nil || step.Table != nil {
			p.println()
		}
		if err := p.Traffic(step); err != nil {
			return err
		}
		p.Table(margin, step.Table, true)
	}
	if scene.Outcome != "" {
		p.println()
		p.Paragraph(p.Paint(term.Green, "✓  "), term.Bold, scene.Outcome)
	}
	return nil
}

// Traffic draws the messages and exhibits of one step.
func (p *Printer) Traffic(step story.Step) error {
	for _, message := range step.Messages {
		if !message.Shown && !p.Wire {
			continue
		}
		if message.Kind == wire.Reply && p.Pause != nil && len(message.Lines) > 0 {
			if err := p.Pause(message.From); err != nil {
				return err
			}
		}
		p.message(message)
	}
	if step.Omitted > 0 && !p.Wire {
		p.Paragraph(margin, term.Dim, docs.Text(p.lang, "run.omitted", "count", step.Omitted))
	}
	for _, exhibit := range step.Exhibits {
		p.exhibit(exhibit)
	}
	return nil
}

// Rule draws a heading across the screen, after a blank line.
func (p *Printer) Rule(title string) {
	fill := strings.Repeat("─", max(0, p.Width-term.Width(title)-4))
	p.println("\n" + p.Paint(term.Dim, "── ") + p.Paint(term.Bold, title) + p.Paint(term.Dim, " "+fill))
}

// Line writes text as it is, without wrapping it.
func (p *Printer) Line(style term.Style, text string) { p.println(p.Paint(style, text)) }

// Paragraph wraps text. lead is empty or as wide as the margin; it starts the
// first line, and the other lines are indented to match.
func (p *Printer) Paragraph(lead string, style term.Style, text string) {
	indent := margin
	if lead == "" {
		indent = ""
	}
	for _, line := range term.Wrap(text, p.Width-len(indent)) {
		p.println(lead + p.Paint(style, line))
		lead = indent
	}
}

// Table lines up rows in columns, and wraps the last. A first row of headings is dimmed.
func (p *Printer) Table(indent string, rows [][]string, headed bool) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], term.Width(term.Safe(cell))+2)
		}
	}
	for n, row := range rows {
		style := term.Plain
		lead := indent
		if headed && n == 0 {
			style = term.Dim
		}
		for i, cell := range row[:len(row)-1] {
			lead += term.Pad(term.Safe(cell), widths[i])
		}
		for _, line := range term.Wrap(row[len(row)-1], max(20, p.Width-term.Width(lead))) {
			p.println(p.Paint(style, lead+line))
			lead = term.Pad("", term.Width(lead))
		}
	}
}

func (p *Printer) println(parts ...string) {
	fmt.Fprintln(p.out, strings.TrimRight(strings.Join(parts, ""), " "))
}
