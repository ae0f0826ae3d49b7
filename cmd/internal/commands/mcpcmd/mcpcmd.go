// Package mcpcmd holds the commands under "protocols mcp", one file a command.
// How they reach a server is in package mcpclient.
package mcpcmd

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/mcp/host"
)

// New returns the mcp command group.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve and use MCP, the tool layer",
		Example: `  protocols mcp list -- python calculator.py
  protocols mcp call add a=123 b=456 -- python calculator.py
  protocols mcp install cursor -- python calculator.py`,
	}
	cmd.AddCommand(
		newServe(app),
		newList(app), newCall(app), newAsk(app), newExport(app),
		newLogin(app), newLogout(app),
		newInstall(app), newUninstall(app),
	)
	return cmd
}

// serverHelp ends the help of each command that uses a server.
const serverHelp = `

The server is our calculator, unless you give a URL, a command after --, or an
entry of a host's config file with --config and --name.`

// newServer adds the flags and arguments that name a server to cmd. It gives
// the other arguments to parseRest.
func newServer(app *cli.App, cmd *cobra.Command, parseRest func(args []string) error) *mcpclient.Server {
	server := mcpclient.New(app, cmd)
	server.Elicitation = true // Some servers list more tools for a client that can answer questions.
	cmd.Args = func(_ *cobra.Command, args []string) error {
		rest, err := server.Parse(args)
		if err != nil {
			return err
		}
		for i, arg := range rest {
			rest[i] = cli.Text(arg)
		}
		return parseRest(rest)
	}
	return server
}

// withSession connects to server, runs use, and disconnects.
func withSession(ctx context.Context, server *mcpclient.Server, use func(*host.Session) error) error {
	session, err := server.Connect(ctx)
	if err != nil {
		return err
	}
	defer session.Close()
	return server.Explain(use(session))
}

func printIndented(app *cli.App, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	app.Printf("%s\n", text)
	return nil
}
