package mcpserve_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"example.com/protocols/mcp/mcpserve"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	meta       = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	initialize = `{"jsonrpc":"2.0","id":"hi","method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{}}}`
	oldCall    = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"add","arguments":{"a":123,"b":456}}}`
)

var quiet = &mcpserve.Options{Logger: slog.New(slog.DiscardHandler)}

// call returns a tools/call request of revision 2026-07-28.
func call(id any, tool string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%v,"method":"tools/call","params":{%s,"name":%q,"arguments":{"a":123,"b":456}}}`, id, meta, tool)
}

func pingWithDepth(depth int) string {
	arrays := depth - 2 // The message and its params are two levels.
	return `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"x":` + strings.Repeat("[", arrays) + strings.Repeat("]", arrays) + "}}"
}

// newServer returns a server with the tools add, subtract and echo. The tests
// have their own, so that they still pass in a copy that serves other tools.
func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	for name, sign := range map[string]int{"add": 1, "subtract": -1} {
		addTool(server, name, func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			var in struct{ A, B int }
			err := json.Unmarshal(req.Params.Arguments, &in)
			return textResult(fmt.Sprint(in.A + sign*in.B)), err
		})
	}
	addTool(server, "echo", func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return textResult(string(req.Params.Arguments)), nil
	})
	return server
}

func addTool(server *mcp.Server, name string, handler mcp.ToolHandler) {
	server.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}}, handler)
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

// withTool returns the server of newServer with one more tool.
func withTool(name string, run func(context.Context) string) *mcp.Server {
	server := newServer()
	addTool(server, name, func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return textResult(run(ctx)), nil
	})
	return server
}

func serverThatPanics() *mcp.Server {
	return withTool("panic", func(context.Context) string { panic("a secret") })
}

// summary shortens a reply to ID=TEXT, ID=CODE or ID=ok, and a batch to [A B].
func summary(t *testing.T, line string) string {
	t.Helper()
	var batch []json.RawMessage
	if json.Unmarshal([]byte(line), &batch) == nil {
		var summaries []string
		for _, item := range batch {
			summaries = append(summaries, summary(t, string(item)))
		}
		slices.Sort(summaries)
		return fmt.Sprint(summaries)
	}
	var reply struct {
		ID     json.RawMessage
		Method string
		Error  *struct{ Code int }
		Result struct{ Content []struct{ Text string } }
	}
	err := json.Unmarshal([]byte(line), &reply)
	switch {
	case err != nil || strings.Contains(line, "a secret"):
		t.Errorf("bad reply %.200q: %v", line, err)
	case reply.Method != "":
		return reply.Method
	case reply.Error != nil:
		return fmt.Sprintf("%s=%d", reply.ID, reply.Error.Code)
	case len(reply.Result.Content) > 0:
		return fmt.Sprintf("%s=%s", reply.ID, reply.Result.Content[0].Text)
	}
	return fmt.Sprintf("%s=ok", reply.ID)
}
