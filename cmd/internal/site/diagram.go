package site

import (
	"fmt"
	"slices"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
)

// Heights in a sequence diagram are in pixels. Horizontal positions are
// percentages, so that the diagram fits any width.
const (
	rowHeight    = 34
	arrowOffset  = 24 // from the top of a row to its arrow
	lineCapacity = 42 // how many characters fit across the narrowest diagram
	maxNameWidth = 12 // characters in a program's name
	maxIndent    = 3  // deeper calls are indented no further
)

// diagram is a sequence diagram: a vertical line for each program, and an arrow for each frame.
type diagram struct {
	Height      int
	Actors      []actor
	Arrows      []arrow
	Activations []activation
}

type actor struct {
	Name, X string
}

type arrow struct {
	frameCard
	ShortLabel       string
	Y                int
	FromX, ToX, MidX string
	Leftward         bool
	Indent           int // of the protocol's name, in pixels, to show how deeply the call is nested
}

// activation is a bar on a program's line, from a request to its last reply.
// The calls that the program makes in the meantime start from the bar.
type activation struct {
	Protocol  wire.Protocol
	X         string
	Y, Height int
}

func newDiagram(cards []frameCard) diagram {
	var names []string
	for _, card := range cards {
		callerFirst := []string{card.From, card.To}
		if card.Kind == wire.Reply {
			slices.Reverse(callerFirst)
		}
		for _, name := range callerFirst {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	d := diagram{Height: len(cards)*rowHeight + rowHeight/3}
	for i, name := range names {
		d.Actors = append(d.Actors, actor{Name: term.Truncate(name, maxNameWidth), X: position(float64(i), len(names))})
	}

	lastReplyY := map[int]int{} // by the request's Seq
	for i, card := range cards {
		from := slices.Index(names, card.From)
		to := slices.Index(names, card.To)
		// A label may be a little longer than its arrow.
		lanes := max(from-to, to-from) + 1
		room := min(lineCapacity*3/4, lineCapacity*lanes/len(names)+2)
		d.Arrows = append(d.Arrows, arrow{
			frameCard:  card,
			ShortLabel: term.Truncate(term.OneLine(card.Label), room),
			Y:          i * rowHeight,
			FromX:      d.Actors[from].X,
			ToX:        d.Actors[to].X,
			MidX:       position(float64(from+to)/2, len(names)),
			Leftward:   to < from,
			Indent:     6 * min(card.Depth, maxIndent),
		})
		if card.Kind == wire.Reply {
			lastReplyY[card.ReplyTo] = i * rowHeight
		}
	}
	for _, a := range d.Arrows {
		endY, answered := lastReplyY[a.Seq]
		if answered && endY > a.Y {
			d.Activations = append(d.Activations, activation{Protocol: a.Protocol, X: a.ToX, Y: a.Y + arrowOffset, Height: endY - a.Y})
		}
	}
	return d
}

// position returns how far across the diagram a program's line is. The first
// program has index 0, and 0.5 is halfway to the second.
func position(index float64, programs int) string {
	margin := min(13, 50/float64(programs)) // room for the names of the outer programs
	spacing := (100 - 2*margin) / float64(max(1, programs-1))
	return fmt.Sprintf("%.1f%%", margin+spacing*index)
}

// Crowded reports whether the diagram has so many programs that it needs more width.
func (d diagram) Crowded() bool { return len(d.Actors) > 4 }
