package a2acmd

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/unitagent"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
)

type serve struct {
	app    *cli.App
	server *flags.Server
	client *flags.Client // for the calls that the agent itself makes

	addr, db, agent string
	calculator      host.Server
	peers, webhooks []string
}

func newServe(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [-- CALCULATOR COMMAND…]",
		Short: "Serve the math agent or the unit agent",
		Long: `Serve an agent on A2A 1.0 (JSON-RPC and REST) and 0.3 (JSON-RPC), at one URL.
The math agent uses the built-in MCP calculator unless you name another.
--header and --wire apply to the agent's own calls: to that calculator, or
from the unit agent to its first peer.

` + flags.TokensHelp,
		Example: `  protocols a2a serve --addr 8080
  protocols a2a serve --addr 8080 --db :memory: --wire -- protocols mcp serve
  protocols a2a serve --addr 8081 --agent unit --peer http://127.0.0.1:8080`,
	}
	s := &serve{app: app, server: flags.NewServer(app, cmd), client: flags.NewClient(app, cmd)}
	flagSet := cmd.Flags()
	flagSet.StringVar(&s.addr, "addr", "0", "listen on this `address`: PORT (loopback) or HOST:PORT; 0 picks a port")
	flagSet.StringVar(&s.db, "db", "", "keep tasks in this SQLite `file`, or :memory: (default: in your data folder)")
	flagSet.StringVar(&s.agent, "agent", "math", "serve this `agent`: math or unit")
	flagSet.StringVar(&s.calculator.URL, "calculator", "", "use the MCP calculator at this `URL`")
	flagSet.StringArrayVar(&s.peers, "peer", nil, "the unit agent looks for a math agent at this `URL` (repeatable)")
	flagSet.StringArrayVar(&s.webhooks, "allow-webhook", nil, "push only to this `origin`, instead of to public addresses (repeatable)")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkURLs(s.peers...); err != nil {
			return err
		}
		s.calculator.Command = args
		hasURL, hasCommand := s.calculator.URL != "", len(args) > 0
		switch {
		case hasCommand && cmd.ArgsLenAtDash() != 0:
			return cli.Usagef("unexpected %q: an address goes after --addr, and a calculator's command after --", args[0])
		case hasURL && hasCommand:
			return cli.Usagef("name one calculator: --calculator or a command")
		case s.agent == "math" && len(s.peers) == 0:
			return s.math(cmd.Context())
		case s.agent == "unit" && len(s.peers) > 0 && !hasURL && !hasCommand:
			return s.run(cmd.Context(), unitagent.New(s.client.HTTP(wire.A2A, s.peers[0]), s.peers), unitagent.Card())
		}
		return cli.Usagef("--agent is math, which may take a calculator, or unit, which needs --peer")
	}
	return cmd
}

func (s *serve) math(ctx context.Context) error {
	connect := mathagent.InProcess(calculator.New())
	if s.calculator.URL != "" || len(s.calculator.Command) > 0 {
		opts := &host.Options{HTTPClient: s.client.HTTP(wire.MCP, s.calculator.URL), Tap: s.client.Tap, Stderr: s.app.Err}
		connect = func(ctx context.Context) (*host.Session, error) { return host.Connect(ctx, s.calculator, opts) }
	}
	agent := mathagent.New(connect)
	defer agent.Close()
	if err := agent.Connect(ctx); err != nil {
		return cli.CannotRun(fmt.Errorf("calculator: %w", err))
	}
	return s.run(ctx, agent, mathagent.Card())
}

func (s *serve) run(ctx context.Context, agent a2asrv.AgentExecutor, card *a2a.AgentCard) error {
	listener, err := s.server.Listen(s.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	if s.db == "" {
		folder, err := cli.DataDir()
		if err != nil {
			return cli.CannotRun(cli.Hint(err, s.app.Text("a2a.db")))
		}
		s.db = filepath.Join(folder, card.Name+".db")
	}
	tasks, err := store.Open(s.db)
	if err != nil {
		return cli.CannotRun(cli.Hint(err, s.app.Text("a2a.db")))
	}
	defer tasks.Close()
	server, err := a2aserve.New(agent, card, &a2aserve.Options{
		PublicURL: s.server.PublicURL,
		Store:     tasks,
		Auth:      a2aserve.Bearer(s.server.Tokens),
		Push:      a2aserve.Push{Origins: s.webhooks},
		Logger:    s.server.Logger,
	})
	if err != nil {
		return cli.Usagef("%w", err)
	}
	s.app.Say("a2a.serving", "agent", card.Name, "db", s.db)
	return s.server.Serve(server.Drained(ctx), listener, "", server)
}
