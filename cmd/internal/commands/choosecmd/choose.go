// Package choosecmd is "protocols choose". It asks the questions of package choose,
// and prints the advice.
package choosecmd

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/choose"
)

// New returns the choose command.
func New(app *cli.App) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "choose",
		Short: "Find out which layers your project needs, if any",
		Long: `Find out which layers your project needs, if any.

With no flags it asks up to four questions. With flags it asks nothing, and a
flag that is left out means no.`,
		Example: `  protocols choose
  protocols choose --tools
  protocols choose --shared --agents --json`,
		Args: cobra.NoArgs,
	}
	flags := map[choose.Question]*bool{}
	for question, help := range map[choose.Question]string{
		choose.Tools:     "a model calls tools or reads outside data",
		choose.Shared:    "several applications use the tools, or others wrote them",
		choose.Agents:    "work is handed to agents that run on their own",
		choose.Strangers: "parties with no shared account must find and identify each other",
	} {
		flags[question] = cmd.Flags().Bool(string(question), false, help)
	}
	cli.JSONFlag(cmd, &asJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		answers := choose.Answers{}
		for question, yes := range flags {
			if cmd.Flags().Changed(string(question)) {
				answers[question] = *yes
			}
		}
		if len(answers) == 0 {
			if err := askQuestions(cmd.Context(), app, answers); err != nil {
				return err
			}
		}
		if asJSON {
			return app.JSON(map[string]any{"layers": answers.Layers(), "advice": answers.Advise()})
		}
		printAdvice(app, answers)
		return nil
	}
	return cmd
}

func askQuestions(ctx context.Context, app *cli.App, answers choose.Answers) error {
	for {
		question, ok := answers.Next()
		if !ok {
			break
		}
		lines := term.Wrap(app.Text("choose.question."+string(question))+" [y/n]", term.ScreenOf(app.Err).Width-4)
		reply, err := app.Prompt(ctx, strings.Join(lines, "\n"))
		if errors.Is(err, io.EOF) {
			return cli.Hint(cli.Usagef("the input ended before the questions did"), app.Text("choose.use_flags"))
		}
		if err != nil {
			return err
		}
		yes, ok := cli.YesOrNo(reply)
		if ok {
			answers[question] = yes
		} else {
			app.Say("choose.yes_or_no")
		}
	}
	app.Notef("")
	return nil
}

func printAdvice(app *cli.App, answers choose.Answers) {
	printer := view.NewPrinter(app.Out, app.Lang)
	printer.Paragraph("", term.Bold, story.Recommendation(app.Lang, answers)+"\n")
	var rows [][]string
	for _, advice := range answers.Advise() {
		mark := "·"
		if advice.Needed {
			mark = "✓"
		}
		rows = append(rows, []string{mark + " " + strings.ToUpper(advice.Layer), app.Text("choose.reason." + advice.Reason)})
	}
	printer.Table("", rows, false)
}
