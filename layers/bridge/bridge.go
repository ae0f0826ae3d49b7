// Package bridge serves the tools of any MCP server to agents: as the skills of
// an A2A agent and as the methods of an ANP agent, at one origin.
//
// It is package stack with someone else's tools in place of the math agent. How
// a task names a tool is this course's own design, since A2A leaves that open.
//
// Read bridge.go first, then a2a.go and anp.go for the two ways in. request.go
// and answer.go read a caller's messages, and result.go turns a result into artifacts.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/secret"
)

// Tools are the tools that a bridge offers, and the server that runs them.
type Tools struct {
	// Name, Version and Description are what the server says of itself.
	Name, Version, Description string

	opts   Options
	list   []*tool
	byName map[string]*tool

	// From MCP 2026-07-28 on, calls have nothing in common, so all use one session.
	shared   *host.Reconnecting
	sessions *sessions // set for an older server
}

// Options adjusts [Open].
type Options struct {
	// Only names the tools to offer. If it is empty, all are offered.
	Only []string
	// SeparateCallers gives each DID a session of its own with a server that is older
	// than MCP 2026-07-28. Use it only with an allow-list, since anyone can make DIDs.
	SeparateCallers bool
	// MaxWait is how long a tool that asks questions waits to be the only call in a session
	// with such a server. The default is ten seconds.
	MaxWait time.Duration
	// Secrets holds the credentials that the server was given, which callers must not see.
	// Give the same set to [host.Connect].
	Secrets *secret.Set
	// Logger hears why a call failed. The default is silence.
	Logger *slog.Logger
}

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

// Open connects to a server and lists its tools. connect is called again if the
// server stops, and should declare elicitation.
func Open(ctx context.Context, connect func(context.Context) (*host.Session, error), opts Options) (*Tools, error) {
	if opts.Logger == nil {
		opts.Logger = slog.New(slog.DiscardHandler)
	}
	tools := &Tools{opts: opts, byName: map[string]*tool{}, shared: host.NewReconnecting(connect)}
	if err := tools.load(ctx, connect); err != nil {
		return nil, errors.Join(err, tools.Close())
	}
	return tools, nil
}

func (t *Tools) load(ctx context.Context, connect func(context.Context) (*host.Session, error)) error {
	session, err := t.shared.Session(ctx)
	if err != nil {
		return err
	}
	if session.InitializeResult().ProtocolVersion < revision.Stateless {
		t.sessions = newSessions(connect, t.shared, cmp.Or(t.opts.MaxWait, 10*time.Second))
	}
	info := cmp.Or(session.InitializeResult().ServerInfo, &mcp.Implementation{})
	t.Name = cmp.Or(info.Name, "bridge")
	t.Version = cmp.Or(info.Version, "0")
	t.Description = "Runs the tools of the MCP server " + t.Name + "."

	listed, err := host.All(ctx, session.Tools)
	if err != nil {
		return err
	}
	var all []string
	for _, each := range listed {
		all = append(all, each.Name)
		if len(t.opts.Only) == 0 || slices.Contains(t.opts.Only, each.Name) {
			t.byName[each.Name] = newTool(toolWithoutSecrets(each, t.opts.Secrets))
			t.list = append(t.list, t.byName[each.Name])
		}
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

// Close ends the sessions, and the servers that they started.
func (t *Tools) Close() error {
	if t.sessions != nil {
		t.sessions.close()
	}
	return t.shared.Close()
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
	if t.byName[name] == nil {
		return nil, noSuchTool(name, t.Names())
	}
	return t.byName[name], nil
}

func noSuchTool(name string, names []string) error {
	return fmt.Errorf("no tool %.100q; the tools are: %.2000s", name, strings.Join(names, ", "))
}

// call runs a tool for the caller with this DID. Its result and its error are safe
// to show to them.
func (t *Tools) call(ctx context.Context, caller string, tool *tool, args any, callbacks host.Callbacks) (*mcp.CallToolResult, error) {
	result, err := t.callInSession(ctx, caller, tool, args, callbacks)
	switch {
	case err == nil:
		hideInResult(result, t.opts.Secrets)
		return result, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	}
	return nil, t.errorForCaller(tool, err)
}

func (t *Tools) callInSession(ctx context.Context, caller string, tool *tool, args any, callbacks host.Callbacks) (*mcp.CallToolResult, error) {
	if t.sessions == nil {
		return tool.call(host.WithCallbacks(ctx, callbacks), t.shared, args)
	}
	if !t.opts.SeparateCallers {
		caller = ""
	}
	session, err := t.sessions.of(caller)
	if err != nil {
		return nil, err
	}
	return session.call(ctx, tool, args, callbacks)
}

func (t *Tools) errorForCaller(tool *tool, err error) error {
	isOurs := func(ours error) bool { return errors.Is(err, ours) }
	if slices.ContainsFunc([]error{errNeedsInput, errNotWaiting, errBusy, errAfterCancel, errClosed}, isOurs) {
		return err
	}
	// The error itself may hold the server's stderr or a private address.
	t.opts.Logger.Error("call failed", "tool", tool.Name, "error", err)
	if errors.Is(err, errNotStarted) {
		return errNotStarted
	}
	if host.IsConnectionLost(err) {
		return errors.New("the MCP server stopped, so the tool may or may not have run")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("the tool did not answer in time, and may or may not have run")
	}
	if errors.Is(err, limit.ErrExceeded) {
		return err
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return fmt.Errorf("the MCP server refused the call: %s", refusal.Message)
	}
	return errors.New("the call failed, and the tool may or may not have run; the bridge's log says why")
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

// description is never empty, since A2A and the official ANP client both require one.
func (t *tool) description() string {
	return cmp.Or(t.Description, t.Title, t.Name)
}
