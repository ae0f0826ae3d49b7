// Divide is a calculator as many tutorials write it, cut down to one tool.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// >>> solution

// Operands are the arguments of divide.
type Operands struct {
	A float64 `json:"a"`
	B float64 `json:"b"`
}

func divide(_ context.Context, _ *mcp.CallToolRequest, in Operands) (*mcp.CallToolResult, any, error) {
	if in.B == 0 {
		// The SDK turns this error into a result with isError and the error's text.
		return nil, nil, fmt.Errorf("cannot divide %v by zero", in.A)
	}
	return text(fmt.Sprint(in.A / in.B)), nil, nil
}

// >>> starter todo
//
// // Operands are the arguments of divide.
// type Operands struct {
// 	A int `json:"a"`
// 	B int `json:"b"`
// }
//
// func divide(_ context.Context, _ *mcp.CallToolRequest, in Operands) (*mcp.CallToolResult, any, error) {
// 	if in.B > 0 {
// 		return text(fmt.Sprint(in.A / in.B)), nil, nil
// 	}
// 	return text("Error: something went wrong"), nil, nil
// }
// <<<

// text returns a successful result with one block of text.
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
