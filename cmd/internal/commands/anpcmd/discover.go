package anpcmd

import (
	"context"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/agent"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
)

func newDiscover(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "discover DOMAIN|URL",
		Short: "List the agents that a domain publishes",
		Example: `  protocols anp discover example.com
  protocols anp discover localhost:8080 --wire`,
		Args: cobra.ExactArgs(1),
	}
	file := cmd.Flags().String("id", "", "if a page asks for a signature, sign as the identity in this `file`")
	var asJSON bool
	cli.JSONFlag(cmd, &asJSON)
	client := newClientFlags(app, cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		t, err := newTarget(client, args[0])
		if err != nil {
			return err
		}
		if strings.HasSuffix(t.url.Path, "/ad.json") { // One agent's URL stands for its domain.
			t.url = t.url.ResolveReference(&url.URL{Path: agent.DiscoveryPath})
		}
		return client.withTimeout(cmd.Context(), func(ctx context.Context) error {
			return explain(app, listAgents(ctx, app, t, *file, asJSON))
		})
	}
	return cmd
}

func listAgents(ctx context.Context, app *cli.App, t *target, identityFile string, asJSON bool) error {
	client, err := t.agentClient(ctx, app, identityFile)
	if err != nil {
		return err
	}
	found := 0
	for item, err := range client.Discover(ctx, t.url.String()) {
		if err != nil {
			return err
		}
		found++
		if !asJSON {
			app.Printf("%s\t%s\n", term.OneLine(item.URL), term.OneLine(item.Name))
			continue
		}
		if err := app.JSON(item); err != nil {
			return err
		}
	}
	app.Say("anp.discover.found", "count", found)
	return nil
}
