package site

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/scenario"
	"example.com/protocols/layers/wire"
)

// The sequence diagram's measures. Heights are in pixels; widths follow the page.
const (
	headHeight = 44
	rowHeight  = 34
	labelRoom  = 44 // characters across the whole diagram
)

// scene is what the scene template needs.
type scene struct {
	story.Scene
	Anchor, Section, Lang, Root string
	Question                    string // "" if the scene takes none
	Live                        bool
	MaxQuestion                 int
	Failure                     string

	Height int
	Actors []actor
	Arrows []arrow
	Cards  [][]card // by step
}

type actor struct{ Name, X string }

type arrow struct {
	card
	Label          string
	Y              int
	X1, X2, Middle string
	Leftward       bool
}

// card is a frame as the page shows it.
type card struct {
	story.Message
	Anchor string
}

func (d *drawer) frame(args []string) (template.HTML, error) {
	message, err := page.Frame(d.docs, d.lang, args)
	if err != nil {
		return "", err
	}
	return d.draw(d.lang, "frame", card{message, d.id("frame")})
}

func (d *drawer) recordedScene(args []string) (template.HTML, error) {
	told, err := page.Scene(d.docs, d.lang, args)
	if err != nil {
		return "", err
	}
	section, _ := scenario.Find(args[0])
	played, _ := section.Find(args[1])
	return d.scene(scene{Scene: told, Section: section.ID, Question: played.Question})
}

// scene draws a scene: its sequence diagram, and a card for each arrow.
func (d *drawer) scene(s scene) (template.HTML, error) {
	s.Anchor, s.Lang, s.Root = d.id("scene-"+s.ID), d.lang, root(d.name)
	s.Live, s.MaxQuestion = d.live, maxQuestion
	cardOf := func(m story.Message) card { return card{m, fmt.Sprint(s.Anchor, "-frame-", m.Seq)} }
	for _, step := range s.Steps {
		var cards []card
		for _, message := range step.Messages {
			if message.Shown {
				cards = append(cards, cardOf(message))
			}
		}
		s.Cards = append(s.Cards, cards)
	}

	messages, actors := s.Scene.Arrows()
	x := func(lane float64) string { // The outer lifelines leave room for their names.
		edge := min(14, 50/float64(len(actors)))
		return fmt.Sprintf("%.1f%%", edge+(100-2*edge)*lane/float64(max(1, len(actors)-1)))
	}
	for i, name := range actors {
		s.Actors = append(s.Actors, actor{name, x(float64(i))})
	}
	for i, m := range messages {
		from, to := slices.Index(actors, m.From), slices.Index(actors, m.To)
		// A label may overhang a short arrow, but not by much.
		room := min(labelRoom*3/4, labelRoom*(max(from-to, to-from)+1)/len(actors)+2)
		s.Arrows = append(s.Arrows, arrow{
			card: cardOf(m), Label: term.Truncate(m.Label, room), Y: headHeight + i*rowHeight,
			X1: x(float64(from)), X2: x(float64(to)), Middle: x(float64(from+to) / 2), Leftward: to < from,
		})
	}
	s.Height = headHeight + len(messages)*rowHeight + rowHeight/3
	return d.draw(d.lang, "scene", s)
}

// Route keeps the caller on the left, so that a reply points back at it.
func (c card) Route() string {
	if c.Kind == wire.Reply {
		return c.To + " ← " + c.From
	}
	return c.From + " → " + c.To
}

// Head returns the frame's HTTP line and headers, if it has any.
func (c card) Head() string {
	lines := []string{c.Line}
	for _, name := range slices.Sorted(maps.Keys(c.Header)) {
		for _, value := range c.Header[name] {
			lines = append(lines, name+": "+value)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// Indented returns the frame's body, with white space added if it is JSON.
func (c card) Indented() string {
	var out bytes.Buffer
	if json.Indent(&out, []byte(c.Body), "", "  ") != nil {
		return strings.TrimSpace(c.Body)
	}
	return strings.TrimSpace(out.String())
}
