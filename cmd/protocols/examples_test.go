package main

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/shelltest"
	"example.com/protocols/docs"
)

// TestShellExamples runs the sh blocks of every page, by the rules in
// docs/en/manual/contributing.md. It does the lessons and ship.md in Go; the
// interop tests do them in Python.
func TestShellExamples(t *testing.T) {
	for _, lang := range docs.Languages {
		t.Run("lessons-"+lang, func(t *testing.T) {
			t.Parallel()
			shelltest.New(t, os.Getenv("PATH")).RunCourse(repo, "docs/"+lang, shelltest.Go)
		})
	}

	checkout := fstest.MapFS{}
	for _, name := range repoFiles(t) {
		checkout[name] = &fstest.MapFile{Data: []byte(readRepo(t, name))}
	}
	t.Run("ship", func(t *testing.T) {
		t.Parallel()
		testShipPage(t, checkout)
	})

	comment := regexp.MustCompile(`(?m)(^| +)# .*`)
	ran := map[string]bool{}
	for _, name := range markdownFiles(t) {
		if slices.Contains(shelltest.CoursePages, path.Base(name)) || path.Base(name) == "ship.md" {
			continue
		}
		blocks := shelltest.Blocks(readRepo(t, name))
		commands := comment.ReplaceAllString(fmt.Sprint(blocks), "")
		if blocks == nil || ran[commands] { // A translation usually has the same commands.
			continue
		}
		ran[commands] = true
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := shelltest.New(t, os.Getenv("PATH"))
			if err := os.CopyFS(sh.Dir, checkout); err != nil {
				t.Fatal(err)
			}
			for _, block := range blocks {
				if block.Language != shelltest.Python {
					sh.Run(block)
				}
			}
		})
	}
	if len(ran) == 0 {
		t.Error("found no examples")
	}
}

// commands.md promises this.
func TestEveryCommandHasAnExampleInItsHelp(t *testing.T) {
	commands := []*cobra.Command{newRoot(&cli.App{})}
	for i := 0; i < len(commands); i++ {
		cmd := commands[i]
		if cmd.Name() == "help" || cmd.Name() == "completion" { // These are cobra's.
			continue
		}
		if !cmd.HasExample() {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		commands = append(commands, cmd.Commands()...)
	}
}

func TestEachGoExampleBuildsInAnEmptyFolder(t *testing.T) {
	t.Parallel()
	shelltest.New(t, os.Getenv("PATH")).Run(shelltest.Block{Script: `
for name in $(protocols example | grep -o '[a-z]*/main.go'); do
	mkdir empty && cd empty
	protocols example "$name" --lang zh
	go vet "./$(dirname "$name")"
	cd .. && mv empty "$(dirname "$name")"
done
test -f delegate/host/loop.go
`})
}
