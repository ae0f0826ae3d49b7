package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/docs"
)

// Run executes root and returns the exit code. It is the one place where an
// error becomes text.
func (a *App) Run(ctx context.Context, root *cobra.Command) int {
	a.Lang = localeLanguage()
	root.PersistentFlags().Var((*language)(&a.Lang), "lang", "language of narration and hints; the default follows the locale")
	_ = root.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(docs.Languages, cobra.ShellCompDirectiveNoFileComp))
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	root.SilenceErrors, root.SilenceUsage = true, true

	started := false
	a.prepare(root, &started)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return 130 // what a shell reports after Ctrl-C
	case errors.Is(err, ErrReported):
		return 1
	case !started: // cobra refused the arguments or flags
		err = Usagef("%w", err)
	}

	a.Notef("%s: %v", root.Name(), err)
	if h, ok := errors.AsType[hinted](err); ok {
		a.Notef("%s: %s", a.Text("cli.hint"), h.hint)
	} else if _, ok := errors.AsType[usage](err); ok {
		a.Notef("%s: %s", a.Text("cli.hint"), a.Text("cli.usage", "command", cmd.CommandPath()))
	}
	if _, ok := errors.AsType[cannotRun](err); ok {
		return 2
	}
	return 1
}

// prepare makes every command note that it has started, and makes every group
// refuse an unknown subcommand, which cobra alone answers with help and success.
func (a *App) prepare(cmd *cobra.Command, started *bool) {
	run := cmd.RunE
	if run == nil {
		run = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		*started = true
		return run(cmd, args)
	}
	var names []string
	for _, sub := range cmd.Commands() {
		a.prepare(sub, started)
		names = append(names, sub.Name())
	}
	if cmd.Args == nil && len(names) > 0 {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return Hint(fmt.Errorf("no command %q", args[0]),
				a.Text("cli.unknown_command", "command", cmd.CommandPath(), "commands", strings.Join(names, ", ")))
		}
	}
}

func localeLanguage() string {
	lang := language("en")
	_ = lang.Set(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))) // Any other locale reads English.
	return string(lang)
}

// language is the value of --lang. It takes locale names too, such as zh_CN.UTF-8.
type language string

func (l *language) String() string { return string(*l) }
func (l *language) Type() string   { return strings.Join(docs.Languages, "|") }

func (l *language) Set(value string) error {
	for _, lang := range docs.Languages {
		if strings.HasPrefix(strings.ToLower(value), lang) {
			*l = language(lang)
			return nil
		}
	}
	return fmt.Errorf("the course is in %s", strings.Join(docs.Languages, " and "))
}
