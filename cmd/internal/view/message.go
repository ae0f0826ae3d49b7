package view

import (
	"strings"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
)

// noteWidth is the room for notes, on the right side of the screen.
const noteWidth = 36

// nesting is what a call is indented by, for each call that it is made inside.
const nesting = "┆   "

// message draws an arrow and, under it, the fields that matter with their notes.
func (p *Printer) message(m story.Message) {
	if p.Wire {
		p.println()
		writeFrame(p.out, p.Screen, strings.Repeat(nesting, m.Depth), m.Frame)
		p.notesAlone(m.Lines)
		return
	}
	indent := margin + strings.Repeat(nesting, m.Depth)
	room := p.Width - term.Width(indent+arrow(m.Frame)) - 2
	p.println(p.Paint(term.Dim, indent), p.Paint(colours[m.Protocol], arrow(m.Frame)), "  ",
		p.Paint(term.Bold, term.Truncate(m.Heading(), room)))
	p.excerpt(indent, colours[m.Protocol], m.Lines)
}

// Recorded draws one frame of a recording. Its first line has lead, the arrow,
// heading and remark, and lines go under that.
func (p *Printer) Recorded(lead string, frame wire.Frame, heading, remark string, lines []story.Line) {
	p.println()
	p.println(p.Paint(term.Dim, lead), "  ", p.Paint(colours[frame.Protocol], term.OneLine(arrow(frame))), "  ",
		p.Paint(term.Bold, heading), "  ", p.Paint(term.Dim, remark))
	if p.Wire {
		writeContent(p.out, p.Screen, frame)
		p.notesAlone(lines)
		return
	}
	p.excerpt(margin, colours[frame.Protocol], lines)
}

// notesAlone lists the notes of a frame that was shown whole.
func (p *Printer) notesAlone(lines []story.Line) {
	for _, line := range lines {
		if line.Note != "" {
			p.Paragraph(margin, term.Yellow, "← "+line.Field+": "+line.Note)
		}
	}
}

func (p *Printer) exhibit(e story.Exhibit) {
	p.println(margin, p.Paint(term.Cyan, e.Title))
	p.excerpt(margin, term.Cyan, e.Lines)
}

// excerpt draws lines behind a coloured bar. A note goes beside its line if there
// is room, and under it if not.
func (p *Printer) excerpt(indent string, colour term.Style, lines []story.Line) {
	bar := p.Paint(term.Dim, indent) + p.Paint(colour, "│ ")
	room := p.Width - term.Width(indent) - 2
	noteColumn := room - noteWidth
	for _, line := range lines {
		rows := wrapIndented(line.Text, room)
		last := rows[len(rows)-1]
		for _, row := range rows[:len(rows)-1] {
			p.println(bar, row)
		}
		switch {
		case line.Note == "":
			p.println(bar, last)
		case last != "" && term.Width(last) < noteColumn:
			p.note(bar, term.Pad(last, noteColumn), "← ", line.Note, room)
		default:
			if last != "" {
				p.println(bar, last)
			}
			lineIndent := len(line.Text) - len(strings.TrimLeft(line.Text, " "))
			p.note(bar, term.Pad("", lineIndent+1), "↑ ", line.Note, room)
		}
	}
}

// note wraps a note to the right of left, and starts it with pointer.
func (p *Printer) note(bar, left, pointer, note string, room int) {
	column := term.Width(left)
	for _, row := range term.Wrap(note, room-column-2) {
		p.println(bar, left, p.Paint(term.Yellow, pointer+row))
		left = term.Pad("", column)
		pointer = "  "
	}
}

// wrapIndented wraps a line of a message, and indents the rows after the first.
func wrapIndented(text string, width int) []string {
	text = term.Safe(text)
	if term.Width(text) <= width {
		return []string{text}
	}
	rows := term.Wrap(text, width-4)
	for i := 1; i < len(rows); i++ {
		rows[i] = "    " + rows[i]
	}
	return rows
}
