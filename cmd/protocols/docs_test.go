package main

import (
	"flag"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/site/docgen"
	"example.com/protocols/cmd/internal/site/figure"
	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/docs"
	"example.com/protocols/layers/scenario"
)

var update = flag.Bool("update", false, "rewrite what TestDocsAreFresh finds stale")

const repoRoot = "../.."

var repo = os.DirFS(repoRoot)

// repoFiles lists the checkout, without hidden folders and downloaded files.
func repoFiles(t *testing.T) (names []string) {
	err := fs.WalkDir(repo, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || slices.Contains([]string{"node_modules", "dist", "__pycache__"}, entry.Name())):
			return fs.SkipDir
		case entry.Type().IsRegular() && name != ".git":
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func markdownFiles(t *testing.T) []string {
	return slices.DeleteFunc(repoFiles(t), func(name string) bool {
		return path.Ext(name) != ".md" || strings.Contains(name, "/testdata/")
	})
}

func readRepo(t *testing.T, name string) string {
	data, err := fs.ReadFile(repo, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// TestDocsAreFresh fails when the traffic or the code no longer matches what the
// pages show. With -update it rewrites them, which is what "make docs" does.
func TestDocsAreFresh(t *testing.T) {
	checkRecordings(t)
	for _, lang := range docs.Languages {
		for _, name := range figure.Names() {
			drawn, err := figure.Draw(lang, name)
			if err != nil {
				t.Fatal(err)
			}
			checkText(t, "docs/"+drawn.Path, drawn.SVG)
		}
	}
	for _, name := range markdownFiles(t) {
		fresh, err := docgen.Refresh(repo, name)
		if err != nil {
			t.Error(err)
			continue
		}
		checkText(t, name, fresh)
	}
}

func checkRecordings(t *testing.T) {
	options := scenario.Options{Calculator: []string{"protocols", "mcp", "serve"}}
	unused, _ := fs.Glob(repo, "docs/"+page.RecordingFile("*", "*"))
	for _, section := range scenario.Sections {
		for _, scene := range section.Scenes {
			name := "docs/" + page.RecordingFile(section.ID, scene.ID)
			unused = slices.DeleteFunc(unused, func(other string) bool { return other == name })
			stored, _ := page.Recording(os.DirFS(repoRoot+"/docs"), section.ID, scene.ID) // If it is missing, it is stale.
			fresh, change, err := docgen.Record(t.Context(), scene, options, stored)
			if err != nil {
				t.Error(err)
			} else if fresh != nil {
				reportStale(t, name, change, fresh)
			}
		}
	}
	for _, name := range unused {
		reportStale(t, name, "its scene is gone", nil)
	}
}

// checkText reports a file as stale unless it holds this text.
func checkText(t *testing.T, name, fresh string) {
	stored, _ := fs.ReadFile(repo, name) // If it is missing, it is stale.
	if strings.ReplaceAll(string(stored), "\r\n", "\n") != fresh {
		reportStale(t, name, "", []byte(fresh))
	}
}

// reportStale fails the test. With -update, it instead writes the file, or removes it if fresh is nil.
func reportStale(t *testing.T, name, why string, fresh []byte) {
	file := filepath.Join(repoRoot, name)
	var err error
	switch {
	case !*update:
		t.Errorf("%s is stale; run: make docs\n%s", name, why)
	case fresh == nil:
		err = os.Remove(file)
	default:
		err = os.WriteFile(file, fresh, 0o644)
	}
	if err != nil {
		t.Error(err)
	}
}

// TestProgramHoldsEverySourceFile fails when a new folder is missing from the
// list of embedded files in its module's source.go.
func TestProgramHoldsEverySourceFile(t *testing.T) {
	for _, name := range repoFiles(t) {
		if path.Ext(name) != ".go" || path.Base(name) == "source.go" {
			continue
		}
		if strings.HasPrefix(name, "cmd/bench/") || strings.Contains(name, "/testdata/") {
			continue
		}
		if _, err := fs.Stat(source.FS, name); err != nil {
			t.Errorf("the site cannot show %s", name)
		}
	}
}
