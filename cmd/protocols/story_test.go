package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/docs"
	"example.com/protocols/layers/scenario"
	"example.com/protocols/layers/wire"
)

// TestNarrationFitsTheWire plays every scene, and fails when a note's field is
// no longer sent, a step has no words, or the languages show different things.
func TestNarrationFitsTheWire(t *testing.T) {
	for _, section := range scenario.Sections {
		for _, scene := range section.Scenes {
			t.Run(section.ID+"-"+scene.ID, func(t *testing.T) {
				transcript := playScene(t, scene)
				shownTexts := map[string]bool{}
				for _, lang := range docs.Languages {
					told := story.Open(lang, section).Tell(transcript)
					checkWords(t, lang, told)
					checkWidth(t, lang, told)
					shownTexts[shownText(told)] = true
				}
				if len(shownTexts) != 1 {
					t.Errorf("the languages show different fields:\n%s", strings.Join(slices.Collect(maps.Keys(shownTexts)), "\n"))
				}
			})
		}
	}
}

// The pages of both languages show one recording, so a translated question must
// cause the same messages as the scene's own.
func TestTranslatedQuestionsSendTheSameMessages(t *testing.T) {
	translated := 0
	for _, section := range scenario.Sections {
		for i, scene := range story.Open("zh", section).Scenes {
			original := section.Scenes[i]
			if scene.Question == original.Question {
				continue
			}
			translated++
			sameBody := func(a, b wire.Frame) bool { return a.Body == b.Body }
			if !slices.EqualFunc(playScene(t, scene).Frames, playScene(t, original).Frames, sameBody) {
				t.Errorf("%q and %q send different messages", scene.Question, original.Question)
			}
		}
	}
	if translated == 0 {
		t.Error("no question is translated")
	}
}

func playScene(t *testing.T, scene scenario.Scene) *scenario.Transcript {
	t.Helper()
	transcript, err := scene.Play(t.Context(), scenario.Options{Calculator: []string{"protocols", "mcp", "serve"}})
	if err != nil {
		t.Fatal(err)
	}
	return transcript
}

// shownText returns the parts of its messages that a scene shows, without the notes.
func shownText(scene story.Scene) string {
	var text strings.Builder
	for _, step := range scene.Steps {
		for _, message := range step.Messages {
			for _, line := range message.Lines {
				text.WriteString(line.Text + "\n")
			}
		}
	}
	return text.String()
}

func checkWords(t *testing.T, lang string, scene story.Scene) {
	if len(scene.Stale) > 0 {
		t.Errorf("%s explains what is not there: %q", lang, scene.Stale)
	}
	words := []string{scene.Title, scene.Outcome}
	for _, step := range scene.Steps {
		words = append(words, step.Say)
	}
	unfilled := regexp.MustCompile(`\{[a-z_]+\}`)
	if slices.Contains(words, "") || unfilled.MatchString(strings.Join(words, "")) {
		t.Errorf("%s lacks words or values: %q", lang, words)
	}
}

func checkWidth(t *testing.T, lang string, scene story.Scene) {
	var out strings.Builder
	printer := view.NewPrinter(&out, lang)
	if err := printer.Scene(scene); err != nil {
		t.Fatal(err)
	}
	printer.Diagram(scene)
	for line := range strings.SplitSeq(out.String(), "\n") {
		if term.Width(line) > 80 {
			t.Errorf("%s: over 80 columns: %s", lang, line)
		}
	}
}
