package site

import (
	"fmt"
	"html/template"
	"strings"

	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
	"example.com/protocols/layers/scenario"
)

// sceneData is what the scene template needs.
type sceneData struct {
	Anchor, Section, ID string
	View, Root          string
	Title               phrase
	Command             string // plays the same scene in a terminal

	Question    string   // "" if the scene takes none
	Replies     []string // the reader's replies so far
	Live        bool
	MaxQuestion int

	Diagram diagram
	Steps   []step

	Asked    bool   // the question was the reader's
	Recorded phrase // says which question the lesson's text is about
	Outcome  phrase
	Failure  phrase // why there is no outcome
	Waiting  string // the agent's question to the reader, if that is why
}

type step struct {
	Number   int
	Say      phrase
	Frames   []frameCard
	Omitted  int
	Exhibits []exhibit
	Table    table
}

type exhibit struct {
	Title      phrase
	NotedLines []notedLine
}

// recordedScene draws the stored recording that a scene directive names.
func (r *renderer) recordedScene(args []string) (template.HTML, error) {
	section, transcript, err := page.FindRecording(r.site.docs, args)
	if err != nil {
		return "", err
	}
	return r.scene(section, transcript, scenario.Options{})
}

// scene draws a transcript. If the reader asked the question, it is in options.
func (r *renderer) scene(section scenario.Section, transcript *scenario.Transcript, options scenario.Options) (template.HTML, error) {
	var told []story.Scene // in each language of the view
	for _, lang := range r.languages {
		told = append(told, story.Open(lang, section).Tell(transcript))
	}
	data := sceneData{
		Anchor:      r.ids.add("scene-" + transcript.Scene),
		Section:     section.ID,
		ID:          transcript.Scene,
		View:        r.view,
		Root:        r.root,
		Title:       translate(r.view, func(i int, _ string) string { return told[i].Title }),
		Command:     command(section.ID, transcript.Scene, options),
		Question:    options.Question,
		Replies:     options.Replies,
		Live:        r.site.live,
		MaxQuestion: maxQuestion,
		Outcome:     translate(r.view, func(i int, _ string) string { return told[i].Outcome }),
		Waiting:     transcript.Waiting,
		Asked:       options.Question != "",
	}
	if transcript.Failure != "" {
		data.Failure = translate(r.view, func(_ int, lang string) string {
			if transcript.Err == nil {
				return transcript.Failure
			}
			return docs.TranslateError(lang, transcript.Err, error.Error)
		})
	}
	ownQuestion := func(lang string) string {
		scene, _ := story.Open(lang, section).Find(transcript.Scene)
		return scene.Question
	}
	if data.Asked {
		data.Recorded = translate(r.view, func(_ int, lang string) string {
			return docs.Text(lang, "site.ask.recorded", "question", ownQuestion(lang))
		})
	} else {
		data.Question = ownQuestion(r.languages[0])
	}

	var frames []frameCard
	for n := range told[0].Steps {
		merged := r.step(data.Anchor, func(i int) story.Step { return told[i].Steps[n] })
		merged.Number = n + 1
		data.Steps = append(data.Steps, merged)
		frames = append(frames, merged.Frames...)
	}
	data.Diagram = newDiagram(frames)
	return execute(r.view, "scene", data)
}

// step merges one step as it was narrated in each language of the view.
func (r *renderer) step(sceneAnchor string, stepIn func(i int) story.Step) step {
	first := stepIn(0)
	merged := step{
		Say:     translate(r.view, func(i int, _ string) string { return stepIn(i).Say }),
		Omitted: first.Omitted,
	}
	for n, m := range first.Messages {
		if m.Shown {
			merged.Frames = append(merged.Frames, frameCard{
				Message:    m,
				Anchor:     fmt.Sprint(sceneAnchor, "-frame-", m.Seq),
				NotedLines: notedLines(r.view, func(i int) []story.Line { return stepIn(i).Messages[n].Lines }),
			})
		}
	}
	for n := range first.Exhibits {
		merged.Exhibits = append(merged.Exhibits, exhibit{
			Title:      translate(r.view, func(i int, _ string) string { return stepIn(i).Exhibits[n].Title }),
			NotedLines: notedLines(r.view, func(i int) []story.Line { return stepIn(i).Exhibits[n].Lines }),
		})
	}
	for y, texts := range first.Table {
		var cells []cell
		for x := range texts {
			words := translate(r.view, func(i int, _ string) string { return stepIn(i).Table[y][x] })
			c := cell{HTML: words.HTML(), Text: words.String()}
			if y > 0 {
				c.Heading = merged.Table[0][x].Text
			}
			cells = append(cells, c)
		}
		merged.Table = append(merged.Table, cells)
	}
	return merged
}

// command returns the command line that plays a scene with the reader's question and replies.
func command(section, scene string, options scenario.Options) string {
	var line strings.Builder
	line.WriteString("protocols run " + section + " " + scene)
	if options.Question != "" {
		line.WriteString(" --ask " + term.ShellWord(options.Question))
	}
	for _, reply := range options.Replies {
		line.WriteString(" --reply " + term.ShellWord(reply))
	}
	return line.String()
}
