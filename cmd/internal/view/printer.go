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

const margin = "   " // under a step's number

// Printer draws sections the way a teacher fills a whiteboard.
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
func (b *Printer) Open(section story.Section) {
	b.println(b.Paint(term.Bold, section.ID+"  "+section.Title))
	b.println(b.Paint(term.Dim, strings.Repeat("━", b.Width)))
	b.Paragraph("", term.Plain, section.Problem)
	b.Paragraph("", term.Dim, docs.Text(b.lang, "run.revision", "revisions", strings.Join(section.Revisions, ", ")))
}

// Scene draws one scene, step by step.
func (b *Printer) Scene(scene story.Scene) error {
	b.Rule(scene.ID + ": " + scene.Title)
	for i, step := range scene.Steps {
		b.println()
		b.Paragraph(b.Paint(term.Bold, term.Pad(fmt.Sprint(i+1), len(margin))), term.Plain, step.Say)
		shown := slices.ContainsFunc(step.Messages, func(m story.Message) bool { return m.Shown })
		if shown && !b.Wire || step.Exhibits != nil || step.Table != nil {
			b.println()
		}
		if err := b.Traffic(step); err != nil {
			return err
		}
		b.Table(margin, step.Table, true)
	}
	if scene.Outcome != "" {
		b.println()
		b.Paragraph(b.Paint(term.Green, "✓  "), term.Bold, scene.Outcome)
	}
	return nil
}

// Traffic draws the messages and exhibits of one step.
func (b *Printer) Traffic(step story.Step) error {
	for _, message := range step.Messages {
		if !message.Shown && !b.Wire {
			continue
		}
		if message.Kind == wire.Reply && b.Pause != nil && len(message.Lines) > 0 {
			if err := b.Pause(message.From); err != nil {
				return err
			}
		}
		b.message(message)
	}
	if step.Omitted > 0 && !b.Wire {
		b.Paragraph(margin, term.Dim, docs.Text(b.lang, "run.omitted", "count", step.Omitted))
	}
	for _, exhibit := range step.Exhibits {
		b.exhibit(exhibit)
	}
	return nil
}

// Rule draws a heading across the printer, after a blank line.
func (b *Printer) Rule(title string) {
	fill := strings.Repeat("─", max(0, b.Width-term.Width(title)-4))
	b.println("\n" + b.Paint(term.Dim, "── ") + b.Paint(term.Bold, title) + b.Paint(term.Dim, " "+fill))
}

// Paragraph wraps text. lead is empty or as wide as the margin; it starts the
// first line, and the others hang under it.
func (b *Printer) Paragraph(lead string, style term.Style, text string) {
	indent := margin
	if lead == "" {
		indent = ""
	}
	for _, line := range term.Wrap(text, b.Width-len(indent)) {
		b.println(lead + b.Paint(style, line))
		lead = indent
	}
}

// Table lines up rows in columns, and wraps the last. A first row of headings is dimmed.
func (b *Printer) Table(indent string, rows [][]string, headed bool) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], term.Width(term.Safe(cell))+2)
		}
	}
	for n, row := range rows {
		style, lead := term.Plain, indent
		if headed && n == 0 {
			style = term.Dim
		}
		for i, cell := range row[:len(row)-1] {
			lead += term.Pad(term.Safe(cell), widths[i])
		}
		for _, line := range term.Wrap(row[len(row)-1], max(20, b.Width-term.Width(lead))) {
			b.println(b.Paint(style, lead+line))
			lead = term.Pad("", term.Width(lead))
		}
	}
}

func (b *Printer) println(parts ...string) {
	fmt.Fprintln(b.out, strings.TrimRight(strings.Join(parts, ""), " "))
}
