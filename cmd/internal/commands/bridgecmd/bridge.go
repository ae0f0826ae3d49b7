// Package bridgecmd is "protocols bridge".
package bridgecmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/assistant"
	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/modelclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/bridge"
	"example.com/protocols/layers/stack"
)

type command struct {
	app    *cli.App
	mcp    *mcpclient.Server
	listen *identity.ServerFlags
	model  *modelclient.Flags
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

With --model, callers ask in plain language, and the model picks the tools. It
remembers each conversation. A tool that is not marked read-only waits for the
caller's approval, unless you pass --yes.

Tools can be dangerous, so the bridge serves this machine only. To serve others,
give it an identity on your domain with --id, and name each caller with --allow.`,
		Example: `  protocols bridge --addr 8080 -- python server.py
  protocols bridge --tool get_weather --config .mcp.json --name weather
  protocols a2a send http://localhost:8080 "get_weather city='New York'"
  protocols anp call http://localhost:8080 get_weather city=Paris
  protocols bridge --model qwen3 --base-url http://localhost:11434/v1 -- python server.py`,
	}
	c := &command{app: app, mcp: mcpclient.New(app, cmd), listen: identity.NewServerFlags(app, cmd)}
	cmd.Flag("allow").Usage = "let in only this `DID` (repeatable; default: any program on this machine)"
	c.model = modelclient.New(app, cmd, c.mcp)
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
		for _, name := range []string{"agent", "system", "yes", "max-turns", "key-env"} {
			if cmd.Flags().Changed(name) && !c.model.Given() {
				return fmt.Errorf("--%s needs --model", name)
			}
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return c.run(cmd.Context()) }
	return cmd
}

func (c *command) run(ctx context.Context) error {
	withModel, err := c.assistantOptions(ctx)
	if err != nil {
		return err
	}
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
	options.OnFailure = c.mcp.ShowHint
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

	var joined *stack.Agent
	work := stack.Work{Close: tools.Close}
	message := "bridge.serving"
	if withModel == nil {
		work.Executor = tools.Executor()
		work.Card = tools.Card()
		work.Methods = tools.Methods()
	} else {
		withModel.Tasks = tasks
		work.Executor = tools.Assistant(*withModel)
		work.Card = tools.AssistantCard()
		work.Methods = []agent.Method{bridge.AskMethod(func() a2asrv.RequestHandler { return joined.Tasks.Calls() })}
		message = "bridge.serving_model"
	}
	joined, err = stack.Join(server.Identity, work, stack.Options{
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
	c.app.Say(message, "model", c.model.Name, "tools", names, "url", server.Origin, "db", c.db)
	return server.Serve(joined.Tasks.Drained(ctx), "", joined)
}

// assistantOptions returns what the model's flags say, or nil if there is no model.
func (c *command) assistantOptions(ctx context.Context) (*assistant.Options, error) {
	if !c.model.Given() {
		return nil, nil
	}
	chat, err := c.model.Chat()
	if err != nil {
		return nil, err
	}
	peers, err := c.model.Peers(ctx, c.listen.IDFile)
	if err != nil {
		return nil, err
	}
	opts := &assistant.Options{Model: chat, System: c.model.System, MaxTurns: c.model.MaxTurns, ApproveAll: c.model.ApproveAll}
	for _, peer := range peers {
		opts.Toolsets = append(opts.Toolsets, peer)
	}
	opts.OnError = func(err error) { c.app.ShowError(err, c.model.Hint(err)) }
	return opts, nil
}
