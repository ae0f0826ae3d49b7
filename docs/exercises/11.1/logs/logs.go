// Logs is an MCP server on stdio that says what it is doing.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// note writes one line of the server's log.
func note(line string) {
	// >>> solution
	log.Println(line) // Package log writes to stderr.
	// >>> starter
	// fmt.Println(line)
	// >>> wrong
	// _ = line
	// <<<
}

// Person is the input of greet.
type Person struct {
	Name string `json:"name"`
}

func greet(_ context.Context, _ *mcp.CallToolRequest, in Person) (*mcp.CallToolResult, any, error) {
	note("greeting " + in.Name)
	greeting := &mcp.TextContent{Text: fmt.Sprintf("Hello, %s!", in.Name)}
	return &mcp.CallToolResult{Content: []mcp.Content{greeting}}, nil, nil
}

func main() {
	note("greeter is starting")
	server := mcp.NewServer(&mcp.Implementation{Name: "greeter", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "greet", Description: "Greets a person"}, greet)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
