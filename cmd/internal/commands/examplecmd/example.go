// Package examplecmd is "protocols example", which writes the lessons' programs
// into the reader's folder. The programs are embedded, so it needs no checkout.
package examplecmd

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/mcp/safefile"
)

// example is one whole program from the lessons.
type example struct {
	name    string // its path in the reader's folder
	section string
	title   string // the id of a message in docs
	source  string // its path in this repository
}

var examples = []example{
	{name: "calculator.py", section: "11.1", title: "example.calculator", source: "docs/examples/calculator.py"},
	{name: "calculator/main.go", section: "11.1", title: "example.calculator", source: "mcp/cmd/hello/main.go"},
	{name: "client.py", section: "11.1", title: "example.client", source: "docs/examples/client.py"},
	{name: "client/main.go", section: "11.1", title: "example.client", source: "docs/examples/client/main.go"},
	{name: "old_calculator.py", section: "11.1", title: "example.old_calculator", source: "docs/examples/old_calculator.py"},
	{name: "agent.py", section: "11.2", title: "example.agent", source: "docs/examples/agent.py"},
	{name: "agent/main.go", section: "11.2", title: "example.agent", source: "a2a/cmd/hello/main.go"},
	{name: "sign.py", section: "11.3", title: "example.sign", source: "docs/examples/sign.py"},
	{name: "sign/main.go", section: "11.3", title: "example.sign", source: "docs/examples/sign/main.go"},
}

// New returns the example command.
func New(app *cli.App) *cobra.Command {
	var printOnly, asJSON bool
	cmd := &cobra.Command{
		Use:   "example [NAME]",
		Short: "Get a program that the lessons build",
		Long: `Get a program that the lessons build.

With no name it lists them. With a name it writes that file into the current
folder, and never replaces a file that is there already.`,
		Example: `  protocols example
  protocols example calculator.py
  protocols example agent/main.go --print`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return list(app, asJSON)
			}
			if asJSON {
				return cli.Usagef("--json is for the list of examples, and takes no name")
			}
			return get(app, filepath.ToSlash(args[0]), printOnly)
		},
	}
	for _, e := range examples {
		cmd.ValidArgs = append(cmd.ValidArgs, e.name)
	}
	cmd.Flags().BoolVar(&printOnly, "print", false, "print the program, and write no file")
	cli.JSONFlag(cmd, &asJSON)
	return cmd
}

func list(app *cli.App, asJSON bool) error {
	if asJSON {
		for _, e := range examples {
			if err := app.JSON(map[string]string{"name": e.name, "section": e.section, "title": app.Text(e.title)}); err != nil {
				return err
			}
		}
		return nil
	}
	var rows [][]string
	for _, e := range examples {
		rows = append(rows, []string{e.section, e.name, app.Text(e.title)})
	}
	printer := view.NewPrinter(app.Out, app.Lang)
	printer.Table("", rows, false)
	printer.Paragraph("", term.Plain, "\n"+app.Text("example.how"))
	return nil
}

func get(app *cli.App, name string, printOnly bool) error {
	i := slices.IndexFunc(examples, func(e example) bool { return e.name == name })
	if i < 0 {
		return cli.Hint(cli.Usagef("no example %q", name), app.Text("example.unknown"))
	}
	program, err := fs.ReadFile(source.FS, examples[i].source)
	if err != nil {
		return err
	}
	if printOnly {
		app.Printf("%s", program)
		return nil
	}

	file := filepath.FromSlash(name)
	existing, err := os.ReadFile(file)
	if err == nil {
		if !bytes.Equal(existing, program) {
			return cli.Hint(fmt.Errorf("%s is there already, and was left as it is", file), app.Text("example.exists", "name", name))
		}
		app.Say("example.unchanged", "file", file)
		return nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := safefile.Create(file, program, 0o644); err != nil {
		return err
	}
	app.Say("example.written", "file", file, "section", examples[i].section)
	return nil
}
