package anpcmd

import (
	"context"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/agent"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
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
	clientFlags := flags.NewClient(app, cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		t, err := newTarget(clientFlags, args[0])
		if err != nil {
			return err
		}
		if strings.HasSuffix(t.url.Path, "/ad.json") { // one agent's URL stands for its domain
			t.url = t.url.ResolveReference(&url.URL{Path: agent.DiscoveryPath})
		}
		ctx, cancel := context.WithCancel(cmd.Context())
		defer cancel()
		client, err := t.agentClient(ctx, app, *file)
		if err != nil {
			return err
		}
		found := 0
		for item, err := range client.Discover(ctx, t.url.String()) {
			if err != nil {
				return explain(app, err)
			}
			found++
			if !asJSON {
				app.Printf("%s\t%s\n", term.OneLine(item.URL), term.OneLine(item.Name))
			} else if err := app.JSON(item); err != nil {
				return err
			}
		}
		app.Say("anp.discover.found", "count", found)
		return nil
	}
	return cmd
}
