package mcpcmd

import (
	"context"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
)

type exportOptions struct {
	app      *cli.App
	provider model.Provider
	asJSON   bool
}

func newExport(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export --for openai|anthropic|gemini [URL | -- COMMAND...]",
		Short: "Print a server's tools in a model provider's format",
		Long:  `Print a server's tools as the "tools" field of a request to a model provider.` + serverHelp,
		Example: `  protocols mcp export --for openai
  protocols mcp export --for gemini -- python server.py > tools.json`,
	}
	o := &exportOptions{app: app}
	cmd.Flags().StringVar((*string)(&o.provider), "for", "", "the `provider`: openai, anthropic or gemini")
	providers := cobra.FixedCompletions([]string{"openai", "anthropic", "gemini"}, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("for", providers) // The flag exists.
	cli.JSONFlag(cmd, &o.asJSON)
	server := newServer(app, cmd, func(args []string) error {
		if len(args) > 0 {
			return notAServer(args[0])
		}
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if _, err := model.Export(o.provider, nil); err != nil {
			return cli.Usagef("--for: %w", err)
		}
		return withSession(cmd.Context(), server, func(session *host.Session) error {
			return o.run(cmd.Context(), session)
		})
	}
	return cmd
}

func (o *exportOptions) run(ctx context.Context, session *host.Session) error {
	tools, err := host.All(ctx, session.Tools)
	if err != nil {
		return err
	}
	exported, err := model.Export(o.provider, tools)
	if err != nil {
		return err
	}
	if len(tools) == 0 {
		o.app.Say("mcphost.no_tools")
	}
	maxTools := o.provider.MaxTools()
	if maxTools > 0 && len(tools) > maxTools {
		o.app.Say("mcphost.export.too_many", "provider", o.provider, "limit", maxTools, "count", len(tools))
	}
	if o.asJSON {
		return o.app.JSON(exported)
	}
	for _, name := range slices.Sorted(maps.Keys(exported.Names)) {
		original := exported.Names[name]
		if original != name {
			o.app.Say("mcphost.export.renamed", "from", original, "to", name)
		}
		for to, from := range exported.Arguments[name] {
			o.app.Say("mcphost.export.renamed", "from", original+"("+from+")", "to", name+"("+to+")")
		}
	}
	return printIndented(o.app, exported.Tools)
}
