// Client finds a tool by its description, and calls it.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// allTools returns every tool that the server has.
func allTools(ctx context.Context, session *mcp.ClientSession) ([]*mcp.Tool, error) {
	// >>> solution
	var tools []*mcp.Tool
	cursor := ""
	for {
		page, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, err
		}
		tools = append(tools, page.Tools...)
		if page.NextCursor == "" {
			return tools, nil
		}
		cursor = page.NextCursor
	}
	// >>> starter todo
	// page, err := session.ListTools(ctx, &mcp.ListToolsParams{})
	// if err != nil {
	// 	return nil, err
	// }
	// return page.Tools, nil
	// <<<
}

func main() {
	ctx := context.Background()
	input := must(io.ReadAll(os.Stdin))
	wanted := strings.TrimSpace(string(input))

	transport := &mcp.StreamableClientTransport{Endpoint: os.Getenv("MCP_URL")}
	client := mcp.NewClient(&mcp.Implementation{Name: "finder", Version: "1.0.0"}, nil)
	session := must(client.Connect(ctx, transport, nil))
	defer session.Close()

	tools := must(allTools(ctx, session))
	for _, tool := range tools {
		if tool.Description == wanted {
			result := must(session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name}))
			fmt.Println(result.Content[0].(*mcp.TextContent).Text)
			return
		}
	}
	fmt.Println("not among the", len(tools), "tools that I know of")
}

// must returns the value, or ends the program if there is an error.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
