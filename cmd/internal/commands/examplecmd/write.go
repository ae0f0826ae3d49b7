package examplecmd

import (
	"cmp"
	"errors"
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
	program := strings.ReplaceAll(string(data), `"example.com/protocols/`+examplesFolder, `"`+workspace.GoModulePath(".")+"/")
	return docs.TranslateComments(app.Lang, name, program), err
}

// write writes an example, and whatever it needs in order to run.
func write(app *cli.App, e example) error {
	program, err := read(app, cmp.Or(e.source, examplesFolder+e.name))
	if err != nil {
		return err
	}
	// This comes first, so that it also helps a reader who has typed the program in.
	if err := writeWhatItNeeds(app, e); err != nil {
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
func writeWhatItNeeds(app *cli.App, e example) error {
	_, err := os.Stat("go.mod")
	if path.Ext(e.name) == ".go" && errors.Is(err, fs.ErrNotExist) {
		if err := workspace.CreateGoModule("."); err != nil {
			return err
		}
		app.Say("example.module")
	}
	for _, name := range e.imports {
		program, err := read(app, examplesFolder+name)
		if err != nil {
			return err
		}
		file := filepath.FromSlash(name)
		err = safefile.Create(file, []byte(program), 0o644)
		if err == nil {
			app.Say("example.added", "file", file)
		} else if !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
