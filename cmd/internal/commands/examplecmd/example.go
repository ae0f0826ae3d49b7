// Package examplecmd is "protocols example", which writes the lessons' programs
// into the reader's folder. The programs are embedded, so it needs no checkout.
package examplecmd

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/view"
)

// New returns the example command.
func New(app *cli.App) *cobra.Command {
	var printOnly, asJSON bool
	cmd := &cobra.Command{
		Use:   "example [NAME]",
		Short: "Get a program that the lessons build",
		Long: `Get a program that the lessons build.

With no name it lists them. With a name it writes that file into the current
folder, with any others that it needs. It never replaces a file.`,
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
	i := slices.IndexFunc(examples, func(e example) bool { return strings.EqualFold(e.name, path.Clean(name)) })
	if i < 0 {
		return cli.Hint(cli.Usagef("no example %q", name), app.Text("example.unknown"))
	}
	e := examples[i]
	if !printOnly {
		return write(app, e)
	}
	program, err := read(app, cmp.Or(e.source, examplesFolder+e.name))
	app.Printf("%s", program)
	return err
}
