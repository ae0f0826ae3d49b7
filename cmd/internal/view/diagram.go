package view

import (
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
)

// Diagram draws a scene as a sequence diagram: a vertical line for each program,
// and a row for each message.
func (p *Printer) Diagram(scene story.Scene) {
	messages, actors := scene.Arrows()
	if len(actors) < 2 {
		return
	}
	lastActor := actors[len(actors)-1]
	gaps := gapWidths(messages, actors, p.Width-len(margin)-term.Width(lastActor))

	// verticals draws the lines on both sides of gaps that no arrow crosses.
	verticals := func(gaps []int) string {
		var text strings.Builder
		for _, gap := range gaps {
			text.WriteString(term.Pad("│", gap))
		}
		return p.Paint(term.Dim, text.String()+"│")
	}

	var names strings.Builder
	for i, gap := range gaps {
		names.WriteString(term.Pad(actors[i], gap))
	}
	p.println()
	p.println(margin, p.Paint(term.Bold, names.String()+lastActor))
	for _, message := range messages {
		left, right := arrowEnds(message, actors)
		arrow := labelledArrow(message, sum(gaps[left:right])-1, message.From == actors[left])
		p.println(margin, verticals(gaps[:left]), p.Paint(colours[message.Protocol], arrow), verticals(gaps[right:]))
	}
}

// gapWidths returns the distance from each program's line to the next one. Each gap
// is made wide enough for its labels. Then the widest are narrowed until all fit in room.
func gapWidths(messages []story.Message, actors []string, room int) []int {
	const (
		namePadding  = 6
		labelPadding = 8
		maxLabel     = 30
	)
	gaps := make([]int, len(actors)-1)
	for i := range gaps {
		gaps[i] = term.Width(actors[i]) + namePadding
	}
	for _, message := range messages {
		left, right := arrowEnds(message, actors)
		if right == left+1 {
			gaps[left] = max(gaps[left], min(term.Width(message.Label), maxLabel)+labelPadding)
		}
	}
	for sum(gaps) > room {
		widest := slices.Index(gaps, slices.Max(gaps))
		gaps[widest]--
	}
	return gaps
}

// arrowEnds returns the positions in actors of a message's two programs.
func arrowEnds(message story.Message, actors []string) (left, right int) {
	from := slices.Index(actors, message.From)
	to := slices.Index(actors, message.To)
	return min(from, to), max(from, to)
}

// labelledArrow returns an arrow of this width with the message's label in the
// middle. A reply's arrow is dashed.
func labelledArrow(message story.Message, width int, pointsRight bool) string {
	stroke := "─"
	if message.Kind == wire.Reply {
		stroke = "╌"
	}
	label := " " + term.Truncate(term.OneLine(message.Label), width-3) + " "
	spare := max(0, width-1-term.Width(label))
	head := strings.Repeat(stroke, spare/2)
	tail := strings.Repeat(stroke, spare-spare/2)
	if pointsRight {
		return tail + label + head + "▶"
	}
	return "◀" + head + label + tail
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}
