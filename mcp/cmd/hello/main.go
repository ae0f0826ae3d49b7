// Hello is a whole MCP server in one file: a calculator with four tools.
// It needs only the official SDK, so you can copy it to start your own.
package main

import (
	"context"
	"errors"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Input holds the arguments of a tool. The SDK turns this type into the
// JSON Schema that the model sees, and checks each call against it.
type Input struct {
	A float64 `json:"a" jsonschema:"the first number"`
	B float64 `json:"b" jsonschema:"the second number"`
}

// Output is what a tool returns. The SDK sends it to the client as JSON.
type Output struct {
	Result float64 `json:"result"`
}

func add(_ context.Context, _ *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, Output, error) {
	return nil, Output{Result: in.A + in.B}, nil
}

func subtract(_ context.Context, _ *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, Output, error) {
	return nil, Output{Result: in.A - in.B}, nil
}

func multiply(_ context.Context, _ *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, Output, error) {
	return nil, Output{Result: in.A * in.B}, nil
}

func divide(_ context.Context, _ *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, Output, error) {
	if in.B == 0 {
		// The SDK turns this error into a result that the model can read.
		return nil, Output{}, errors.New("cannot divide by zero")
	}
	return nil, Output{Result: in.A / in.B}, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "hello", Version: "1.0.0"}, nil)

	// The model picks a tool by its name and its description.
	mcp.AddTool(server, &mcp.Tool{Name: "add", Description: "Add a and b"}, add)
	mcp.AddTool(server, &mcp.Tool{Name: "subtract", Description: "Subtract b from a"}, subtract)
	mcp.AddTool(server, &mcp.Tool{Name: "multiply", Description: "Multiply a by b"}, multiply)
	mcp.AddTool(server, &mcp.Tool{Name: "divide", Description: "Divide a by b"}, divide)

	// Read requests from stdin and write replies to stdout, until stdin ends.
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err) // Logs go to stderr, because stdout is for MCP messages.
	}
}
