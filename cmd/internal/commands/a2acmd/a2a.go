// Package a2acmd is "protocols a2a": serve an agent, or call any other.
//
// Each command has its own file. follow.go prints a task as it runs, parts.go
// reads the files and data to send, converse.go sends a message for each line of
// stdin, and save.go saves the files in a result.
package a2acmd

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/download"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

// New returns the a2a command.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "a2a",
		Short: "Serve an A2A agent, or call any 1.0 or 0.3 agent",
		Example: `  protocols a2a serve --addr 8080
  protocols a2a send http://127.0.0.1:8080 "123 + 456"`,
	}
	cmd.AddCommand(newServe(app), newCard(app), newSend(app), newTask(app))
	return cmd
}

// A client is the state of a command whose first argument is an agent's URL.
type client struct {
	*cli.App
	url        string
	json       bool
	timeout    time.Duration
	idFile     string
	saveFolder string
	flags      *flags.Client

	// findAgent sets these.
	agentHTTP *http.Client
	signs     bool
}

// newClient adds the flags of every client command to cmd. run gets the arguments
// after the URL.
func newClient(app *cli.App, cmd *cobra.Command, run func(context.Context, *client, []string) error) *client {
	c := &client{App: app, flags: flags.NewClient(app, cmd)}
	cli.JSONFlag(cmd, &c.json)
	flags.Timeout(cmd, &c.timeout, remote.DefaultTimeout)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c.url = args[0]
		if err := checkURLs(c.url); err != nil {
			return err
		}
		if err := download.CheckFolder(c.saveFolder); err != nil {
			return err
		}
		return c.addHint(run(cmd.Context(), c, args[1:]))
	}
	return c
}

func (c *client) addIDFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.idFile, "id", "", "if the card asks for a DID, sign as the identity in this `file`")
}

func checkURLs(addresses ...string) error {
	for _, address := range addresses {
		if _, err := httpserve.ParseURL(address); err != nil {
			return cli.Usagef("%q is not a URL like http://127.0.0.1:8080", secret.URL(address))
		}
	}
	return nil
}

func (c *client) newHTTPClient() *http.Client {
	httpClient := c.flags.HTTP(wire.A2A, c.url)
	httpClient.Timeout = c.timeout
	return httpClient
}

// findAgent reads the card. If the card asks for a DID, the calls will be signed.
func (c *client) findAgent(ctx context.Context) (*remote.Agent, error) {
	c.agentHTTP = c.newHTTPClient()
	card, _, err := remote.ReadCard(ctx, c.agentHTTP, c.url)
	if err != nil {
		return nil, err
	}
	if c.idFile != "" || identity.IsAskedFor(card, c.flags.Header()) {
		c.signs = true
		c.agentHTTP, err = identity.SigningClient(ctx, c.App, c.idFile, c.url, c.agentHTTP)
		if err != nil {
			return nil, err
		}
	}
	return remote.New(ctx, c.agentHTTP, card)
}

// shownURL is the agent's URL for use in a hint, without any credential.
func (c *client) shownURL() string { return c.HintURL(c.url) }

// taskWithoutSecrets hides our credentials in a task's status, and in the earlier ones
// that its history has. An agent may quote them there, to say what went wrong.
func (c *client) taskWithoutSecrets(task *a2a.Task) *a2a.Task {
	clean := *task
	hide := c.Secrets.HideCertain // The answer of a completed task may be among its messages.
	if task.Status.State != a2a.TaskStateCompleted {
		hide = c.Secrets.Hide
		clean.Status.Message = tasks.ChangeText(task.Status.Message, hide)
	}
	clean.History = nil
	for _, message := range task.History {
		clean.History = append(clean.History, tasks.ChangeText(message, hide))
	}
	return &clean
}

func (c *client) withoutSecrets(result a2a.SendMessageResult) a2a.SendMessageResult {
	if task, ok := result.(*a2a.Task); ok {
		return c.taskWithoutSecrets(task)
	}
	return result
}

// addHint adds the next step to the errors that any call can have.
func (c *client) addHint(err error) error {
	netErr, isNetErr := errors.AsType[*net.OpError](err)
	isRefused := errors.Is(err, a2a.ErrUnauthenticated) || errors.Is(err, a2a.ErrUnauthorized)
	switch {
	case isNetErr && netErr.Op == "dial":
		return cli.Hint(err, c.Text("a2a.unreachable"))
	case isRefused && c.signs:
		return cli.Hint(err, c.Text("a2a.did"))
	case errors.Is(err, a2a.ErrUnauthenticated):
		return cli.Hint(err, c.Text("a2a.token"))
	case errors.Is(err, remote.ErrNoCard):
		return cli.Hint(err, c.Text("a2a.no_card"))
	case errors.Is(err, a2a.ErrTaskNotFound):
		return cli.Hint(err, c.Text("a2a.no_task", "url", c.shownURL()))
	case errors.Is(err, a2a.ErrUnsupportedContentType):
		return cli.Hint(err, c.Text("a2a.modes", "url", c.shownURL()))
	case errors.Is(err, a2a.ErrExtensionSupportRequired):
		return cli.Hint(err, c.Text("a2a.extension", "url", c.shownURL()))
	case errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, remote.ErrCutShort):
		return cli.Hint(err, c.Text("a2a.timeout"))
	}
	return err
}
