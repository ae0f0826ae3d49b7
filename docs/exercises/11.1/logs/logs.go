// Logs is an MCP server on stdio that says what it is doing.
package main

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// >>> solution
var logger = slog.New(slog.NewTextHandler(os.Stderr, nil))

// >>> starter todo
// var logger = slog.New(slog.NewTextHandler(os.Stdout, nil))
// <<<

// Person is the input of greet.
type Person struct {
	Name string `json:"name"`
}

func greet(_ context.Context, _ *mcp.CallToolRequest, in Person) (*mcp.CallToolResult, any, error) {
	// >>> solution
	logger.Info("greeting", "name", in.Name)
	// >>> starter
	// fmt.Println("greeting", in.Name)
	// <<<
	greeting := &mcp.TextContent{Text: fmt.Sprintf("Hello, %s!", in.Name)}
	return &mcp.CallToolResult{Content: []mcp.Content{greeting}}, nil, nil
}

func main() {
	// >>> solution
	logger.Info("greeter 1.0")
	// >>> starter
	// fmt.Println("=== greeter 1.0 ===")
	// <<<
	server := mcp.NewServer(&mcp.Implementation{Name: "greeter", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "greet", Description: "Greets a person"}, greet)
	logger.Info("waiting for requests")
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
	// >>> solution
	logger.Info("goodbye")
	// >>> starter
	// os.Stdout.WriteString("goodbye\n")
	// <<<
}
