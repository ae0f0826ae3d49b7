// Package mcpcmd holds the commands under "protocols mcp", one file a command.
// How they choose and reach a server is in target.go.
package mcpcmd

import (
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
)

// New returns the mcp command group.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{Use: "mcp", Short: "Serve and use MCP, the tool layer"}
	cmd.AddCommand(newServe(app), newList(app), newCall(app), newAsk(app), newExport(app), newInstall(app), newUninstall(app))
	return cmd
}
