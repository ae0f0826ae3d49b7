package bridge

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// maxExtraSessions is how many calls at once may have a session of their own.
const maxExtraSessions = 32

var (
	errClosed = errors.New("the bridge is shutting down")
	errBusy   = fmt.Errorf("the tool was not run, because %d others are waiting for answers; try again later", maxExtraSessions)
)

// sessions holds the sessions with a server that is older than MCP 2026-07-28, and
// so may keep state in each. On stdio, a session is a process.
type sessions struct {
	connect func(context.Context) (*host.Session, error)

	mu       sync.Mutex
	byCaller map[string]*session         // by DID; nil once they are closed
	extra    map[*host.Reconnecting]bool // each runs one call
}

// newSessions keeps first for the callers who are not told apart, whose DID is "".
func newSessions(connect func(context.Context) (*host.Session, error), first *host.Reconnecting) *sessions {
	return &sessions{connect: connect, byCaller: map[string]*session{"": newSession(first)}, extra: map[*host.Reconnecting]bool{}}
}

// call runs a tool in its caller's session if it can; see [session.enter].
func (s *sessions) call(ctx context.Context, caller string, tool *tool, args any, callbacks host.Callbacks) (*mcp.CallToolResult, error) {
	own, err := s.of(caller)
	if err != nil {
		return nil, err
	}
	if own.enter(ctx, tool) {
		defer own.leave(tool)
		return own.call(ctx, tool, args, callbacks)
	}

	server, err := s.openExtra()
	if err != nil {
		return nil, err
	}
	defer func() { go s.closeExtra(server) }() // That may take seconds.
	ask := callbacks.Elicit
	callbacks.Elicit = func(ctx context.Context, question *mcp.ElicitParams) (*mcp.ElicitResult, error) {
		question.Message += "\n(This call has a new session with the server, so it shares no memory with other calls.)"
		return ask(ctx, question)
	}
	return tool.call(host.WithCallbacks(ctx, callbacks), server, args)
}

func (s *sessions) of(caller string) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byCaller == nil {
		return nil, errClosed
	}
	if s.byCaller[caller] == nil {
		s.byCaller[caller] = newSession(host.NewReconnecting(s.connect))
	}
	return s.byCaller[caller], nil
}

func (s *sessions) openExtra() (*host.Reconnecting, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byCaller == nil {
		return nil, errClosed
	}
	if len(s.extra) >= maxExtraSessions {
		return nil, errBusy
	}
	server := host.NewReconnecting(s.connect)
	s.extra[server] = true
	return server, nil
}

func (s *sessions) closeExtra(server *host.Reconnecting) {
	_ = server.Close() // Its call has its result.
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.extra, server)
}

// close ends all sessions at the same time, since each may take seconds.
func (s *sessions) close() {
	var ending sync.WaitGroup
	s.mu.Lock()
	for _, own := range s.byCaller {
		ending.Go(func() { _ = own.server.Close() })
	}
	for server := range s.extra {
		ending.Go(func() { _ = server.Close() })
	}
	s.byCaller = nil
	s.mu.Unlock()
	ending.Wait()
}
