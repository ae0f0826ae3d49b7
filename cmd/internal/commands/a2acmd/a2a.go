// Package a2acmd is "protocols a2a": serve an agent, or call any other.
// Each command has its own file; follow.go shows a task as it runs.
package a2acmd

import (
	"context"
	"errors"
	"net"
	"net/url"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/layers/wire"
)

// New returns the a2a command.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{Use: "a2a", Short: "Serve an A2A agent, or call any 1.0 or 0.3 agent"}
	cmd.AddCommand(newServe(app), newCard(app), newSend(app), newTask(app))
	return cmd
}

// A call is one run of a command whose first argument is an agent's URL.
type call struct {
	*cli.App
	url    string
	json   bool
	client *flags.Client
}

// calling gives cmd the flags of a client, and runs it on the other arguments.
func calling(app *cli.App, cmd *cobra.Command, run func(context.Context, *call, []string) error) *cobra.Command {
	c := &call{App: app, client: flags.NewClient(app, cmd)}
	cli.JSONFlag(cmd, &c.json)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c.url = args[0]
		if err := checkURLs(c.url); err != nil {
			return err
		}
		return c.hint(run(cmd.Context(), c, args[1:]))
	}
	return cmd
}

func checkURLs(addresses ...string) error {
	for _, address := range addresses {
		if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			return cli.Usagef("%q is not a URL like http://127.0.0.1:8080", address)
		}
	}
	return nil
}

func (c *call) find(ctx context.Context) (*remote.Agent, error) {
	return remote.Find(ctx, c.client.HTTP(wire.A2A, c.url), c.url)
}

// hint adds the next step to the failures that any call can meet.
func (c *call) hint(err error) error {
	failure, _ := errors.AsType[*net.OpError](err)
	switch {
	case failure != nil && failure.Op == "dial":
		return cli.Hint(err, c.Text("a2a.unreachable"))
	case errors.Is(err, remote.ErrNoCard):
		return cli.Hint(err, c.Text("a2a.no_card"))
	case errors.Is(err, a2a.ErrUnauthenticated):
		return cli.Hint(err, c.Text("a2a.token"))
	case errors.Is(err, a2a.ErrTaskNotFound):
		return cli.Hint(err, c.Text("a2a.no_task", "url", c.url))
	}
	return err
}
