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
)

// TestNarrationFitsTheWire plays every scene, and fails when a note's field is
// no longer sent, a step has no words, or the languages show different things.
func TestNarrationFitsTheWire(t *testing.T) {
	unfilled := regexp.MustCompile(`\{[a-z]+\}`)
	for _, section := range scenario.Sections {
		for _, scene := range section.Scenes {
			t.Run(section.ID+"-"+scene.ID, func(t *testing.T) {
				transcript, err := scene.Play(t.Context(), scenario.Options{Calculator: []string{"protocols", "mcp", "serve"}})
				if err != nil {
					t.Fatal(err)
				}
				shapes := map[string]bool{}
				for _, lang := range docs.Languages {
					told := story.Open(lang, section).Tell(transcript)
					if len(told.Stale) > 0 {
						t.Errorf("%s explains what is not there: %q", lang, told.Stale)
					}
					words, shape := []string{told.Title, told.Outcome}, ""
					for _, step := range told.Steps {
						words = append(words, step.Say)
						for _, message := range step.Messages {
							for _, line := range message.Lines {
								shape += line.Text + "\n"
							}
						}
					}
					if slices.Contains(words, "") || unfilled.MatchString(strings.Join(words, "")) {
						t.Errorf("%s lacks words or values: %q", lang, words)
					}
					shapes[shape] = true
					checkWidth(t, lang, told)
				}
				if len(shapes) != 1 {
					t.Errorf("the languages show different fields:\n%s", strings.Join(slices.Collect(maps.Keys(shapes)), "\n"))
				}
			})
		}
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
