// Divide is the calculator of many a tutorial, cut down to one tool.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Operands are the arguments of divide.
type Operands struct {
	A float64 `json:"a"`
	B float64 `json:"b"`
}

func divide(_ context.Context, _ *mcp.CallToolRequest, in Operands) (*mcp.CallToolResult, any, error) {
	if in.B == 0 {
		// >>> solution
		return nil, nil, fmt.Errorf("cannot divide %v by zero", in.A)
		// >>> starter
		// return text("Error: cannot divide by zero"), nil, nil
		// >>> wrong
		// return &mcp.CallToolResult{IsError: true}, nil, nil
		// <<<
	}
	return text(fmt.Sprint(in.A / in.B)), nil, nil
}

func text(s string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s}}}
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "calculator", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "divide", Description: "Divides a by b"}, divide)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
