package view

import (
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
)

// Diagram draws a scene as a sequence diagram, one row a message.
func (b *Printer) Diagram(scene story.Scene) {
	messages, actors := scene.Arrows()
	if len(actors) < 2 {
		return
	}
	span := func(m story.Message) (left, right int) {
		from, to := slices.Index(actors, m.From), slices.Index(actors, m.To)
		return min(from, to), max(from, to)
	}

	// A lane runs from one lifeline to the next. Each is as wide as its longest
	// label, and then the widest give way until all fit.
	last := actors[len(actors)-1]
	lanes := make([]int, len(actors)-1)
	for i := range lanes {
		lanes[i] = term.Width(actors[i]) + 6
	}
	for _, m := range messages {
		if left, right := span(m); right == left+1 {
			lanes[left] = max(lanes[left], min(term.Width(m.Label), 30)+8)
		}
	}
	for sum(lanes) > b.Width-len(margin)-term.Width(last) {
		lanes[slices.Index(lanes, slices.Max(lanes))]--
	}
	idle := func(lanes []int) (text string) {
		for _, lane := range lanes {
			text += term.Pad("│", lane)
		}
		return b.Paint(term.Dim, text+"│")
	}

	var names strings.Builder
	for i, lane := range lanes {
		names.WriteString(term.Pad(actors[i], lane))
	}
	b.println()
	b.println(margin, b.Paint(term.Bold, names.String()+last))
	for _, m := range messages {
		left, right := span(m)
		arrow := shaft(m, sum(lanes[left:right])-1, m.From == actors[left])
		b.println(margin, idle(lanes[:left]), b.Paint(colours[m.Protocol], arrow), idle(lanes[right:]))
	}
}

// shaft returns an arrow of this width with the message's label in it. A reply's is dashed.
func shaft(m story.Message, width int, rightward bool) string {
	stroke := "─"
	if m.Kind == wire.Reply {
		stroke = "╌"
	}
	text := " " + term.Truncate(term.OneLine(m.Label), width-3) + " "
	spare := max(0, width-1-term.Width(text))
	near, far := strings.Repeat(stroke, spare/2), strings.Repeat(stroke, spare-spare/2)
	if rightward {
		return far + text + near + "▶"
	}
	return "◀" + near + text + far
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}
