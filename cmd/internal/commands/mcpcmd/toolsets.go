package mcpcmd

// This file connects "ask" to all the servers and agents that its command line names.

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/interact"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/modelclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/secret"
)

// connectAll fails if any server or agent cannot be reached. A model that lacks a tool
// would answer without it.
func connectAll(ctx context.Context, app *cli.App, named *mcpclient.Server, model *modelclient.Flags) (toolsets []host.Toolset, closeAll func(), err error) {
	peers, err := model.Peers(ctx, "")
	if err != nil {
		return nil, nil, err
	}
	var servers []*serverTools
	if named.Given() || len(peers) == 0 {
		for _, server := range named.Each() {
			servers = append(servers, &serverTools{app: app, server: server, session: host.NewReconnecting(server.Connect)})
		}
	}
	closeAll = func() {
		forEach(servers, func(_ int, tools *serverTools) { _ = tools.session.Close() })
	}

	failures := make([]error, len(servers))
	forEach(servers, func(i int, tools *serverTools) { _, failures[i] = tools.session.Session(ctx) })
	for i, tools := range servers {
		if failures[i] != nil {
			closeAll()
			return nil, nil, tools.explain(failures[i])
		}
		toolsets = append(toolsets, tools)
	}
	for i, peer := range peers {
		if err := peer.Connect(ctx); err != nil {
			closeAll()
			err = fmt.Errorf("the agent at %s: %w", secret.URL(model.AgentURLs[i]), err)
			return nil, nil, cli.CannotRun(cli.Hint(err, app.Text("mcphost.hint.agent")))
		}
		toolsets = append(toolsets, peer)
	}
	return toolsets, closeAll, nil
}

// forEach runs do for all servers at the same time, since each may take seconds.
func forEach(servers []*serverTools, do func(int, *serverTools)) {
	var running sync.WaitGroup
	for i, tools := range servers {
		running.Go(func() { do(i, tools) })
	}
	running.Wait()
}

// serverTools is a [host.Toolset] whose progress and questions go to the terminal.
// If the server stops during a conversation, the next question starts it again.
type serverTools struct {
	app     *cli.App
	server  *mcpclient.Server
	session *host.Reconnecting
	last    *host.Offer
}

// Offer repeats the last offer of a server that has gone down, so that the other servers
// can still be used. A call to it then fails, and says why.
func (s *serverTools) Offer(ctx context.Context) (host.Offer, error) {
	offer, err := s.currentOffer(ctx)
	if err == nil && s.last == nil && len(offer.Tools) == 0 {
		s.app.Notef("%s: %s", term.OneLine(offer.Name), s.app.Text("mcphost.no_tools"))
	}
	if err == nil {
		s.last = &offer
	}
	if s.last == nil || ctx.Err() != nil {
		return host.Offer{}, err
	}
	return *s.last, nil
}

func (s *serverTools) currentOffer(ctx context.Context) (host.Offer, error) {
	session, err := s.session.Session(ctx)
	if err != nil {
		return host.Offer{}, s.explain(err)
	}
	offer, err := session.Offer(ctx)
	offer.Instructions = s.app.Secrets.HideCertain(offer.Instructions)
	offer.Name = cmp.Or(s.server.Program.EntryName(), offer.Name) // Two entries may run the same program.
	return offer, s.explain(s.server.Explain(err))
}

func (s *serverTools) Run(ctx context.Context, call host.Call, _ []host.Message) (host.Message, error) {
	session, err := s.session.Session(ctx)
	if err != nil {
		return host.Message{}, s.explain(err)
	}
	ctx = host.WithCallbacks(ctx, interact.Callbacks(s.app, session))
	log := s.server.WatchLog()
	result, err := host.ResultMessage(s.session.CallTool(ctx, call.Params()))
	if result.IsError { // The model is told of the failure. The user can also mend it.
		s.server.ShowLog(log())
		s.server.ShowHint(result.Text)
	}
	return result, s.explain(s.server.Explain(err))
}

// explain says which server an error is about, if there are several.
func (s *serverTools) explain(err error) error {
	if err == nil || s.server.Label == "" {
		return err
	}
	return fmt.Errorf("while using the server %s: %w", s.server.Label, err)
}
