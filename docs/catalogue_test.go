package docs_test

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/docs"
)

func TestLanguagesHaveTheSameMessages(t *testing.T) {
	placeholder := regexp.MustCompile(`\{[a-z_]+\}`)
	shape := func(lang, area string) (lines []string) {
		messages := docs.Messages(lang, area)
		for id := range maps.Keys(messages) {
			names := slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(messages[id], -1))))
			lines = append(lines, id+" "+strings.Join(names, ""))
		}
		return lines
	}
	files, _ := fs.Glob(docs.FS, "*/messages/*.yaml")
	if len(files) == 0 {
		t.Fatal("no message files")
	}
	for _, file := range files {
		lang, area := file[:2], strings.TrimSuffix(path.Base(file), ".yaml")
		for _, other := range docs.Languages {
			theirs := shape(other, area)
			for _, line := range shape(lang, area) {
				if !slices.Contains(theirs, line) {
					t.Errorf("%s has %q and %s does not", lang, line, other)
				}
			}
		}
	}
}

func TestValuesAreNotExpandedAgain(t *testing.T) {
	got := docs.Text("en", "cli.unknown_command", "commands", "{command}", "command", "x")
	if !strings.Contains(got, "{command}") {
		t.Errorf("got %q, want the value {command} as it was given", got)
	}
}
