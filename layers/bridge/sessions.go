package bridge

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

var errClosed = errors.New("the bridge is shutting down")

// sessions holds the sessions with a server that is older than MCP 2026-07-28, and
// so may keep state in each. On stdio, a session is a process.
//
// A caller's calls always use the same session. In any other, a tool would not see
// what earlier calls have done, and its own work could be lost.
type sessions struct {
	connect func(context.Context) (*host.Session, error)
	maxWait time.Duration // see [Options.MaxWait]

	mu       sync.Mutex
	byCaller map[string]*session // by DID; nil once they are closed
}

// newSessions keeps first for the callers who are not told apart, whose DID is "".
func newSessions(connect func(context.Context) (*host.Session, error), first *host.Reconnecting, maxWait time.Duration) *sessions {
	return &sessions{connect: connect, maxWait: maxWait, byCaller: map[string]*session{"": newSession(first, maxWait)}}
}

func (s *sessions) of(caller string) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byCaller == nil {
		return nil, errClosed
	}
	if s.byCaller[caller] == nil {
		s.byCaller[caller] = newSession(host.NewReconnecting(s.connect), s.maxWait)
	}
	return s.byCaller[caller], nil
}

// close ends all sessions at the same time, since each may take seconds.
func (s *sessions) close() {
	var ending sync.WaitGroup
	s.mu.Lock()
	for _, own := range s.byCaller {
		ending.Go(func() { _ = own.server.Close() })
	}
	s.byCaller = nil
	s.mu.Unlock()
	ending.Wait()
}

// callInSession runs a tool in the session that this caller uses.
func (t *Tools) callInSession(ctx context.Context, caller string, tool *tool, args any, callbacks host.Callbacks) (*mcp.CallToolResult, error) {
	if t.sessions == nil {
		return tool.call(host.WithCallbacks(ctx, callbacks), t.shared, args)
	}
	session, err := t.sessionOf(caller)
	if err != nil {
		return nil, err
	}
	return session.call(ctx, tool, args, callbacks)
}

// offerTo lists the tools that there are now, in the session that this caller uses.
func (t *Tools) offerTo(ctx context.Context, caller string) (host.Offer, error) {
	server := t.shared
	if t.sessions != nil {
		own, err := t.sessionOf(caller)
		if err != nil {
			return host.Offer{}, err
		}
		server = own.server
	}
	session, err := server.Session(ctx)
	if err != nil {
		return host.Offer{}, err
	}
	return session.Offer(ctx)
}

func (t *Tools) sessionOf(caller string) (*session, error) {
	if !t.opts.SeparateCallers {
		caller = ""
	}
	return t.sessions.of(caller)
}
