package view

import (
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
)

const widestLane = 30

// Diagram draws a scene as a sequence diagram, one row a message.
func (b *Board) Diagram(scene story.Scene) {
	messages, actors := scene.Arrows()
	if len(actors) < 2 {
		return
	}
	// A lane is the distance between two lifelines.
	last := actors[len(actors)-1]
	lane := min(widestLane, (b.Width-len(margin)-term.Width(last))/(len(actors)-1))
	names := ""
	for _, actor := range actors[:len(actors)-1] {
		names += term.Pad(term.Truncate(actor, lane-1), lane)
	}
	b.println()
	b.println(margin, b.Paint(term.Bold, names+last))

	idle := "│" + strings.Repeat(" ", lane-1)
	for _, m := range messages {
		from, to := slices.Index(actors, m.From), slices.Index(actors, m.To)
		left, right := min(from, to), max(from, to)
		b.println(margin, b.Paint(term.Dim, strings.Repeat(idle, left)+"│"),
			b.Paint(colours[m.Protocol], shaft(m, (right-left)*lane-1, from < to)),
			b.Paint(term.Dim, strings.Repeat(idle, len(actors)-1-right)+"│"))
	}
}

// shaft returns an arrow of this width with the message's label in it. A reply's is dashed.
func shaft(m story.Message, width int, rightward bool) string {
	stroke := "─"
	if m.Kind == wire.Reply {
		stroke = "╌"
	}
	text := " " + term.Truncate(strings.Join(strings.Fields(term.Safe(m.Label)), " "), width-4) + " "
	spare := max(0, width-1-term.Width(text))
	near, far := strings.Repeat(stroke, spare/2), strings.Repeat(stroke, spare-spare/2)
	if rightward {
		return far + text + near + "▶"
	}
	return "◀" + near + text + far
}
