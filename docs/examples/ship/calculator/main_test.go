package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// call starts the server as a host would, and calls one tool.
// It returns the text of the result, and whether that is a tool error.
func call(t *testing.T, tool string, arguments map[string]any) (text string, isError bool) {
	server := exec.Command("go", "run", ".")
	server.Stderr = os.Stderr
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1.0.0"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()

	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func TestAdd(t *testing.T) {
	text, isError := call(t, "add", map[string]any{"a": 123, "b": 456})
	if isError || text != `{"result":579}` {
		t.Errorf("got %s, want the result 579", text)
	}
}

func TestDivideByZeroIsAToolError(t *testing.T) {
	text, isError := call(t, "divide", map[string]any{"a": 1, "b": 0})
	if !isError || text != "cannot divide by zero" {
		t.Errorf("got %s, want a tool error that gives the reason", text)
	}
}
