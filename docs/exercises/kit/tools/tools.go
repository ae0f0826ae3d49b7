// Package tools calls the MCP server that the exercises of 11.4 are given.
// There is nothing to edit here.
package tools

import (
	"context"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Call connects to the server at MCP_URL and calls one tool. The error is for a
// call that got no result: a tool's own failure is in the result.
func Call(ctx context.Context, name string, arguments map[string]any) (*mcp.CallToolResult, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "exercise", Version: "1.0.0"}, nil)
	session, err := client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: os.Getenv("MCP_URL")}, nil)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
}

// Text returns what a result says.
func Text(result *mcp.CallToolResult) (text string) {
	for _, content := range result.Content {
		if block, ok := content.(*mcp.TextContent); ok {
			text += block.Text
		}
	}
	return text
}
