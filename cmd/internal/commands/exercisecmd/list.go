package exercisecmd

import (
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check/grade"
)

func newList(app *cli.App) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the exercises, and which have passed",
		Example: "  protocols exercise list\n  protocols exercise list --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			d, err := open(app, false)
			if err != nil {
				return err
			}
			return d.list(asJSON)
		},
	}
	cli.JSONFlag(cmd, &asJSON)
	return cmd
}

func (d *desk) list(asJSON bool) error {
	exercises := grade.All()
	if d.folder != nil {
		exercises = d.folder.Exercises()
	}
	var rows [][]string
	for _, e := range exercises {
		title, passed := d.wording(e, "title"), d.folder != nil && d.folder.HasPassed(e)
		rows = append(rows, []string{mark(passed, "✓") + mark(e.Core, "★") + e.Name(), title})
		if asJSON {
			if err := d.JSON(map[string]any{"name": e.Name(), "title": title, "core": e.Core, "passed": passed, "file": d.language(e).File(e)}); err != nil {
				return err
			}
		}
	}
	if asJSON {
		return nil
	}
	d.Table("", rows, false)
	d.Paragraph("", term.Dim, "\n"+d.Text("exercise.legend"))
	if d.folder != nil {
		d.sayNext()
	} else {
		d.say(term.Bold, "fix.folder")
	}
	return nil
}

func mark(on bool, sign string) string {
	if on {
		return sign + " "
	}
	return "  "
}
