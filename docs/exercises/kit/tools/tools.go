// Package tools calls the MCP server that the exercises of 11.4 are given.
// There is nothing to edit here.
package tools

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Call connects to the server at $MCP_URL and calls one tool. It returns an error
// if there is no result, for example because the server is down. A tool that
// ran and failed still has a result, with IsError set.
func Call(ctx context.Context, name string, arguments map[string]any) (*mcp.CallToolResult, error) {
	url := cmp.Or(os.Getenv("MCP_URL"), "http://127.0.0.1:8081/mcp") // where kit/translator listens
	client := mcp.NewClient(&mcp.Implementation{Name: "exercise", Version: "1.0.0"}, nil)
	session, err := client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: url}, nil)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
}

// Text returns the text of a result.
func Text(result *mcp.CallToolResult) string {
	var text strings.Builder
	for _, content := range result.Content {
		if block, ok := content.(*mcp.TextContent); ok {
			text.WriteString(block.Text)
		}
	}
	return text.String()
}
