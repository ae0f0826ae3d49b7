package anpcmd

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/anp/agent"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
)

// connectCalculator runs the MCP calculator in this process until ctx ends.
func connectCalculator(ctx context.Context) (*mcp.ClientSession, error) {
	near, far := mcp.NewInMemoryTransports()
	go calculator.New().Run(ctx, far) //nolint:errcheck // it ends with ctx
	return mcp.NewClient(&mcp.Implementation{Name: "anp-agent", Version: "1.0.0"}, nil).Connect(ctx, near, nil)
}

// calculatorProfile offers each tool of the MCP calculator as an ANP method.
func calculatorProfile(ctx context.Context) (agent.Profile, error) {
	profile := agent.Profile{Name: "Calculator", Description: "Exact arithmetic on two numbers"}
	session, err := connectCalculator(ctx)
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
			Handler: func(ctx context.Context, _ string, params json.RawMessage) (any, error) {
				result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: params})
				if err != nil {
					return nil, err
				}
				if result.IsError {
					return nil, errors.New(host.ResultText(result))
				}
				return host.ResultText(result), nil
			},
		})
	}
	return profile, nil
}
