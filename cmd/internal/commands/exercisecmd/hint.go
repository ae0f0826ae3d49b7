package exercisecmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check/grade"
)

func newHint(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:               "hint [NAME]",
		Short:             "Show an exercise's task, and one more hint each time",
		Example:           "  protocols exercise hint\n  protocols exercise hint 11.1/divide",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeNames(app),
		RunE:              onExercise(app, (*desk).hint),
	}
}

// onExercise runs a command that needs an exercise, and can do without a folder.
func onExercise(app *cli.App, run func(*desk, grade.Exercise) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		d, err := open(app, false)
		if err != nil {
			return err
		}
		e, err := d.pick(args)
		if err != nil {
			return err
		}
		return run(d, e)
	}
}

// hint goes from the idea to the names in the SDK. Outside a folder nothing
// remembers the stage, so all are shown.
func (d *desk) hint(e grade.Exercise) error {
	hints := []string{d.wording(e, "hint"), d.wording(e, string(d.language(e)))}
	shown := len(hints)
	if d.folder != nil {
		shown = min(max(d.folder.Hints[e.Name()], 0)+1, len(hints))
	}
	d.Paragraph("", term.Plain, workspace.Task(e, d.Lang))
	for i, hint := range hints[:shown] {
		d.Rule(d.Text("exercise.hint", "stage", fmt.Sprint(i+1, "/", len(hints))))
		d.Paragraph("", term.Plain, hint)
	}
	more := "exercise.more"
	if shown == len(hints) {
		more = "exercise.no_more"
	}
	d.Paragraph("", term.Dim, "\n"+d.Text(more, "name", e.Name()))
	if d.folder == nil {
		return nil
	}
	return advise(d.App, d.folder.RecordHints(e, shown), "")
}
