package calculator

import (
	"context"
	_ "embed" // for guide.md
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A resource is data with a URI. The application decides when to read it.
var guide = &mcp.Resource{
	URI:         "calculator://guide",
	Name:        "guide",
	Description: "How to write numbers and read results",
	MIMEType:    "text/markdown",
}

//go:embed guide.md
var guideText string

func readGuide(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{
		{URI: guide.URI, MIMEType: guide.MIMEType, Text: guideText},
	}}, nil
}

// A prompt is a message with blanks. The user picks it, often as a /command.
var solve = &mcp.Prompt{
	Name:        "solve",
	Description: "Work through a problem step by step",
	Arguments: []*mcp.PromptArgument{
		{Name: "problem", Description: "The problem, in words or symbols", Required: true},
	},
}

func getSolve(_ context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	problem := strings.TrimSpace(req.Params.Arguments["problem"])
	if problem == "" {
		return nil, &jsonrpc.Error{
			Code:    jsonrpc.CodeInvalidParams,
			Message: `argument "problem" is missing`,
		}
	}
	message := "Solve this, with one calculator call for each step: " + problem
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{
		{Role: "user", Content: &mcp.TextContent{Text: message}},
	}}, nil
}
