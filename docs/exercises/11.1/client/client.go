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
	for cursor := ""; ; {
		page, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, err
		}
		tools = append(tools, page.Tools...)
		if cursor = page.NextCursor; cursor == "" {
			return tools, nil
		}
	}
	// >>> starter
	// page, err := session.ListTools(ctx, &mcp.ListToolsParams{})
	// if err != nil {
	// 	return nil, err
	// }
	// return page.Tools, nil
	// >>> wrong
	// page, err := session.ListTools(ctx, &mcp.ListToolsParams{})
	// for err == nil && page.NextCursor != "" {
	// 	page, err = session.ListTools(ctx, &mcp.ListToolsParams{Cursor: page.NextCursor})
	// }
	// return page.Tools, err
	// <<<
}

func main() {
	ctx := context.Background()
	wanted := strings.TrimSpace(string(must(io.ReadAll(os.Stdin))))
	client := mcp.NewClient(&mcp.Implementation{Name: "finder", Version: "1.0.0"}, nil)
	session := must(client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: os.Getenv("MCP_URL")}, nil))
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

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
