// Package checkcmd is "protocols check".
//
// This file reads the command line and runs the checks. outcome.go decides
// whether the run has passed, and report.go prints it.
package checkcmd

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/process"
	"example.com/protocols/mcp/safefile"
)

type command struct {
	app     *cli.App
	client  *flags.Client
	program *flags.Program
	opts    rules.Options

	json           bool
	strict         bool
	junitFile      string
	baselineFile   string
	updateBaseline bool
}

// New returns the check command.
func New(app *cli.App) *cobra.Command {
	c := &command{app: app}
	cmd := &cobra.Command{
		Use:   "check URL | DOMAIN | DID | -- COMMAND…",
		Short: "Check an MCP, A2A or ANP server against its spec",
		Long: `Check works out which protocol and revision a server speaks, and tries the
spec's rules on it. It calls no real tool and starts no real task unless asked.
It exits 1 if a check fails, and 2 if it could not do its work.`,
		Example: `  protocols check -- python server.py
  protocols check http://127.0.0.1:8080/mcp --call add --args '{"a":1,"b":2}' --expect 3
  protocols check --config .mcp.json --strict --junit report.xml
  protocols check https://agent.example -H "Authorization: Bearer $TOKEN"
  protocols check did:wba:example.com`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.run(cmd.Context(), args)
		},
	}
	set := cmd.Flags()
	set.StringVar((*string)(&c.opts.Protocol), "protocol", "", "look only for mcp, a2a or anp")
	set.StringVar(&c.opts.Revision, "revision", "", "speak this MCP revision, not the server's newest")
	set.StringVar(&c.opts.Message, "send", "", "also send this text to an A2A agent, which starts real tasks")
	set.StringArrayVar(&c.opts.Allow, "allow", nil, "follow links to this `origin` too, without --header (repeatable)")
	set.StringSliceVar(&c.opts.Skip, "skip", nil, "leave out the check with this `id` (repeatable)")
	set.BoolVar(&c.strict, "strict", false, "exit 1 on a warning too")
	set.StringVar(&c.baselineFile, "baseline", "", "accept the known findings in this `file`, and fail if one is gone")
	set.BoolVar(&c.updateBaseline, "update-baseline", false, "write today's findings to the --baseline file")
	set.StringVar(&c.junitFile, "junit", "", "also write the results to this `file`, as JUnit XML")
	addCallFlags(cmd, &c.opts.Calls)
	flags.Timeout(cmd, &c.opts.Timeout, probe.DefaultTimeout)
	cli.JSONFlag(cmd, &c.json)
	c.program = flags.NewProgram(app, cmd).WithConfig()
	c.client = flags.NewClient(app, cmd)
	_ = cmd.RegisterFlagCompletionFunc("skip", cobra.FixedCompletions(rules.IDs(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (c *command) run(ctx context.Context, args []string) error {
	target, err := c.target(args)
	if err != nil {
		return err
	}
	if err := c.readCallFiles(ctx); err != nil {
		return cli.CannotRun(err)
	}
	if err := c.validate(); err != nil {
		return err
	}
	known, err := c.readBaseline(ctx)
	if err != nil {
		return cli.CannotRun(err)
	}
	c.opts.EveryVerdict = c.baselineFile != "" // A known failure must not hide a new warning.
	report, err := c.inspect(ctx, target)
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for i, result := range report.Results { // Reports end up in public CI logs.
		report.Results[i].Evidence = result.Rewrite(c.app.Secrets.Clean)
	}
	return c.conclude(report, known)
}

// target returns the server that the command line names.
func (c *command) target(args []string) (flags.Target, error) {
	args = c.program.Parse(args)
	if len(args) == 1 {
		c.program.URL = args[0]
	}
	if len(args) > 1 || !c.program.Given() {
		return flags.Target{}, c.withTargetHint(cli.Usagef("check needs one address, or a command after --"))
	}
	if err := c.program.Validate(); err != nil {
		return flags.Target{}, cli.Usagef("%w", err)
	}
	return c.program.Resolve()
}

func (c *command) withTargetHint(err error) error {
	return cli.Hint(err, c.app.Text("check.target"))
}

func (c *command) validate() error {
	opts := &c.opts
	if !slices.Contains([]wire.Protocol{"", wire.MCP, wire.A2A, wire.ANP}, opts.Protocol) {
		return cli.Usagef("--protocol is mcp, a2a or anp, not %q", opts.Protocol)
	}
	if opts.Revision != "" && !slices.Contains(revision.All(), opts.Revision) {
		return cli.Usagef("--revision is one of %s, not %q", strings.Join(revision.All(), ", "), opts.Revision)
	}
	if c.updateBaseline && (c.baselineFile == "" || c.baselineFile == "-") {
		return cli.Usagef("--update-baseline needs --baseline FILE")
	}
	if safefile.IsForeign(c.junitFile, isOurJUnit) {
		return cli.Usagef("%s is not a report of this command, so --junit will not replace it", c.junitFile)
	}
	for _, id := range opts.Skip {
		if !isSkippable(id) {
			ids := slices.DeleteFunc(rules.IDs(), func(id string) bool { return !isSkippable(id) })
			hint := c.app.Text("check.ids", "ids", strings.Join(ids, ", "))
			return cli.Hint(cli.Usagef("--skip: there is no check %q", id), hint)
		}
	}
	for i, origin := range opts.Allow {
		u, err := rules.Locate(origin)
		if err != nil {
			return cli.Usagef("--allow: %w", err)
		}
		opts.Allow[i] = u.String()
	}
	return validateCalls(opts.Calls)
}

func isSkippable(id string) bool {
	return id != rules.Connect && slices.Contains(rules.IDs(), id)
}

func (c *command) inspect(ctx context.Context, target flags.Target) (rules.Report, error) {
	c.client.DefaultHeaders(target.Headers)
	c.opts.Recorder = c.client.Recorder()
	if len(target.Command) > 0 {
		return c.inspectProgram(ctx, target)
	}
	site, err := rules.Locate(target.URL)
	if err != nil {
		return rules.Report{}, c.withTargetHint(cli.Usagef("%w", err))
	}
	c.opts.Client = mcpclient.WithLogin(c.client, c.opts.Protocol, site.String())
	c.opts.Anonymous = c.client.HTTP(c.opts.Protocol, "") // With no origin named, --header goes nowhere.
	c.sayProgress(site.Host)
	return rules.Inspect(ctx, target.URL, &c.opts)
}

func (c *command) inspectProgram(ctx context.Context, target flags.Target) (rules.Report, error) {
	wantsOther := c.opts.Protocol != "" && c.opts.Protocol != wire.MCP
	if wantsOther || c.opts.Message != "" {
		return rules.Report{}, c.withTargetHint(cli.Usagef("only MCP runs on stdio"))
	}
	c.sayProgress(target.Command[0])
	program := probe.Program{Command: target.Command, Dir: target.Dir, Env: process.Env(target.Env...)}
	return rules.InspectProgram(ctx, program, &c.opts), nil
}

func (c *command) sayProgress(name string) {
	if term.IsTerminal(c.app.Err) {
		c.app.Say("check.progress", "name", name)
	}
}
