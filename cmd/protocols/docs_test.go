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
	"example.com/protocols/docs"
	"example.com/protocols/layers/scenario"
)

var update = flag.Bool("update", false, "rewrite what TestDocsAreFresh finds stale")

const repoRoot = "../.."

var repo = os.DirFS(repoRoot)

// repoFiles lists the checkout, less hidden and fetched files.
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

// TestDocsAreFresh fails when the wire or the code has moved on from what the
// pages show. With -update it is "make docs".
func TestDocsAreFresh(t *testing.T) {
	stale := func(name, why string, fresh []byte) {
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

	spare, _ := fs.Glob(repo, "docs/"+page.RecordingFile("*", "*"))
	for _, section := range scenario.Sections {
		for _, scene := range section.Scenes {
			name := "docs/" + page.RecordingFile(section.ID, scene.ID)
			spare = slices.DeleteFunc(spare, func(other string) bool { return other == name })
			stored, _ := page.Recording(os.DirFS(repoRoot+"/docs"), section.ID, scene.ID) // If it is missing, it is stale.
			fresh, change, err := docgen.Record(t.Context(), scene, scenario.Options{Calculator: []string{"protocols", "mcp", "serve"}}, stored)
			if err != nil {
				t.Error(err)
			} else if fresh != nil {
				stale(name, change, fresh)
			}
		}
	}
	for _, name := range spare {
		stale(name, "its scene is gone", nil)
	}

	for _, lang := range docs.Languages {
		for _, name := range figure.Names() {
			drawn, err := figure.Draw(lang, name)
			if err != nil {
				t.Fatal(err)
			}
			stored, _ := fs.ReadFile(repo, "docs/"+drawn.Path) // If it is missing, it is stale.
			if strings.ReplaceAll(string(stored), "\r\n", "\n") != drawn.SVG {
				stale("docs/"+drawn.Path, "", []byte(drawn.SVG))
			}
		}
	}

	for _, name := range markdownFiles(t) {
		fresh, err := docgen.Refresh(repo, name)
		if err != nil {
			t.Error(err)
		} else if fresh != strings.ReplaceAll(readRepo(t, name), "\r\n", "\n") {
			stale(name, "", []byte(fresh))
		}
	}
}
