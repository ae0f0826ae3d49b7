package anpcmd

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/did"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
)

func newResolve(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "resolve DID",
		Short:   "Fetch a DID's document and check it",
		Long:    "Fetch a DID's document, show each check on stderr, and print it if all pass.",
		Example: "  protocols anp resolve did:wba:example.com:user:alice:e1_…",
		Args:    cobra.ExactArgs(1),
	}
	var asJSON bool
	cli.JSONFlag(cmd, &asJSON)
	client := newClientFlags(app, cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id := identity.TrimDID(args[0])
		t, err := didTarget(client, id)
		if err != nil {
			return err
		}
		var data []byte
		err = client.withTimeout(cmd.Context(), func(ctx context.Context) error {
			data, err = did.NewResolver(t.client, nil).Fetch(ctx, id)
			return err
		})
		if err != nil {
			return explain(app, err)
		}
		_, checks := did.Inspect(id, data)
		app.Notef("%s", t.url)
		printChecks(app, app.Err, checks)
		if checks.Err() != nil {
			return cli.ErrReported
		}
		if asJSON {
			return app.JSON(json.RawMessage(data))
		}
		app.Printf("%s\n", strings.TrimSpace(string(data)))
		return nil
	}
	return cmd
}
