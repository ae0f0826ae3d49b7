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

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/arguments"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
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
	// MaxCallers is how many DIDs keep a session with a server that is older than
	// MCP 2026-07-28. Past it, the one that has been idle for the longest loses its
	// session. Zero means no limit, which is safe only with an allow-list.
	MaxCallers int
	// Secrets holds the credentials that the server was given, which callers must not see.
	// Give the same set to [host.Connect].
	Secrets *secret.Set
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
	if session.InitializeResult().ProtocolVersion < "2026-07-28" {
		t.sessions = newSessions(connect, t.shared, t.opts.MaxCallers)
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
			t.byName[each.Name] = &tool{Tool: each, fields: arguments.Fields(each.InputSchema)}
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
func (t *Tools) call(ctx context.Context, caller string, tool *tool, args any) (*mcp.CallToolResult, error) {
	var result *mcp.CallToolResult
	var err error
	run := func(server *host.Reconnecting) {
		call := server.CallTool
		if tool.isRepeatable() {
			call = server.CallRepeatable
		}
		result, err = call(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: args})
	}
	if t.sessions == nil {
		run(t.shared)
	} else if err := t.sessions.use(ctx, caller, run); err != nil {
		return nil, err
	}
	switch {
	case err == nil:
		hideSecrets(result, t.opts.Secrets)
		return result, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	}
	return nil, t.errorForCaller(tool, err)
}

func (t *Tools) errorForCaller(tool *tool, err error) error {
	// The error itself may hold the server's stderr or a private address.
	t.opts.Logger.Error("call failed", "tool", tool.Name, "error", err)
	if host.IsConnectionLost(err) {
		return errors.New("the MCP server stopped, so the tool may or may not have run")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("the tool did not answer in time, and may or may not have run")
	}
	if errors.Is(err, limit.ErrExceeded) || errors.Is(err, errNeedsInput) {
		return err
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return fmt.Errorf("the MCP server refused the call: %s", refusal.Message)
	}
	return errors.New("the call failed; the bridge's log says why")
}

// isRepeatable reports whether the server says that running the tool twice does no harm.
func (t *tool) isRepeatable() bool {
	return t.Annotations != nil && (t.Annotations.ReadOnlyHint || t.Annotations.IdempotentHint)
}

// description is never empty, since A2A and the official ANP client both require one.
func (t *tool) description() string {
	return cmp.Or(t.Description, t.Title, t.Name)
}
