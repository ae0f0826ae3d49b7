package view

import (
	"strings"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
)

// noteWidth is the room for notes, down the right side of the printer.
const noteWidth = 36

// message draws an arrow and, under it, the fields that matter with their notes.
// A call made inside another call is indented behind a dotted line.
func (b *Printer) message(m story.Message) {
	if b.Wire {
		b.println()
		frame(b.out, b.Screen, strings.Repeat("┆   ", m.Depth), m.Frame)
		for _, line := range m.Lines {
			if line.Note != "" {
				b.Paragraph(margin, term.Yellow, "← "+line.Field+": "+line.Note)
			}
		}
		return
	}
	indent := margin + strings.Repeat("┆   ", m.Depth)
	room := b.Width - term.Width(indent+arrow(m.Frame)) - 2
	b.println(b.Paint(term.Dim, indent), b.Paint(colours[m.Protocol], arrow(m.Frame)), "  ",
		b.Paint(term.Bold, term.Truncate(m.Heading(), room)))
	b.excerpt(indent, colours[m.Protocol], m.Lines)
}

func (b *Printer) exhibit(e story.Exhibit) {
	b.println(margin, b.Paint(term.Cyan, e.Title))
	b.excerpt(margin, term.Cyan, e.Lines)
}

func (b *Printer) excerpt(indent string, colour term.Style, lines []story.Line) {
	gutter := b.Paint(term.Dim, indent) + b.Paint(colour, "│ ")
	room := b.Width - term.Width(indent) - 2
	beside := room - noteWidth
	for _, line := range lines {
		texts := hang(line.Text, room)
		text := texts[len(texts)-1]
		for _, text := range texts[:len(texts)-1] {
			b.println(gutter, text)
		}
		if line.Note == "" || term.Width(text) >= beside {
			b.println(gutter, text)
			text = ""
		}
		if line.Note == "" {
			continue
		}
		column, mark := beside, "← "
		if text == "" { // With no room beside the field, the note goes under it.
			column, mark = len(line.Text)-len(strings.TrimLeft(line.Text, " "))+1, "↑ "
		}
		for _, note := range term.Wrap(line.Note, room-column-2) {
			b.println(gutter, term.Pad(text, column), b.Paint(term.Yellow, mark+note))
			text, mark = "", "  "
		}
	}
}

// hang wraps a line of a message, and indents what runs over.
func hang(text string, width int) []string {
	if text = term.Safe(text); term.Width(text) <= width {
		return []string{text}
	}
	lines := term.Wrap(text, width-4)
	for i := range lines[1:] {
		lines[i+1] = "    " + lines[i+1]
	}
	return lines
}
