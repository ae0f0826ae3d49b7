package examplecmd

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/docs"
	"example.com/protocols/mcp/safefile"
)

// read returns a file of this repository as the reader gets it. Its comments are in their
// language, and a Go file imports the others from the module in the current folder.
func read(app *cli.App, name string) (string, error) {
	data, err := fs.ReadFile(source.FS, name)
	importPath, _ := workspace.FindGoModule()
	program := strings.ReplaceAll(string(data), `"example.com/protocols/`+examplesFolder, `"`+importPath+"/")
	return docs.TranslateComments(app.Lang, name, program), err
}

// write writes an example, and whatever it needs in order to run.
func write(app *cli.App, e example) error {
	program, err := read(app, cmp.Or(e.source, examplesFolder+e.name))
	if err != nil {
		return err
	}
	// This comes first, so that it also helps a reader who has typed the program in.
	if err := writeWhatItNeeds(app, e, program); err != nil {
		return err
	}

	file := filepath.FromSlash(e.name)
	existing, err := os.ReadFile(file)
	if err == nil {
		if string(existing) != program {
			return cli.Hint(fmt.Errorf("%s is there already, and was left as it is", file), app.Text("example.exists", "name", e.name))
		}
		app.Say("example.unchanged", "file", file)
		return nil
	}
	if err := safefile.Create(file, []byte(program), 0o644); err != nil {
		return err
	}
	if e.section == shipPage {
		app.Say("example.added", "file", file)
	} else {
		app.Say("example.written", "file", file, "section", e.section)
	}
	return nil
}

// writeWhatItNeeds leaves alone the files that the reader has, and may have changed.
func writeWhatItNeeds(app *cli.App, e example, program string) error {
	if path.Ext(e.name) == ".go" {
		if err := prepareGoModule(app, program); err != nil {
			return err
		}
	}
	for _, name := range e.imports {
		ours, err := read(app, examplesFolder+name)
		if err != nil {
			return err
		}
		file := filepath.FromSlash(name)
		existing, err := os.ReadFile(file)
		if err == nil {
			if string(existing) != ours {
				app.Say("example.own", "file", file)
			}
			continue
		}
		if err := safefile.Create(file, []byte(ours), 0o644); err != nil {
			return err
		}
		app.Say("example.added", "file", file)
	}
	return nil
}

func prepareGoModule(app *cli.App, program string) error {
	const anpModule = "example.com/protocols/anp" // The go command cannot download it.
	_, goMod := workspace.FindGoModule()
	if goMod == "" {
		if err := workspace.CreateGoModule("."); err != nil {
			return err
		}
		app.Say("example.module")
	} else if strings.Contains(program, anpModule) && !strings.Contains(goMod, anpModule) {
		app.Say("example.no_anp")
	}
	return nil
}
