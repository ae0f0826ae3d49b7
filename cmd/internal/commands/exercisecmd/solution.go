package exercisecmd

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check/grade"
)

func newSolution(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:               "solution NAME",
		Short:             "Print an exercise's solution; your file stays as it is",
		Example:           "  protocols exercise solution 11.1/weather",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNames(app),
		RunE: onExercise(app, func(d *desk, e grade.Exercise) error {
			d.Printf("%s", d.language(e).Source(e, workspace.Solution, d.Lang))
			d.Notef("\n%s", strings.Join(term.Wrap(d.wording(e, "lesson"), d.Width), "\n"))
			return nil
		}),
	}
}
