package bridge

// This file has one tool, and how it is chosen and called.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/host"
)

type tool struct {
	*mcp.Tool
	fields   []arguments.Field // its arguments
	takesAny bool              // it may have others too
	example  string            // a text that calls it
}

func newTool(listed *mcp.Tool) *tool {
	fields := arguments.Fields(listed.InputSchema)
	return &tool{Tool: listed, fields: fields, takesAny: takesAny(listed.InputSchema, fields), example: exampleCall(listed.Name, fields)}
}

// description is never empty, since A2A and the official ANP client both require one.
func (t *tool) description() string {
	return cmp.Or(t.Description, t.Title, t.Name)
}

// allowed returns those of the server's tools that [Options.Only] allows, safe to show.
func (t *Tools) allowed(listed []*mcp.Tool) []*mcp.Tool {
	var allowed []*mcp.Tool
	for _, each := range listed {
		if len(t.opts.Only) == 0 || slices.Contains(t.opts.Only, each.Name) {
			allowed = append(allowed, toolWithoutSecrets(each, t.opts.Secrets))
		}
	}
	return allowed
}

// offer keeps the allowed tools, and fails if one that was asked for is missing.
func (t *Tools) offer(listed []*mcp.Tool) error {
	for _, each := range t.allowed(listed) {
		t.byName[each.Name] = newTool(each)
		t.list = append(t.list, t.byName[each.Name])
	}
	var all []string
	for _, each := range listed {
		all = append(all, each.Name)
	}
	if len(all) == 0 {
		return errors.New("the server has no tools")
	}
	for _, name := range t.opts.Only {
		if t.byName[name] == nil {
			return noSuchTool(name, all)
		}
	}
	return nil
}

func (t *Tools) find(name string) (*tool, error) {
	if t.byName[name] == nil {
		return nil, noSuchTool(name, t.Names())
	}
	return t.byName[name], nil
}

func noSuchTool(name string, names []string) error {
	return fmt.Errorf("no tool %.100q; the tools are: %.2000s", name, strings.Join(names, ", "))
}

var errNotStarted = errors.New("the tool was not run, because no session with the MCP server could be opened; the bridge's log says why")

// call repeats a call whose server stops only if that server says that running the
// tool twice does no harm.
func (t *tool) call(ctx context.Context, server *host.Reconnecting, args any) (*mcp.CallToolResult, error) {
	if ctx.Err() != nil { // It was canceled while it waited for its turn.
		return nil, ctx.Err()
	}
	params := &mcp.CallToolParams{Name: t.Name, Arguments: args}
	if t.Annotations != nil && (t.Annotations.ReadOnlyHint || t.Annotations.IdempotentHint) {
		return server.CallRepeatable(ctx, params)
	}
	if _, err := server.Session(ctx); err != nil {
		return nil, errors.Join(errNotStarted, err)
	}
	return server.CallTool(ctx, params)
}
