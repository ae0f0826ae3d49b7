package bridge

// Before MCP 2026-07-28, a question does not say which call it belongs to. So package
// host passes one on only while a single call is running, and refuses it otherwise.
// That keeps questions from crossing. This file makes refusals rare: calls take
// turns, and a tool that asks questions never starts beside another call.

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// turnWait is how long a call waits for those that are running.
const turnWait = time.Second

// A session is the one that a caller's calls share, with what it has learned of each tool.
type session struct {
	server *host.Reconnecting

	mu      sync.Mutex
	running int
	idle    chan struct{}  // closed, and replaced, when running falls to zero
	hasRun  map[*tool]bool // the tools that have had a call to its end
	asks    map[*tool]bool // the tools that are known to ask questions
}

func newSession(server *host.Reconnecting) *session {
	return &session{server: server, idle: make(chan struct{}), hasRun: map[*tool]bool{}, asks: map[*tool]bool{}}
}

// enter waits for a call's turn. Then call leave. It returns false if the tool asks
// questions, and they could not be told from another call's in this session.
func (s *session) enter(ctx context.Context, tool *tool) bool {
	waiting, cancel := context.WithTimeout(ctx, turnWait)
	defer cancel()
	s.mu.Lock()
	// A server that has never asked is not slowed down, once each tool has shown that.
	needsTurn := len(s.asks) > 0 || !s.hasRun[tool]
	for needsTurn && s.running > 0 && waiting.Err() == nil {
		idle := s.idle
		s.mu.Unlock()
		select {
		case <-idle:
		case <-waiting.Done():
		}
		s.mu.Lock()
	}
	asks := s.asks[tool]
	isAlone := s.running == 0
	s.running++
	s.mu.Unlock()

	if asks && (!isAlone || s.server.RefusesQuestions(ctx)) {
		s.leave(tool)
		return false
	}
	return true
}

func (s *session) leave(tool *tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hasRun[tool] = true
	s.running--
	if s.running == 0 {
		close(s.idle)
		s.idle = make(chan struct{})
	}
}

func (s *session) noteThatItAsks(tool *tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.asks[tool] = true
}

// call runs a tool that has entered, and learns whether it asks questions.
func (s *session) call(ctx context.Context, tool *tool, args any, callbacks host.Callbacks) (*mcp.CallToolResult, error) {
	ask := callbacks.Elicit
	callbacks.Elicit = func(ctx context.Context, question *mcp.ElicitParams) (*mcp.ElicitResult, error) {
		s.noteThatItAsks(tool)
		return ask(ctx, question)
	}
	var wasRefused atomic.Bool
	callbacks.QuestionRefused = func() { wasRefused.Store(true) }
	result, err := tool.call(host.WithCallbacks(ctx, callbacks), s.server, args)

	hasFailed := ctx.Err() == nil && (err != nil || result.IsError)
	if hasFailed && wasRefused.Load() { // So the next try will run alone.
		s.noteThatItAsks(tool)
	}
	return result, err
}
