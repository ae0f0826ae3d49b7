package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/docs"
)

func TestImportsRunOneWay(t *testing.T) {
	allowed := map[string][]string{
		"mcp":    {},
		"anp":    {},
		"a2a":    {"mcp"},
		"docs":   {"anp"}, // for the exercises
		"layers": {"mcp", "a2a", "anp"},
		"cmd":    {"mcp", "a2a", "anp", "layers", "docs"},
	}
	documented := map[string]bool{}
	for _, name := range repoFiles(t) {
		if path.Ext(name) != ".go" {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, readRepo(t, name), parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		if file.Name.Name == "mcp" || file.Name.Name == "a2a" {
			t.Errorf("%s: the package name %s belongs to the SDK", name, file.Name.Name)
		}
		if !strings.HasSuffix(name, "_test.go") {
			documented[path.Dir(name)] = documented[path.Dir(name)] || file.Doc != nil
		}
		module, _, _ := strings.Cut(name, "/")
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "example.com/protocols/")
			if !ours {
				continue
			}
			otherModule, _, _ := strings.Cut(imported, "/")
			if otherModule != module && !slices.Contains(allowed[module], otherModule) {
				t.Errorf("%s imports %s", name, imported)
			}
			importer := path.Dir(name)
			if strings.HasPrefix(imported, "cmd/internal/commands/") && importer != "cmd/protocols" && importer != imported {
				t.Errorf("%s imports the command %s; only main may", name, imported)
			}
			hasSDK := module != "anp" // For ANP, our own packages take the place of one.
			if path.Base(importer) == "hello" && hasSDK && !strings.HasSuffix(name, "_test.go") {
				t.Errorf("%s imports %s, but must stand on its SDK alone", name, imported)
			}
		}
	}
	for dir, has := range documented {
		if !has {
			t.Errorf("%s has no package comment", dir)
		}
	}
}

// TestMessageIDs checks the catalogue against the code, both ways. An id that is
// put together at run time counts by its prefix, such as "choose.reason.".
func TestMessageIDs(t *testing.T) {
	var source strings.Builder
	for _, name := range repoFiles(t) {
		if strings.HasPrefix(name, "cmd/") && !strings.HasSuffix(name, "_test.go") && slices.Contains([]string{".go", ".html"}, path.Ext(name)) {
			source.WriteString(readRepo(t, name))
		}
	}
	files, _ := fs.Glob(docs.FS, "en/messages/*.yaml")
	for _, file := range files {
		area := strings.TrimSuffix(path.Base(file), ".yaml")
		messages := docs.Messages("en", area)
		var used []string
		for _, match := range regexp.MustCompile(`"(`+area+`\.[\w.-]*)"`).FindAllStringSubmatch(source.String(), -1) {
			id := match[1]
			used = append(used, id)
			if _, ok := messages[id]; !ok && !strings.HasSuffix(id, ".") && !slices.Contains([]string{".css", ".js", ".html", ".json", ".go"}, path.Ext(id)) {
				t.Errorf("the code uses %s, which the catalogue lacks", id)
			}
		}
		if area == "check" || area == "grade" {
			continue // Keyed by the ids of checks, which their own tests go through.
		}
		for id := range messages {
			covers := func(use string) bool { return use == id || strings.HasSuffix(use, ".") && strings.HasPrefix(id, use) }
			if !slices.ContainsFunc(used, covers) {
				t.Errorf("nothing uses %s", id)
			}
		}
	}
}
