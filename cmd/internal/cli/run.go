package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/protocols/docs"
)

// Run executes root and returns the exit code. It is the one place where an
// error becomes text.
func (a *App) Run(ctx context.Context, root *cobra.Command) int {
	out := &output{writer: a.Out}
	a.Out = out
	a.name = root.Name()
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	root.SilenceErrors = true
	root.SilenceUsage = true
	a.addLanguage(root)

	started := false
	a.prepare(root, &started)
	cmd, err := root.ExecuteContextC(ctx)
	if out.firstError() != nil && (err == nil || errors.Is(err, ErrReported)) {
		err = fmt.Errorf("the output is incomplete: %w", out.firstError())
	}
	if exit, ok := errors.AsType[ExitCode](err); ok {
		return int(exit)
	}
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

	hint := a.hintFor(err)
	if _, ok := errors.AsType[usage](err); ok && hint == "" {
		hint = a.Text("cli.usage", "command", cmd.CommandPath())
	}
	a.ShowError(err, hint)
	if _, ok := errors.AsType[cannotRun](err); ok {
		return 2
	}
	return 1
}

// ShowError writes an error and, if hint is not empty, the next step.
func (a *App) ShowError(err error, hint string) {
	a.Notef("%s: %s", a.name, a.ErrorText(err))
	if hint != "" {
		a.Notef("%s: %s", a.Text("cli.hint"), a.Secrets.HideCertain(hint))
	}
}

// ErrorText returns err in the reader's language, without credentials.
func (a *App) ErrorText(err error) string {
	withoutSecrets := func(err error) string { return a.Secrets.Error(err).Error() }
	return docs.TranslateError(a.Lang, err, withoutSecrets)
}

// hintFor returns the next step after err, or "" if none is known.
func (a *App) hintFor(err error) string {
	if hint := a.ServerHint(err); hint != "" {
		return hint
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return a.Text("cli.plain_http")
	}
	if h, ok := errors.AsType[hinted](err); ok {
		return h.hint
	}
	return ""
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
	check := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		restoreNegatives(cmd, args)
		if check != nil {
			return check(cmd, args)
		}
		if len(args) == 0 || len(names) == 0 {
			return nil
		}
		return Hint(fmt.Errorf("no command %q", args[0]),
			a.Text("cli.unknown_command", "command", cmd.CommandPath(), "commands", strings.Join(names, ", ")))
	}
}

// restoreNegatives undoes [KeepNegatives] in place, now that the flags are parsed.
func restoreNegatives(cmd *cobra.Command, args []string) {
	for i, arg := range args {
		if i == cmd.ArgsLenAtDash() {
			break
		}
		args[i] = Text(arg)
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" {
			_ = flag.Value.Set(Text(flag.Value.String())) // A string flag accepts any text.
		}
	})
}

// An output remembers its first failed write, so that no command can lose its
// results to a full disk and still succeed.
type output struct {
	writer io.Writer

	mu  sync.Mutex
	err error
}

func (o *output) Write(p []byte) (int, error) {
	n, err := o.writer.Write(p)
	if err != nil {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.err == nil {
			o.err = err
		}
	}
	return n, err
}

func (o *output) firstError() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

// Unwrap lets package term see whether the output is a terminal.
func (o *output) Unwrap() io.Writer { return o.writer }
