// Package bridge serves the tools of any MCP server to agents: as the skills of
// an A2A agent and as the methods of an ANP agent, at one origin.
//
// It is package stack with someone else's tools in place of the math agent. How
// a task names a tool is this course's own design, since A2A leaves that open.
//
// Read bridge.go first, then a2a.go and anp.go for the two ways in. request.go
// and answer.go read a caller's messages, and result.go turns a result into artifacts.
// With a model, model.go and ask.go take their place.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/secret"
)

// Tools are the tools that a bridge offers, and the server that runs them.
type Tools struct {
	// Name, Version and Description are what the server says of itself.
	Name, Version, Description string

	opts     Options
	list     []*tool
	byName   map[string]*tool
	forModel host.ToolCache[[]*mcp.Tool] // the tools that a model was last offered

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
	// MaxSilence is the longest time between two events of a running task, so that a client
	// does not give up on a slow model or tool. The default is 20 seconds.
	MaxSilence time.Duration
	// Secrets holds the credentials that the server was given, which callers must not see.
	// Give the same set to [host.Connect].
	Secrets *secret.Set
	// Logger hears why a call failed. The default is silence.
	Logger *slog.Logger
	// OnFailure, if set, is given the server's text for each call that fails.
	OnFailure func(text string)
}

// Open connects to a server and lists its tools. connect is called again if the
// server stops, and should declare elicitation.
func Open(ctx context.Context, connect func(context.Context) (*host.Session, error), opts Options) (*Tools, error) {
	if opts.Logger == nil {
		opts.Logger = slog.New(slog.DiscardHandler)
	}
	if opts.OnFailure == nil {
		opts.OnFailure = func(string) {}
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
	instructions := session.InitializeResult().Instructions
	if instructions != "" {
		t.Description += "\n" + t.opts.Secrets.HideCertain(instructions)
	}

	listed, err := host.All(ctx, session.Tools)
	if err != nil {
		return err
	}
	return t.offer(listed)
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

// call runs a tool for the caller with this DID. Its result and its error are safe
// to show to them.
func (t *Tools) call(ctx context.Context, caller string, tool *tool, args any, callbacks host.Callbacks) (*mcp.CallToolResult, error) {
	result, err := t.callAfterLinks(ctx, caller, tool, args, callbacks)
	switch {
	case err == nil:
		hideInResult(result, t.opts.Secrets)
		if result.IsError {
			t.opts.OnFailure(host.FullText(result))
		}
		return result, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	}
	t.opts.OnFailure(err.Error())
	return nil, t.errorForCaller(tool, err)
}
