package exercisecmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

// The commands that help with an exercise: hint and solution.

func newHint(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "hint [NAME]",
		Short:   "Show an exercise's task, and one more hint each time",
		Example: "  protocols exercise hint\n  protocols exercise hint 11.1/divide",
		Args:    cobra.MaximumNArgs(1),
	}
	return showExercise(app, cmd, (*session).hint)
}

func newSolution(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "solution NAME",
		Short:   "Print an exercise's solution; your file stays as it is",
		Example: "  protocols exercise solution 11.1/weather",
		Args:    cobra.ExactArgs(1),
	}
	return showExercise(app, cmd, (*session).solution)
}

// showExercise completes a command that shows something about one exercise, in one programming language.
func showExercise(app *cli.App, cmd *cobra.Command, show func(*session, grade.Exercise, workspace.Language) error) *cobra.Command {
	var python bool
	cmd.Flags().BoolVar(&python, "python", false, "show it for Python, as in a Python folder")
	cmd.ValidArgsFunction = completeNames(app)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		s, err := open(app)
		if err != nil {
			return err
		}
		e, err := s.pick(args)
		if err != nil {
			return err
		}
		if python {
			return show(s, e, workspace.Python)
		}
		return show(s, e, s.language())
	}
	return cmd
}

// hint first gives the idea, and the next time also the names in the SDK.
// Outside a folder we cannot count the times, so it gives both.
func (s *session) hint(e grade.Exercise, language workspace.Language) error {
	hints := []string{s.exerciseText(e, "hint"), s.exerciseText(e, string(language))}
	count := len(hints)
	if s.folder != nil && s.folder.Hints[e.Name()] <= 0 {
		count = 1
	}

	s.Paragraph("", term.Plain, workspace.Task(e, s.Lang))
	for i, hint := range hints[:count] {
		s.Rule(s.Text("exercise.hint", "stage", fmt.Sprintf("%d/%d", i+1, len(hints))))
		s.Paragraph("", term.Plain, hint)
	}
	footer := "exercise.more"
	if count == len(hints) {
		footer = "exercise.no_more"
	}
	s.Paragraph("", term.Dim, "\n"+s.Text(footer, "name", e.Name()))
	if s.folder == nil {
		return nil
	}
	return s.notSaved(s.folder.RecordHints(e, count))
}

func (s *session) solution(e grade.Exercise, language workspace.Language) error {
	s.Printf("%s", docs.TranslateComments(s.Lang, language.File(e), language.Solution(e)))
	if e.NeedsCalls {
		s.Notef("\n%s", s.Text("exercise.calls.solution", "example", s.Text("exercise.calls.example")))
	}
	s.Notef("\n%s", strings.Join(term.Wrap(s.exerciseText(e, "lesson"), s.Width), "\n"))
	return nil
}
