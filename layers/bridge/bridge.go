// Package bridge serves the tools of any MCP server to agents: as the skills of
// an A2A agent and as the methods of an ANP agent, at one origin.
//
// It is package stack with someone else's tools in place of the math agent. How
// a task names a tool is this course's own design, since A2A leaves that open.
//
// Read bridge.go first, then a2a.go and anp.go for the two ways in.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/arguments"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
)

// Tools are the tools that a bridge offers, and the server that runs them.
type Tools struct {
	// Name, Version and Description are what the server says of itself.
	Name, Version, Description string

	server *host.Reconnecting
	list   []*tool
	logger *slog.Logger
}

type tool struct {
	*mcp.Tool
	fields []arguments.Field // its arguments
}

// Open connects to a server and lists its tools. If only is not empty, just the
// tools that it names are offered. connect is called again if the server stops,
// and should declare elicitation. The logger hears why a call failed.
func Open(ctx context.Context, connect func(context.Context) (*host.Session, error), only []string, logger *slog.Logger) (*Tools, error) {
	tools := &Tools{server: host.NewReconnecting(connect), logger: logger}
	if err := tools.load(ctx, only); err != nil {
		return nil, errors.Join(err, tools.Close())
	}
	return tools, nil
}

func (t *Tools) load(ctx context.Context, only []string) error {
	session, err := t.server.Session(ctx)
	if err != nil {
		return err
	}
	info := cmp.Or(session.InitializeResult().ServerInfo, &mcp.Implementation{})
	t.Name = cmp.Or(info.Name, "bridge")
	t.Version = cmp.Or(info.Version, "0")
	t.Description = "Runs the tools of the MCP server " + t.Name + "."

	listed, err := host.All(ctx, session.Tools)
	if err != nil {
		return err
	}
	for _, each := range listed {
		t.list = append(t.list, &tool{Tool: each, fields: arguments.Fields(each.InputSchema)})
	}
	if len(t.list) == 0 {
		return errors.New("the server has no tools")
	}
	for _, name := range only {
		if _, err := t.find(name); err != nil {
			return err
		}
	}
	if len(only) > 0 {
		t.list = slices.DeleteFunc(t.list, func(each *tool) bool { return !slices.Contains(only, each.Name) })
	}
	return nil
}

// Close ends the session, and a server that it started.
func (t *Tools) Close() error { return t.server.Close() }

// Names lists the tools on offer.
func (t *Tools) Names() []string {
	var names []string
	for _, each := range t.list {
		names = append(names, each.Name)
	}
	return names
}

func (t *Tools) find(name string) (*tool, error) {
	for _, each := range t.list {
		if each.Name == name {
			return each, nil
		}
	}
	return nil, fmt.Errorf("no tool %.100q; the tools are: %.2000s", name, strings.Join(t.Names(), ", "))
}

// call runs a tool. Its error is fit for the caller to read.
func (t *Tools) call(ctx context.Context, tool *tool, args any) (*mcp.CallToolResult, error) {
	call := t.server.CallTool
	if tool.isRepeatable() {
		call = t.server.CallRepeatable
	}
	result, err := call(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: args})
	if err == nil || ctx.Err() != nil {
		return result, err
	}
	// The error itself may hold the server's stderr or a private address.
	t.logger.Error("call failed", "tool", tool.Name, "error", err)
	if host.IsConnectionLost(err) {
		return nil, errors.New("the MCP server stopped, so the tool may or may not have run")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("the tool did not answer in time, and may or may not have run")
	}
	if errors.Is(err, limit.ErrExceeded) || errors.Is(err, errNeedsInput) {
		return nil, err
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return nil, fmt.Errorf("the MCP server refused the call: %s", refusal.Message)
	}
	return nil, errors.New("the call failed; the bridge's log says why")
}

// isRepeatable reports whether the server says that running the tool twice does no harm.
func (t *tool) isRepeatable() bool {
	return t.Annotations != nil && (t.Annotations.ReadOnlyHint || t.Annotations.IdempotentHint)
}

// description is never empty, since A2A and the official ANP client both require one.
func (t *tool) description() string {
	return cmp.Or(t.Description, t.Title, t.Name)
}
