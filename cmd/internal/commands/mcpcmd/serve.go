package mcpcmd

import (
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/tune"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

func newServe(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the calculator on stdio or HTTP",
		Long: `Serve the calculator on stdio, which is how a host starts it, or with --http
on Streamable HTTP at /mcp and the older HTTP+SSE at /sse.

` + flags.TokensHelp,
		Example: `  protocols mcp serve
  protocols mcp serve --http 8080
  protocols mcp serve --http 8080 --public-url https://math.example`,
		Args: cobra.NoArgs,
	}
	addr := cmd.Flags().String("http", "", "serve HTTP on `ADDR`: PORT (loopback) or HOST:PORT")
	server := flags.NewServer(app, cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("http") {
			listener, err := server.Listen(*addr)
			if err != nil {
				return err
			}
			return server.Serve(cmd.Context(), listener, "/mcp", mcpserve.Handler(calculator.New(), &server.Options))
		}
		if server.PublicURL != "" {
			return cli.Usagef("--public-url needs --http")
		}
		if term.IsTerminal(app.In) {
			app.Say("serve.stdio")
		}
		stdin, restore := tune.Stdio(app.In)
		defer restore()
		return mcpserve.Stdio(cmd.Context(), calculator.New(), stdin, app.Out, &mcpserve.Options{Logger: app.Logger()})
	}
	return cmd
}
