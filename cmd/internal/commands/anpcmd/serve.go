package anpcmd

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/anp/agent"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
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
	serverFlags := identity.NewServerFlags(app, cmd)
	serverFlags.AddNATS("share the record of accepted requests with other processes, through the NATS server at this `URL`")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		server, err := serverFlags.Listen("calculator")
		if err != nil {
			return err
		}
		defer server.Close()
		tools := newCalculator()
		defer tools.Close()
		profile, err := calculatorProfile(cmd.Context(), tools)
		if err != nil {
			return err
		}
		handler := agent.New(server.Identity, profile, &agent.Options{Origin: server.Origin, Auth: server.Auth})
		return server.Serve(cmd.Context(), "/ad.json", handler)
	}
	return cmd
}

// newCalculator runs the MCP calculator in this process. If one call breaks the
// session, the next call gets a new one.
func newCalculator() *host.Reconnecting {
	return host.NewReconnecting(func(ctx context.Context) (*host.Session, error) {
		return host.Connect(ctx, host.Server{InProcess: calculator.New()}, nil)
	})
}

// calculatorProfile offers each tool of the MCP calculator as an ANP method.
func calculatorProfile(ctx context.Context, tools *host.Reconnecting) (agent.Profile, error) {
	profile := agent.Profile{Name: "Calculator", Description: "Exact arithmetic on two numbers"}
	session, err := tools.Session(ctx)
	if err != nil {
		return profile, err
	}
	operand := json.RawMessage(`{"type":["number","string"]}`)
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return profile, err
		}
		profile.Methods = append(profile.Methods, agent.Method{
			Name:        tool.Name,
			Description: tool.Description,
			Params:      []agent.Param{{Name: "a", Required: true, Schema: operand}, {Name: "b", Required: true, Schema: operand}},
			Result:      agent.Param{Description: "Text, since JSON numbers get rounded", Schema: json.RawMessage(`{"type":"string"}`)},
			Handler:     callTool(tools, tool.Name),
		})
	}
	return profile, nil
}

// callTool returns the handler that passes an ANP call on to one MCP tool.
func callTool(tools *host.Reconnecting, name string) agent.Handler {
	return func(ctx context.Context, _ string, params json.RawMessage) (any, error) {
		result, err := tools.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: params})
		if err != nil {
			return nil, err
		}
		if result.IsError {
			return nil, &agent.Error{Code: agent.CodeFailed, Message: host.ResultText(result)}
		}
		return host.ResultText(result), nil
	}
}
