package verdict

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/rules"
)

func TestCatalogueMatchesTheChecks(t *testing.T) {
	var want []string
	for _, id := range append(rules.IDs(), "baseline") {
		want = append(want, "check."+id+".title", "check."+id+".why")
	}
	for _, file := range []string{"layers/check/cause.go", "layers/check/rules/cause.go"} {
		declarations, err := fs.ReadFile(source.FS, file)
		if err != nil {
			t.Fatal(err)
		}
		for _, cause := range regexp.MustCompile(`slip\.[\w-]+`).FindAllString(string(declarations), -1) {
			if docs.Messages("en", "diagnose")["diagnose."+cause+".why"] == "" { // If not, it is worded there.
				want = append(want, "check."+cause)
			}
		}
	}
	for _, lang := range docs.Languages {
		messages := docs.Messages(lang, "check")
		for _, id := range want {
			if messages[id] == "" {
				t.Errorf("%s has no message %s", lang, id)
			}
		}
		for id := range messages {
			id = strings.Replace(id, ".next.slip.", ".slip.", 1)
			worded := strings.HasPrefix(id, "check.slip.") || strings.HasSuffix(id, ".title") || strings.Count(id, ".") == 3
			if worded && !slices.Contains(want, id) {
				t.Errorf("%s has %s, which nothing uses", lang, id)
			}
		}
	}
}

func TestHostileEvidenceIsShortAndHarmless(t *testing.T) {
	hostile := strings.Repeat("\x1b[2J\xff世界\r\t", 1e6)
	for _, lang := range docs.Languages {
		var out strings.Builder
		app := &cli.App{Out: &out, Lang: lang}
		Print(app, Word(app, "exercise", check.Result{ID: "mcp.stdout", Verdict: check.Fail,
			Evidence: check.Evidence{Sent: hostile, Got: hostile, Want: hostile, Stderr: hostile}}))
		lines := strings.Split(out.String(), "\n")
		if len(lines) > 5*maxLines || strings.ContainsAny(out.String(), "\x1b\r") || !strings.Contains(lines[0], "MCP") {
			t.Errorf("%d lines:\n%.2000s", len(lines), &out)
		}
		for _, line := range lines {
			if term.Width(line) > 80 {
				t.Errorf("too wide: %s", line)
			}
		}
	}
}

func TestTheManualNamesEveryCheck(t *testing.T) {
	for _, lang := range docs.Languages {
		manual, err := docs.FS.ReadFile(lang + "/manual/check.md")
		if err != nil {
			t.Fatal(err)
		}
		for _, id := range rules.IDs() {
			group, name, hasGroup := strings.Cut(id, ".")
			row := regexp.MustCompile("(?m)^\\| `" + group + "\\.`.*`" + name + "`")
			if hasGroup && !row.Match(manual) {
				t.Errorf("the table of checks in %s lacks %s", lang, id)
			}
		}
	}
}
