// Command protocols is a course on MCP, A2A and ANP that you can run.
// Start with "protocols run 11.1".
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/commands/a2acmd"
	"example.com/protocols/cmd/internal/commands/anpcmd"
	"example.com/protocols/cmd/internal/commands/bridgecmd"
	"example.com/protocols/cmd/internal/commands/checkcmd"
	"example.com/protocols/cmd/internal/commands/choosecmd"
	"example.com/protocols/cmd/internal/commands/docscmd"
	"example.com/protocols/cmd/internal/commands/examplecmd"
	"example.com/protocols/cmd/internal/commands/exercisecmd"
	"example.com/protocols/cmd/internal/commands/mcpcmd"
	"example.com/protocols/cmd/internal/commands/modelcmd"
	"example.com/protocols/cmd/internal/commands/runcmd"
	"example.com/protocols/cmd/internal/commands/tapcmd"
	"example.com/protocols/mcp/oauth"
)

func main() {
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// A closed terminal sends SIGHUP, which must stop our children too. Under nohup it is ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		stops = append(stops, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	context.AfterFunc(ctx, stop) // The first Ctrl-C stops us cleanly; a second one kills us.

	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // A write then fails instead; see stoppingWriter.
	ctx, stopWithCause := context.WithCancelCause(ctx)
	stdout := stoppingWriter{file: os.Stdout, stop: stopWithCause}
	stderr := stoppingWriter{file: os.Stderr, stop: stopWithCause}

	app := &cli.App{In: os.Stdin, Out: stdout, Err: stderr, Lang: exercisecmd.FolderLang()}
	for _, arg := range os.Args[1:] {
		app.Secrets.AddURL(arg)
	}
	root := newRoot(app)
	root.SetArgs(cli.KeepNegatives(os.Args[1:]))
	exitCode := app.Run(ctx, root)
	oauth.FinishRefreshes(func() { app.Say("mcphost.login.finishing") })
	if errors.Is(context.Cause(ctx), errReaderGone) {
		exitCode = 141 // what a shell reports after SIGPIPE
	}
	os.Exit(exitCode)
}

func newRoot(app *cli.App) *cobra.Command {
	root := &cobra.Command{
		Use:     "protocols",
		Short:   "A course on MCP, A2A and ANP that you can run",
		Version: version(),
		Example: `  protocols run 11.1
  protocols docs
  protocols exercise init my-exercises
  protocols check -- python server.py`,
		RunE: func(*cobra.Command, []string) error {
			progress, next := exercisecmd.Progress(app)
			runcmd.Map(app, progress, next)
			return nil
		},
	}
	cobra.EnableCommandSorting = false // Help lists them in the order that a learner meets them.
	root.AddCommand(
		runcmd.New(app),
		docscmd.New(app),
		exercisecmd.New(app),
		examplecmd.New(app),
		choosecmd.New(app),
		modelcmd.New(app),
		mcpcmd.New(app),
		a2acmd.New(app),
		anpcmd.New(app),
		checkcmd.New(app),
		tapcmd.New(app),
		bridgecmd.New(app),
	)
	return root
}
