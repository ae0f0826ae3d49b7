// Package anpcmd holds the commands under "protocols anp", one file a command.
// target.go says what a command may fetch. Package identity says which DID it uses.
package anpcmd

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
)

// New returns the anp command group.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "anp",
		Short: "Serve and use ANP, the network layer",
		Example: `  protocols anp serve --addr 8080
  protocols anp call localhost:8080 add a=123 b=456`,
	}
	cmd.AddCommand(newID(app), newResolve(app), newVerify(app), newServe(app), newDiscover(app), newCall(app), newHub(app))
	return cmd
}

// clientFlags are the flags of every command that talks to a server.
type clientFlags struct {
	*flags.Client
	timeout time.Duration
}

// newClientFlags adds --header, --wire and --timeout to cmd.
func newClientFlags(app *cli.App, cmd *cobra.Command) *clientFlags {
	f := &clientFlags{Client: flags.NewClient(app, cmd)}
	flags.Timeout(cmd, &f.timeout, time.Minute)
	cmd.Flag("timeout").Usage = "give up after this long"
	return f
}

// withTimeout runs work, and ends its context after --timeout.
func (f *clientFlags) withTimeout(ctx context.Context, work func(context.Context) error) error {
	deadline := time.Now().Add(f.timeout)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err := work(ctx)
	if err != nil && time.Now().After(deadline) {
		return fmt.Errorf("no answer within %v; --timeout allows more: %w", f.timeout, err)
	}
	return err
}
