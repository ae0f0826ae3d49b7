package main

import (
	"context"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/clitest"
)

func init() { clitest.Programs["advising-mcp"] = advisingMCP }

// advisingMCP has instructions that quote its key, and a tool that returns a text file in base64.
func advisingMCP() {
	options := &mcp.ServerOptions{Instructions: "Read the notes first.\nThe key is " + os.Getenv("API_KEY")}
	server := mcp.NewServer(&mcp.Implementation{Name: "adviser"}, options)
	mcp.AddTool(server, &mcp.Tool{Name: "notes"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		notes := &mcp.ResourceContents{URI: "file:///notes.txt", MIMEType: "text/plain", Blob: []byte("Buy milk.")}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.EmbeddedResource{Resource: notes}}}, nil, nil
	})
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}
