// Package bridgecmd is "protocols bridge".
package bridgecmd

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/bridge"
	"example.com/protocols/layers/stack"
)

type command struct {
	app    *cli.App
	mcp    *mcpclient.Server
	listen *identity.ServerFlags
	tools  []string
	db     string
}

// New returns the bridge command.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bridge URL | -- COMMAND…",
		Short: "Serve an MCP server's tools as an A2A agent and an ANP agent",
		Long: `Serve the tools of any MCP server at one address: as the skills of an A2A
agent, and as the methods of an ANP agent. Name the server by a URL, by a
command after --, or with --config.

Tools can be dangerous, so the bridge serves this machine only. To serve others,
give it an identity on your domain with --id, and name each caller with --allow.`,
		Example: `  protocols bridge --addr 8080 -- python server.py
  protocols bridge --tool get_weather --config .mcp.json --name weather
  protocols a2a send http://localhost:8080 "get_weather city='New York'"
  protocols anp call http://localhost:8080 get_weather city=Paris`,
	}
	c := &command{app: app, mcp: mcpclient.New(app, cmd), listen: identity.NewServerFlags(app, cmd)}
	cmd.Flags().StringSliceVar(&c.tools, "tool", nil, "offer only the tool with this `name` (repeatable; default: all)")
	cmd.Flags().StringVar(&c.db, "db", "", "keep tasks in this SQLite `file`, or :memory: (default: in your data folder)")

	cmd.Args = func(_ *cobra.Command, args []string) error {
		rest, err := c.mcp.Parse(args)
		if err != nil {
			return err
		}
		if len(rest) > 0 || !c.mcp.Given() {
			return errors.New("name one server: a URL, a command after --, or --config")
		}
		if c.tools != nil && len(c.tools) == 0 { // as from --tool "$UNSET"
			return errors.New("--tool needs a name")
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return c.run(cmd.Context()) }
	return cmd
}

func (c *command) run(ctx context.Context) error {
	server, err := c.listen.Listen("bridge")
	if err != nil {
		return err
	}
	defer server.Close()
	// An identity on localhost is served on loopback only. Any other may be reached from outside.
	isLocal := fetch.IsLocalhost(server.Identity.Host())
	hasAllowList := server.Auth.Allow != nil
	if !isLocal && !hasAllowList {
		return cli.Hint(cli.Usagef("a bridge that other machines can reach needs --allow"), c.app.Text("bridge.allow"))
	}

	c.mcp.Elicitation = true
	c.mcp.ShowStderr = true
	options := bridge.Options{Only: c.tools, SeparateCallers: hasAllowList, Secrets: &c.app.Secrets, Logger: server.Logger}
	tools, err := bridge.Open(ctx, c.mcp.Connect, options)
	if err != nil {
		return cli.CannotRun(err)
	}
	defer tools.Close()
	tasks, err := c.openStore()
	if err != nil {
		return cli.CannotRun(cli.Hint(err, c.app.Text("a2a.db")))
	}
	defer tasks.Close()

	work := stack.Work{Executor: tools.Executor(), Card: tools.Card(), Methods: tools.Methods(), Close: tools.Close}
	agent, err := stack.Join(server.Identity, work, stack.Options{
		Origin:        server.Origin,
		Callers:       server.Auth,
		AllowUnsigned: !hasAllowList,
		Store:         tasks,
		Logger:        server.Logger,
	})
	if err != nil {
		return err
	}
	names := term.Truncate(term.OneLine(strings.Join(tools.Names(), ", ")), 300)
	c.app.Say("bridge.serving", "tools", names, "url", server.Origin, "db", c.db)
	return server.Serve(agent.Tasks.Drained(ctx), "", agent)
}
