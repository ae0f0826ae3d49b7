package mcpcmd

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/host"
)

func newExport(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export --for openai|anthropic|gemini [URL | -- COMMAND...]",
		Short: "Print a server's tools in a model provider's format",
		Long:  `Print a server's tools as the "tools" field of a request to a model provider.`,
		Example: `  protocols mcp export --for openai
  protocols mcp export --for gemini -- python server.py > tools.json`,
	}
	var provider host.Provider
	var asJSON bool
	cmd.Flags().StringVar((*string)(&provider), "for", "", "the `provider`: openai, anthropic or gemini")
	_ = cmd.RegisterFlagCompletionFunc("for", cobra.FixedCompletions([]string{"openai", "anthropic", "gemini"}, cobra.ShellCompDirectiveNoFileComp))
	cli.JSONFlag(cmd, &asJSON)
	target := newTarget(app, cmd, noMoreArgs)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if _, err := host.Export(provider, nil); err != nil {
			return cli.Usagef("--for: %w", err)
		}
		session, err := target.connect()
		if err != nil {
			return err
		}
		defer session.Close()
		tools, err := host.All(cmd.Context(), session.Tools)
		if err != nil {
			return err
		}
		exported, err := host.Export(provider, tools)
		if err != nil {
			return err
		}
		if limit := provider.MaxTools(); limit > 0 && len(tools) > limit {
			app.Say("mcphost.export.too_many", "provider", provider, "limit", limit, "count", len(tools))
		}
		if asJSON {
			return app.JSON(exported)
		}
		for _, name := range slices.Sorted(maps.Keys(exported.Names)) {
			original := exported.Names[name]
			if original != name {
				app.Say("mcphost.export.renamed", "from", original, "to", name)
			}
			for to, from := range exported.Arguments[name] {
				app.Say("mcphost.export.renamed", "from", original+"("+from+")", "to", name+"("+to+")")
			}
		}
		return printIndented(app, exported.Tools)
	}
	return cmd
}

func printIndented(app *cli.App, v any) error {
	text, err := json.MarshalIndent(v, "", "  ")
	if err == nil {
		app.Printf("%s\n", text)
	}
	return err
}
