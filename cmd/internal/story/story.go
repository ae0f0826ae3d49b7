// Package story joins a scene's transcript with its narration in one language.
//
// The result says what to show and in what words, but not how to draw it: the
// terminal, the lessons and the web pages each do that. Start with [Section.Tell].
// narration.go reads the words, notes.go picks the fields that they explain, and
// fold.go shortens the rest of a message.
package story

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/protocols/layers/scenario"
	"example.com/protocols/layers/wire"
)

// maxShown is how many messages a step shows before it leaves out further calls.
// The reader's own question may take a thousand.
const maxShown = 16

// Scene is one played scene, with its narration.
type Scene struct {
	ID, Title string
	Steps     []Step
	Outcome   string // empty if the scene failed

	// Stale lists narration for a step, frame or field that the transcript lacks.
	Stale []string
}

// Step is a few sentences of narration, and the messages that they describe.
type Step struct {
	Say      string
	Exhibits []Exhibit
	Messages []Message
	Omitted  int        // how many messages were left out because of maxShown
	Table    [][]string // The first row holds the column headings.
}

// Exhibit is text that a program computed and did not send.
type Exhibit struct {
	Title string
	Lines []Line
}

// Tell narrates a transcript of one of the section's scenes.
func (s Section) Tell(transcript *scenario.Transcript) Scene {
	words := s.narration.Scenes[transcript.Scene]
	fill := valueFiller(transcript, words)
	calledTool := slices.ContainsFunc(transcript.Frames, func(frame wire.Frame) bool { return Name(frame) == "tools/call" })
	say := func(usual, ifNoTool string) string {
		if !calledTool && ifNoTool != "" {
			return fill(ifNoTool)
		}
		return fill(usual)
	}
	scene := Scene{ID: transcript.Scene, Title: words.Title}
	if transcript.Done {
		scene.Outcome = say(words.Outcome, words.IfNoTool)
	}

	depths := nestingDepths(transcript.Frames)
	unusedSteps := maps.Clone(words.Steps)
	for _, played := range transcript.Steps {
		delete(unusedSteps, played.ID)
		stepWords := words.Steps[played.ID]
		notes := newAnnotations(stepWords.Notes)

		step := Step{Say: say(stepWords.Say, stepWords.IfNoTool)}
		if played.Rows != nil {
			step.Table = append([][]string{stepWords.Columns}, played.Rows...)
		}
		for _, exhibit := range played.Exhibits {
			title, ok := stepWords.Titles[exhibit.Name]
			if !ok {
				title = exhibit.Name
			}
			step.Exhibits = append(step.Exhibits, Exhibit{Title: title, Lines: notes.exhibit(exhibit.Name, exhibit.Text)})
		}
		for _, frame := range transcript.Frames {
			if frame.Step == played.ID {
				lines, shown := notes.frameWithFailure(frame)
				step.Messages = append(step.Messages, Message{
					Frame: frame, Lines: lines, Label: Label(frame), Depth: depths[frame.Seq], Shown: shown,
				})
			}
		}
		step.omitExtraCalls()
		scene.Steps = append(scene.Steps, step)

		for _, note := range notes.unused() {
			scene.Stale = append(scene.Stale, fmt.Sprintf("step %s: %s", played.ID, note))
		}
	}
	for id := range unusedSteps {
		scene.Stale = append(scene.Stale, "step "+id)
	}
	return scene
}

// valueFiller returns a function that replaces each {name} in a text with the
// transcript's value of that name.
func valueFiller(transcript *scenario.Transcript, words sceneNarration) func(string) string {
	var pairs []string
	for name, value := range transcript.Values {
		if name == "question" && words.Question != "" && !transcript.Asked {
			value = words.Question // Both languages share one recording.
		}
		pairs = append(pairs, "{"+name+"}", shorten(value))
	}
	return strings.NewReplacer(pairs...).Replace
}

// nestingDepths returns how many calls each frame is nested in, by its Seq.
func nestingDepths(frames []wire.Frame) map[int]int {
	depths := map[int]int{}
	for _, frame := range frames {
		if frame.Parent != 0 {
			depths[frame.Seq] = depths[frame.Parent] + 1
		}
	}
	return depths
}

// omitExtraCalls hides the calls that come after the first maxShown messages. It
// never hides the reply to a request that is shown, nor a call that failed.
func (s *Step) omitExtraCalls() {
	failed := map[int]bool{} // requests, by Seq
	for _, message := range s.Messages {
		if message.Kind == wire.Reply && len(failureFields(message.Frame)) > 0 {
			failed[message.ReplyTo] = true
		}
	}
	hidden := map[int]bool{} // messages, by Seq
	count := 0
	for i := range s.Messages {
		message := &s.Messages[i]
		if !message.Shown {
			continue
		}
		count++
		if message.Kind == wire.Reply {
			hidden[message.Seq] = hidden[message.ReplyTo]
		} else {
			hidden[message.Seq] = count > maxShown && !failed[message.Seq]
		}
		if hidden[message.Seq] {
			message.Shown = false
			message.Lines = nil
			s.Omitted++
		}
	}
}

// Arrows returns the messages that a sequence diagram draws, and the programs
// that send or receive them, in order of appearance.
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
