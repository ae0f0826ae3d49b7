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
	"sync"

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

	connect func(context.Context) (*host.Session, error)
	opts    Options
	list    []*tool
	shared  *host.Reconnecting
	// isStateless is set from MCP 2026-07-28 on, where calls share nothing.
	isStateless bool

	mu       sync.Mutex
	byCaller map[string]*host.Reconnecting // see [Options.SeparateCallers]
}

// Options adjusts [Open].
type Options struct {
	// Only names the tools to offer. If it is empty, all are offered.
	Only []string
	// SeparateCallers gives each DID a session of its own with a server that is
	// older than MCP 2026-07-28. Such a server keeps state in a session, and its
	// questions name no call. Set it only if an allow-list limits the callers.
	SeparateCallers bool
	// Logger hears why a call failed. The default is silence.
	Logger *slog.Logger
}

type tool struct {
	*mcp.Tool
	fields []arguments.Field // its arguments
}

// Open connects to a server and lists its tools. connect is called again if the
// server stops, and should declare elicitation.
func Open(ctx context.Context, connect func(context.Context) (*host.Session, error), opts Options) (*Tools, error) {
	if opts.Logger == nil {
		opts.Logger = slog.New(slog.DiscardHandler)
	}
	tools := &Tools{connect: connect, opts: opts, shared: host.NewReconnecting(connect), byCaller: map[string]*host.Reconnecting{}}
	if err := tools.load(ctx, opts.Only); err != nil {
		return nil, errors.Join(err, tools.Close())
	}
	return tools, nil
}

func (t *Tools) load(ctx context.Context, only []string) error {
	session, err := t.shared.Session(ctx)
	if err != nil {
		return err
	}
	t.isStateless = session.InitializeResult().ProtocolVersion >= "2026-07-28"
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

// Close ends the sessions, and the servers that they started.
func (t *Tools) Close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	err := t.shared.Close()
	for _, server := range t.byCaller {
		err = errors.Join(err, server.Close())
	}
	return err
}

// serverFor returns the connection that the calls of this DID use.
func (t *Tools) serverFor(caller string) *host.Reconnecting {
	if t.isStateless || !t.opts.SeparateCallers {
		return t.shared
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byCaller[caller] == nil {
		t.byCaller[caller] = host.NewReconnecting(t.connect)
	}
	return t.byCaller[caller]
}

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

// call runs a tool for the caller with this DID. Its error is safe to show to them.
func (t *Tools) call(ctx context.Context, caller string, tool *tool, args any) (*mcp.CallToolResult, error) {
	server := t.serverFor(caller)
	call := server.CallTool
	if tool.isRepeatable() {
		call = server.CallRepeatable
	}
	result, err := call(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: args})
	if err == nil || ctx.Err() != nil {
		return result, err
	}
	// The error itself may hold the server's stderr or a private address.
	t.opts.Logger.Error("call failed", "tool", tool.Name, "error", err)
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
