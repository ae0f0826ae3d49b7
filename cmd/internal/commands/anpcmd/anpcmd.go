// Package anpcmd holds the commands under "protocols anp", one file a command.
// identity.go says whom a command speaks as, and target.go what it may fetch.
package anpcmd

import (
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
)

// New returns the anp command group.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{Use: "anp", Short: "Serve and use ANP, the network layer"}
	cmd.AddCommand(newID(app), newResolve(app), newVerify(app), newServe(app), newDiscover(app), newCall(app), newHub(app))
	return cmd
}
