// Client is an MCP client. It starts bin/calculator, lists its tools and calls two of them.
package main

import (
	"context"
	"fmt"
	"log"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// textOf joins the text in a result, which is a list of blocks: text, images and so on.
func textOf(result *mcp.CallToolResult) string {
	var text strings.Builder
	for _, block := range result.Content {
		if textBlock, ok := block.(*mcp.TextContent); ok {
			text.WriteString(textBlock.Text)
		}
	}
	return text.String()
}

func run(ctx context.Context) error {
	// The client starts the server as a child process.
	client := mcp.NewClient(&mcp.Implementation{Name: "client", Version: "1.0.0"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: exec.Command("bin/calculator")}, nil)
	if err != nil {
		return err
	}
	defer session.Close()

	listing, err := session.ListTools(ctx, nil)
	if err != nil {
		return err
	}
	for _, tool := range listing.Tools {
		fmt.Printf("%s: %s\n", tool.Name, tool.Description)
	}

	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "add", Arguments: map[string]int{"a": 123, "b": 456}})
	if err != nil {
		return err
	}
	fmt.Println("123 + 456 =", textOf(result))

	// A tool that fails still returns a result, with IsError set.
	result, err = session.CallTool(ctx, &mcp.CallToolParams{Name: "divide", Arguments: map[string]int{"a": 1, "b": 0}})
	if err != nil {
		return err
	}
	if result.IsError {
		fmt.Println("1 / 0 failed:", textOf(result))
	}
	return nil
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
