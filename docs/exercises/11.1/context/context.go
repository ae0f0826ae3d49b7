// Context is an MCP server with no tools: it offers a resource and a prompt.
package main

import (
	"cmp"
	"context"
	"log"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// readme is a resource: data that the application chooses to show the model.
func readme(_ context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	text, err := os.ReadFile(cmp.Or(os.Getenv("README"), "README.md"))
	if err != nil {
		return nil, err
	}
	contents := &mcp.ResourceContents{URI: req.Params.URI, Text: string(text)}
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{contents}}, nil
}

// review is a prompt: a template that the user picks and fills in.
func review(_ context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	request := &mcp.TextContent{Text: "Please review this code:\n" + req.Params.Arguments["code"]}
	message := &mcp.PromptMessage{Role: "user", Content: request}
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{message}}, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "project", Version: "1.0.0"}, nil)

	// >>> solution
	server.AddResource(&mcp.Resource{URI: "file:///README.md", Name: "README", MIMEType: "text/markdown"}, readme)
	server.AddPrompt(&mcp.Prompt{
		Name:        "code_review",
		Description: "Asks for a review of some code",
		Arguments:   []*mcp.PromptArgument{{Name: "code", Required: true}},
	}, review)
	// >>> starter todo
	// <<<

	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
