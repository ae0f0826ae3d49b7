package a2acmd

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/unitagent"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
)

type serveOptions struct {
	app        *cli.App
	server     *flags.Server
	client     *flags.Client // for the calls that the agent itself makes
	calculator *flags.Program

	addr           string
	db             string
	retention      string
	agent          string
	peers          []string
	webhookOrigins []string
	timeout        time.Duration
}

func newServe(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [-- CALCULATOR COMMAND…]",
		Short: "Serve the math agent or the unit agent",
		Long: `Serve an agent on A2A 1.0 (JSON-RPC and REST) and 0.3 (JSON-RPC), at one URL.
The math agent uses the built-in MCP calculator unless you name another.
--header, --wire and --timeout apply to the agent's own calls: to that
calculator, or from the unit agent to its peers. Only the first peer gets --header.

` + flags.TokensHelp,
		Example: `  protocols a2a serve --addr 8080
  protocols a2a serve --addr 8080 --db :memory: --wire -- protocols mcp serve
  protocols a2a serve --addr 8081 --agent unit --peer http://127.0.0.1:8080`,
	}
	o := &serveOptions{
		app:        app,
		server:     flags.NewServer(app, cmd),
		client:     flags.NewClient(app, cmd),
		calculator: flags.NewProgram(app, cmd),
	}
	flags.Timeout(cmd, &o.timeout, remote.DefaultTimeout)
	flagSet := cmd.Flags()
	flagSet.StringVar(&o.addr, "addr", "0", "listen on this `address`: PORT (loopback) or HOST:PORT; 0 picks a port")
	flagSet.StringVar(&o.db, "db", "", "keep tasks in this SQLite `file`, or :memory: (default: in your data folder)")
	flagSet.StringVar(&o.retention, "retention", "", "delete a finished task after this `time`, such as 30d or 12h (default: never)")
	flagSet.StringVar(&o.agent, "agent", "math", "serve this `agent`: math or unit")
	flagSet.StringVar(&o.calculator.URL, "calculator", "", "use the MCP calculator at this `URL`")
	flagSet.StringArrayVar(&o.peers, "peer", nil, "the unit agent looks for a math agent at this `URL` (repeatable)")
	flagSet.StringArrayVar(&o.webhookOrigins, "allow-webhook", nil, "push only to this `origin`, instead of to public addresses (repeatable)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args) }
	return cmd
}

func (o *serveOptions) run(ctx context.Context, args []string) error {
	if err := checkURLs(o.peers...); err != nil {
		return err
	}
	rest := o.calculator.Parse(args)
	if len(rest) > 0 {
		return cli.Usagef("unexpected %q: an address goes after --addr, and a calculator's command after --", rest[0])
	}
	if err := o.calculator.Validate(); err != nil {
		return cli.Usagef("name one calculator: --calculator or a command")
	}

	hasPeers := len(o.peers) > 0
	switch {
	case o.agent == "math" && !hasPeers:
		return o.serveMath(ctx)
	case o.agent == "unit" && hasPeers && !o.calculator.Given():
		httpClient := o.client.HTTP(wire.A2A, o.peers[0])
		httpClient.Timeout = o.timeout
		return o.serve(ctx, unitagent.New(httpClient, o.peers), unitagent.Card())
	}
	return cli.Usagef("--agent is math, which may take a calculator, or unit, which needs --peer")
}

func (o *serveOptions) serveMath(ctx context.Context) error {
	connect := mathagent.InProcess(calculator.New())
	if o.calculator.Given() {
		target, err := o.calculator.Resolve()
		if err != nil {
			return err
		}
		server := host.Server{Command: target.Command, Env: target.Env, Dir: target.Dir, URL: target.URL}
		hostOptions := &host.Options{
			HTTPClient: o.client.HTTP(wire.MCP, target.URL),
			Timeout:    o.timeout,
			Tap:        o.client.Tap,
			Secrets:    &o.app.Secrets,
			Stderr:     term.SafeWriter(o.app.Err),
		}
		connect = func(ctx context.Context) (*host.Session, error) { return host.Connect(ctx, server, hostOptions) }
	}
	agent := mathagent.New(connect)
	agent.SetTimeout(o.timeout)
	defer agent.Close()
	if err := agent.Connect(ctx); err != nil {
		return cli.CannotRun(fmt.Errorf("calculator: %w", err))
	}
	return o.serve(ctx, agent, mathagent.Card())
}

func (o *serveOptions) serve(ctx context.Context, agent a2asrv.AgentExecutor, card *a2a.AgentCard) error {
	listener, err := o.server.Listen(o.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	taskStore, err := o.openStore(card.Name)
	if err != nil {
		return err
	}
	defer taskStore.Close()

	server, err := a2aserve.New(agent, card, &a2aserve.Options{
		PublicURL: o.server.PublicURL,
		Store:     taskStore,
		Auth:      a2aserve.Bearer(o.server.Tokens),
		Push:      a2aserve.Push{Origins: o.webhookOrigins},
		Secrets:   &o.app.Secrets,
		Logger:    o.server.Logger,
	})
	if err != nil {
		return cli.Usagef("%w", err)
	}
	o.app.Say("a2a.serving", "agent", card.Name, "db", o.db)
	return o.server.Serve(server.Drained(ctx), listener, "", server)
}

func (o *serveOptions) openStore(agentName string) (*store.Store, error) {
	retention, err := parseRetention(o.retention)
	if err != nil {
		return nil, err
	}
	if o.db == "" {
		folder, err := cli.DataDir()
		if err != nil {
			return nil, cli.CannotRun(cli.Hint(err, o.app.Text("a2a.db")))
		}
		o.db = filepath.Join(folder, agentName+".db")
	}
	taskStore, err := store.Open(o.db)
	if err != nil {
		return nil, cli.CannotRun(cli.Hint(err, o.app.Text("a2a.db")))
	}
	if retention > 0 {
		if err := taskStore.SetRetention(retention); err != nil {
			taskStore.Close()
			return nil, cli.CannotRun(err)
		}
	}
	return taskStore, nil
}

// parseRetention reads a duration, or a number of days such as "30d". An empty
// text gives zero.
func parseRetention(text string) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	retention, err := time.ParseDuration(text)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		var count uint64
		count, err = strconv.ParseUint(days, 10, 16)
		retention = time.Duration(count) * 24 * time.Hour
	}
	if err != nil || retention <= 0 {
		return 0, cli.Usagef("--retention must be more than zero and have a unit, such as 30d or 12h")
	}
	return retention, nil
}
