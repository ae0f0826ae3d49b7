package exercisecmd

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
)

func newReset(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:               "reset NAME",
		Short:             "Start an exercise again, keeping your version as a backup",
		Example:           "  protocols exercise reset 11.1/weather",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNames(app),
		RunE: func(_ *cobra.Command, args []string) error {
			d, err := open(app, true)
			if err != nil {
				return err
			}
			e, err := d.pickOwn(args)
			if err != nil {
				return err
			}
			backup, err := d.folder.Reset(e, app.Lang)
			if backup != "" {
				d.say(term.Plain, "kept", "file", d.shown(backup))
			}
			if err != nil {
				return cli.CannotRun(err)
			}
			d.say(term.Plain, "reset", "file", d.shown(d.folder.File(e)))
			return cli.CannotRun(errors.Join(d.folder.Record(e, false), d.folder.RecordHints(e, 0)))
		},
	}
}
