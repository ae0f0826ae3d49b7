package exercisecmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/cmd/internal/workspace"
)

func newInit(app *cli.App) *cobra.Command {
	var python bool
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Write the exercises into a new folder",
		Long:  "Init writes the exercises into a new folder. Run again, it adds only the files that are missing.",
		Example: `  protocols exercise init my-exercises
  protocols exercise init --python --lang zh my-exercises`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return cli.Hint(cli.Usagef("init needs the name of one folder"), "protocols exercise init my-exercises")
			}
			var language workspace.Language
			if python {
				language = workspace.Python
			}
			folder, written, err := workspace.Init(args[0], language, app.Lang)
			if err != nil {
				return advise(app, fmt.Errorf("%s: %w", args[0], err), "")
			}
			d := &desk{App: app, Printer: view.NewPrinter(app.Out, app.Lang), here: folder.Dir, folder: folder}
			watch := "protocols exercise watch"
			if cmd.Flags().Changed("lang") { // Or the verdicts would be in another language than the tasks.
				watch += " --lang " + app.Lang
			}
			d.welcome(written, watch)
			return nil
		},
	}
	cmd.Flags().BoolVar(&python, "python", false, "the core exercises, on the official Python SDKs")
	return cmd
}

func (d *desk) welcome(written int, watch string) {
	dir := d.folder.Dir
	d.say(term.Plain, "welcome", "dir", dir, "written", written, "count", len(d.folder.Exercises()))
	if strings.ContainsAny(dir, " ()&'") {
		dir = `"` + dir + `"`
	}
	commands := []string{"cd " + dir}
	if d.folder.Language == workspace.Python {
		commands = append(commands, workspace.InstallPackages()...)
	}
	d.Printf("\n  %s\n", strings.Join(append(commands, watch), "\n  "))
	d.sayNext()
}
