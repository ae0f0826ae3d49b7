// Package calculator is an MCP server that does exact arithmetic.
//
// It offers one of each thing that a server can: tools for the model to call,
// a resource for the application to read, and a prompt for the user to pick.
// Read calculator.go first, for the tools, then context.go for the other two.
//
// Package mcpserve puts it on stdio or HTTP. For a shorter first example, read
// cmd/hello.
package calculator

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/number"
)

// Name is what the server calls itself.
const Name = "calculator-server"

// New returns the calculator, ready to be served on any transport.
func New() *mcp.Server {
	server := mcp.NewServer(
		&mcp.Implementation{Name: Name, Version: "1.0.0"},
		&mcp.ServerOptions{Capabilities: capabilities},
	)
	server.AddTool(tool("add", "Add two numbers: a + b", add))
	server.AddTool(tool("subtract", "Subtract b from a: a - b", subtract))
	server.AddTool(tool("multiply", "Multiply two numbers: a * b", multiply))
	server.AddTool(tool("divide", "Divide a by b: a / b", divide))
	server.AddResource(guide, readGuide)
	server.AddPrompt(solve, getSolve)
	return server
}

// capabilities tells clients what this server offers. The SDK's default would
// also promise log messages, and notifications when a list changes.
var capabilities = &mcp.ServerCapabilities{
	Tools:     &mcp.ToolCapabilities{},
	Resources: &mcp.ResourceCapabilities{},
	Prompts:   &mcp.PromptCapabilities{},
}

// An operation works on exact fractions, so 0.1 + 0.2 is 0.3.
type operation func(a, b *big.Rat) (*big.Rat, error)

func add(a, b *big.Rat) (*big.Rat, error)      { return a.Add(a, b), nil }
func subtract(a, b *big.Rat) (*big.Rat, error) { return a.Sub(a, b), nil }
func multiply(a, b *big.Rat) (*big.Rat, error) { return a.Mul(a, b), nil }

func divide(a, b *big.Rat) (*big.Rat, error) {
	if b.Sign() == 0 {
		return nil, number.ErrZero
	}
	return a.Quo(a, b), nil
}

// A model knows a tool only by its name, its description and its schemas.
// Strings are allowed because JSON has no 1/3, and many clients round long
// numbers.
const (
	inputSchema = `{
		"type": "object",
		"properties": {
			"a": {"anyOf": [{"type": "number"}, {"type": "string"}]},
			"b": {"anyOf": [{"type": "number"}, {"type": "string"}]}
		},
		"required": ["a", "b"],
		"additionalProperties": false
	}`
	outputSchema = `{
		"type": "object",
		"properties": {"exact": {"type": "string"}},
		"required": ["exact"]
	}`
)

// Result is the structured result of every tool.
type Result struct {
	// Exact is a decimal or a fraction, which can be the next call's argument.
	Exact string `json:"exact"`
}

// tool returns a tool's definition, which tools/list shows, and its handler,
// which tools/call runs.
func tool(name, description string, op operation) (*mcp.Tool, mcp.ToolHandler) {
	definition := &mcp.Tool{
		Name:         name,
		Description:  description,
		InputSchema:  json.RawMessage(inputSchema),
		OutputSchema: json.RawMessage(outputSchema),
		Annotations:  &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}
	handler := func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		x, err := calculate(op, req.Params.Arguments)
		if err != nil {
			// A failed calculation is still a result: the model reads it and
			// can try again. Returning err would make it a protocol error.
			return &mcp.CallToolResult{Content: text(err.Error()), IsError: true}, nil
		}
		return &mcp.CallToolResult{
			Content:           text(number.Text(x)),           // for the model
			StructuredContent: Result{Exact: number.Exact(x)}, // for programs
		}, nil
	}
	return definition, handler
}

func calculate(op operation, arguments json.RawMessage) (*big.Rat, error) {
	a, b, err := operands(arguments)
	if err != nil {
		return nil, err
	}
	x, err := op(a, b)
	if err != nil {
		return nil, err
	}
	if err := number.Check(x); err != nil {
		return nil, fmt.Errorf("the result is %w", err)
	}
	return x, nil
}

func text(s string) []mcp.Content {
	return []mcp.Content{&mcp.TextContent{Text: s}}
}
