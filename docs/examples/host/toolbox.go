package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/openai/openai-go/v4"
)

// A Toolbox holds tools, in the form that a model needs.
type Toolbox interface {
	Describe(ctx context.Context) ([]Tool, error)
	Call(ctx context.Context, name string, arguments json.RawMessage) (string, error)
}

// A Server is the toolbox of an MCP server.
type Server struct{ *mcp.ClientSession }

// Connect connects to an MCP server, given its command or its URL.
func Connect(ctx context.Context, command []string) (Server, error) {
	child := exec.Command(command[0], command[1:]...)
	child.Stderr = os.Stderr
	var transport mcp.Transport = &mcp.CommandTransport{Command: child}
	if strings.Contains(command[0], "://") {
		transport = &mcp.StreamableClientTransport{Endpoint: command[0]}
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "host", Version: "1.0.0"}, nil)
	session, err := client.Connect(ctx, transport, nil)
	return Server{session}, err
}

// Describe lists the server's tools.
func (s Server) Describe(ctx context.Context) ([]Tool, error) {
	var tools []Tool
	for tool, err := range s.Tools(ctx, nil) {
		if err != nil {
			return nil, fmt.Errorf("cannot use the MCP server: %w", err)
		}
		schema, _ := tool.InputSchema.(map[string]any)
		tools = append(tools, AsFunction(tool.Name, tool.Description, schema))
	}
	return tools, nil
}

// Call calls a tool, and returns the text of its result.
func (s Server) Call(ctx context.Context, name string, arguments json.RawMessage) (string, error) {
	result, err := s.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return "", err
	}
	if result.IsError {
		return "", errors.New(Text(result))
	}
	return Text(result), nil
}

// Text joins the text in a result, which is a list of blocks: text, images and so on.
func Text(result *mcp.CallToolResult) string {
	var texts []string
	for _, block := range result.Content {
		if textBlock, ok := block.(*mcp.TextContent); ok {
			texts = append(texts, textBlock.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// AsFunction describes a tool as the model's API wants it.
func AsFunction(name, description string, schema map[string]any) Tool {
	return openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
		Name:        name,
		Description: openai.String(description),
		Parameters:  schema,
	})
}
