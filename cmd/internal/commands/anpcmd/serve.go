package anpcmd

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/agent"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
)

func newServe(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the calculator as an ANP agent",
		Long: `Serve the calculator's four operations to callers who sign their requests,
with a DID document, ad.json, OpenRPC and a discovery page.

Without --id the agent has a new identity on localhost. With an identity on a
domain, put an HTTPS proxy for that domain in front of it.`,
		Example: `  protocols anp serve
  protocols anp serve --allow did:wba:example.com:user:alice:e1_…
  protocols anp serve --id agent.json --addr 8080`,
		Args: cobra.NoArgs,
	}
	flags := identity.NewServerFlags(app, cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := flags.Listen("calculator")
		if err != nil {
			return err
		}
		defer s.Close()
		// Calls in progress may finish after Ctrl-C.
		ctx, stop := context.WithCancel(context.WithoutCancel(cmd.Context()))
		defer stop()
		profile, err := calculatorProfile(ctx)
		if err != nil {
			return err
		}
		a := agent.New(s.Identity, profile, &agent.Options{Origin: s.Origin, Auth: s.Auth})
		return s.Serve(cmd.Context(), "/ad.json", a)
	}
	return cmd
}
