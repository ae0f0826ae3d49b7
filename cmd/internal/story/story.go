// Package story joins a scene's transcript with its narration in one language.
//
// The result says what to show and in what words, but not how: the terminal,
// the lessons and the web pages all draw it. Start with [Section.Tell].
package story

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/protocols/layers/scenario"
	"example.com/protocols/layers/wire"
)

// maxShown keeps a step readable when a question takes a thousand calls.
const maxShown = 16

// Section is a section of the course with its words.
type Section struct {
	scenario.Section
	Title, Problem, Remember string

	script script
}

// Scene is one played scene, narrated.
type Scene struct {
	ID, Title string
	Steps     []Step
	Outcome   string // empty if the scene failed

	// Stale lists narration that found no step, frame or field to explain.
	Stale []string
}

// Step is a few words, and what happened next.
type Step struct {
	Say      string
	Exhibits []Exhibit
	Messages []Message
	Omitted  int        // messages left out only because there were so many
	Table    [][]string // the first row heads the columns
}

// Message is a frame with the part that matters picked out.
type Message struct {
	wire.Frame
	Lines []Line
	Label string // a few words for its arrow
	Depth int    // how many calls it is nested in
	Shown bool   // false if the narration passes over it
}

// Exhibit is something that a program computed and did not send.
type Exhibit struct {
	Title string
	Lines []Line
}

// Open returns section with its words in lang.
func Open(lang string, section scenario.Section) Section {
	s := load(lang, section.ID)
	return Section{Section: section, Title: s.Title, Problem: s.Problem, Remember: s.Remember, script: s}
}

// SceneTitle returns the title of one of the section's scenes.
func (s Section) SceneTitle(id string) string { return s.script.Scenes[id].Title }

// Tell narrates a transcript of one of the section's scenes.
func (s Section) Tell(transcript *scenario.Transcript) Scene {
	script := s.script.Scenes[transcript.Scene]
	var pairs []string
	for name, value := range transcript.Values {
		if name == "question" && !transcript.Asked {
			value += script.Gloss
		}
		pairs = append(pairs, "{"+name+"}", shorten(value))
	}
	fill := strings.NewReplacer(pairs...).Replace

	scene := Scene{ID: transcript.Scene, Title: script.Title}
	if transcript.Done {
		scene.Outcome = fill(script.Outcome)
	}
	unused := maps.Clone(script.Steps)
	depths := map[int]int{0: -1}
	for _, played := range transcript.Steps {
		words := script.Steps[played.ID]
		delete(unused, played.ID)
		step := Step{Say: fill(words.Say)}
		if played.Rows != nil {
			step.Table = append([][]string{words.Columns}, played.Rows...)
		}
		notes := newNotebook(words.Notes)
		for _, exhibit := range played.Exhibits {
			step.Exhibits = append(step.Exhibits, Exhibit{cmp.Or(words.Titles[exhibit.Name], exhibit.Name), notes.exhibit(exhibit.Name, exhibit.Text)})
		}
		shown := 0
		for _, frame := range transcript.Frames {
			if frame.Step != played.ID {
				continue
			}
			depths[frame.Seq] = depths[frame.Parent] + 1
			message := Message{Frame: frame, Label: label(frame), Depth: depths[frame.Seq]}
			if lines, picked := notes.frame(frame); picked && shown < maxShown {
				message.Lines, message.Shown = lines, true
				shown++
			} else if picked {
				step.Omitted++
			}
			step.Messages = append(step.Messages, message)
		}
		for _, note := range notes.unused() {
			scene.Stale = append(scene.Stale, fmt.Sprintf("step %s: %s", played.ID, note))
		}
		scene.Steps = append(scene.Steps, step)
	}
	for id := range unused {
		scene.Stale = append(scene.Stale, "step "+id)
	}
	return scene
}

// Arrows returns the messages that a sequence diagram draws, and the programs
// in them in order of appearance.
func (s Scene) Arrows() (messages []Message, actors []string) {
	for _, step := range s.Steps {
		for _, message := range step.Messages {
			if !message.Shown {
				continue
			}
			messages = append(messages, message)
			for _, actor := range []string{message.From, message.To} {
				if !slices.Contains(actors, actor) {
					actors = append(actors, actor)
				}
			}
		}
	}
	return messages, actors
}
