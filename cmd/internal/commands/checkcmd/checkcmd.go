// Package checkcmd is "protocols check".
package checkcmd

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/process"
)

type command struct {
	app    *cli.App
	client *flags.Client
	opts   rules.Options
	env    []string
	json   bool
	call   rules.Call
}

// New returns the check command.
func New(app *cli.App) *cobra.Command {
	c := &command{app: app}
	cmd := &cobra.Command{
		Use:   "check URL | DOMAIN | DID | -- COMMAND…",
		Short: "Check an MCP, A2A or ANP server against its spec",
		Long: `Check works out which protocol and revision a server speaks, and tries the
spec's rules on it. It calls no real tool and starts no real task unless asked.
It exits 1 if a MUST is broken, and 2 if nothing could be checked.`,
		Example: `  protocols check -- python server.py
  protocols check http://127.0.0.1:8080/mcp --call add --args '{"a":1,"b":2}'
  protocols check https://agent.example -H "Authorization: Bearer $TOKEN"
  protocols check did:wba:example.com`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			isProgram := cmd.ArgsLenAtDash() == 0 && len(args) > 0
			if !isProgram && len(args) != 1 {
				return cli.Hint(cli.Usagef("check needs one address, or a command after --"), app.Text("check.target"))
			}
			if isProgram && (c.opts.Message != "" || cmp.Or(c.opts.Protocol, wire.MCP) != wire.MCP) {
				return cli.Hint(cli.Usagef("only MCP runs on stdio"), app.Text("check.target"))
			}
			if err := c.validate(); err != nil {
				return err
			}
			return c.run(cmd.Context(), args, isProgram)
		},
	}
	flagSet := cmd.Flags()
	flagSet.StringVar((*string)(&c.opts.Protocol), "protocol", "", "look only for mcp, a2a or anp")
	flagSet.StringVar(&c.opts.Revision, "revision", "", "speak this MCP revision, not the server's newest")
	flagSet.StringVar(&c.call.Tool, "call", "", "also call this real MCP tool")
	flagSet.StringVar(&c.call.Arguments, "args", "", "the arguments for --call, as a JSON object")
	flagSet.StringVar(&c.opts.Message, "send", "", "also send this text to an A2A agent, which starts real tasks")
	flagSet.StringArrayVar(&c.opts.Allow, "allow", nil, "follow links to this origin too, without --header (repeatable)")
	flagSet.StringArrayVar(&c.env, "env", nil, "give the command this variable, as NAME=value (repeatable)")
	flagSet.DurationVar(&c.opts.Timeout, "timeout", probe.DefaultTimeout, "how long to wait for each answer")
	cli.JSONFlag(cmd, &c.json)
	c.client = flags.NewClient(app, cmd)
	return cmd
}

func (c *command) validate() error {
	o := &c.opts
	switch {
	case !slices.Contains([]wire.Protocol{"", wire.MCP, wire.A2A, wire.ANP}, o.Protocol):
		return cli.Usagef("--protocol is mcp, a2a or anp, not %q", o.Protocol)
	case o.Revision != "" && !slices.Contains(probe.Revisions, o.Revision):
		return cli.Usagef("--revision is one of %s, not %q", strings.Join(probe.Revisions, ", "), o.Revision)
	case c.call.Arguments != "" && (c.call.Tool == "" || !probe.Reply{Body: c.call.Arguments}.Get("@this").IsObject()):
		return cli.Usagef(`--args goes with --call, and is a JSON object such as '{"a":1}'`)
	case o.Timeout <= 0:
		return cli.Usagef("--timeout must be more than zero")
	case slices.ContainsFunc(c.env, func(entry string) bool { return !strings.Contains(entry, "=") }):
		return cli.Usagef("write --env as NAME=value")
	}
	if c.call.Tool != "" {
		o.Calls = []rules.Call{c.call}
	}
	for i, origin := range o.Allow {
		u, err := rules.Locate(origin)
		if err != nil {
			return cli.Usagef("--allow: %w", err)
		}
		o.Allow[i] = u.String()
	}
	return nil
}

func (c *command) run(ctx context.Context, args []string, isProgram bool) error {
	var report rules.Report
	var query url.Values
	if c.opts.Recorder = c.client.Recorder(); isProgram {
		c.progress(args[0])
		report = rules.InspectProgram(ctx, probe.Program{Command: args, Env: process.Env(c.env...)}, &c.opts)
	} else {
		site, err := rules.Locate(args[0])
		if err != nil {
			return cli.Hint(cli.Usagef("%w", err), c.app.Text("check.target"))
		}
		c.progress(site.Host)
		c.opts.Client, query = c.client.HTTP(c.opts.Protocol, site.String()), site.Query()
		report, _ = rules.Inspect(ctx, args[0], &c.opts) // its only error is Locate's
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	c.hideSecrets(report.Results, query)
	if err := c.show(report); err != nil {
		return err
	}
	switch {
	case check.Count(report.Results, check.Fail) > 0:
		return cli.ErrReported
	case check.Count(report.Results, check.Unchecked) == len(report.Results):
		return cli.CannotRun(errors.New("nothing could be checked"))
	}
	return nil
}
