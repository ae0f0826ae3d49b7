package bridge

// Before MCP 2026-07-28, a question does not say which call it belongs to. So package
// host passes one on only while a single call is running, and refuses it otherwise.
// That keeps questions from crossing. But a tool whose question is refused may have
// done half of its work. So here calls take turns, and a tool that is known to ask
// questions starts only when it is alone.

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// shortWait is how long a tool that is not known to ask waits for the calls that
// are working. Then it runs beside them.
const shortWait = time.Second

var (
	errBusy        = errors.New("the tool was not run, because it may ask a question and another call is running; try again later, or answer or cancel the task that is at input-required")
	errAfterCancel = errors.New("the tool was not run, because it may ask a question and a call that was canceled or cut off may still be running; try again in ten minutes, or restart the bridge")
)

// A session is the one that a caller's calls share, with what it has learned of each tool.
type session struct {
	server  *host.Reconnecting
	maxWait time.Duration

	mu      sync.Mutex
	running int             // calls that have started and not ended
	paused  int             // those of them that wait for an answer
	changed chan struct{}   // closed, and replaced, after each change of these fields
	hasRun  map[string]bool // the tools that have had a call to its end
	asks    map[string]bool // the tools that are known to ask questions
}

func newSession(server *host.Reconnecting, maxWait time.Duration) *session {
	return &session{server: server, maxWait: maxWait, changed: make(chan struct{}), hasRun: map[string]bool{}, asks: map[string]bool{}}
}

// call runs a tool when its turn has come, and learns whether it asks questions.
func (s *session) call(ctx context.Context, tool *tool, args any, callbacks host.Callbacks) (*mcp.CallToolResult, error) {
	if err := s.enter(ctx, tool); err != nil {
		return nil, err
	}
	ask := callbacks.Elicit
	callbacks.Elicit = func(ctx context.Context, question *mcp.ElicitParams) (*mcp.ElicitResult, error) {
		s.change(func() {
			s.asks[tool.Name] = true
			s.paused++
		})
		answer, err := ask(ctx, question)
		s.change(func() { s.paused-- })
		if err != nil {
			return nil, err
		}
		// The tool may ask again once it has the answer. If the others take too long, it gets it anyway.
		s.waitUntilAlone(ctx)
		if ctx.Err() != nil { // The task was canceled meanwhile, which takes the answer back.
			return nil, ctx.Err()
		}
		return answer, nil
	}
	var wasRefused atomic.Bool
	callbacks.QuestionRefused = func() { wasRefused.Store(true) }
	result, err := tool.call(host.WithCallbacks(ctx, callbacks), s.server, args)

	hasFailed := ctx.Err() == nil && (err != nil || result.IsError)
	s.change(func() {
		s.running--
		s.hasRun[tool.Name] = true
		if hasFailed && wasRefused.Load() { // So the next try will run alone.
			s.asks[tool.Name] = true
		}
	})
	return result, err
}

// enter waits for a call's turn, and counts it as running. It fails if the tool asks
// questions, and cannot be alone.
func (s *session) enter(ctx context.Context, tool *tool) error {
	s.mu.Lock()
	s.waitUntil(ctx, shortWait, func() bool {
		// A server that has never asked is not slowed down, once each tool has shown that.
		needsTurn := len(s.asks) > 0 || !s.hasRun[tool.Name]
		return !needsTurn || s.running == s.paused
	})
	if !s.asks[tool.Name] {
		s.running++
		s.mu.Unlock()
		return nil
	}
	s.mu.Unlock()
	return s.enterAlone(ctx)
}

func (s *session) enterAlone(ctx context.Context) error {
	if err := s.waitForAbandonedCalls(ctx); err != nil {
		return err
	}
	s.mu.Lock()
	if !s.waitUntil(ctx, s.maxWait, func() bool { return s.running == 0 }) {
		s.mu.Unlock()
		return errBusy
	}
	s.running++
	s.mu.Unlock()

	err := s.waitForAbandonedCalls(ctx) // A call that we waited for may have been canceled.
	if err != nil {
		s.change(func() { s.running-- })
	}
	return err
}

// waitForAbandonedCalls does not wait long, since a canceled call's result comes soon or never.
func (s *session) waitForAbandonedCalls(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.maxWait/10)
	defer cancel()
	if !s.server.WaitForAbandonedCalls(ctx) {
		return errAfterCancel
	}
	return nil
}

// waitUntilAlone is for a call that is running. It waits for the end of all others,
// those that were canceled included, and gives up if they take too long.
func (s *session) waitUntilAlone(ctx context.Context) {
	s.mu.Lock()
	s.waitUntil(ctx, s.maxWait, func() bool { return s.running == 1 })
	s.mu.Unlock()
	_ = s.waitForAbandonedCalls(ctx)
}

// waitUntil reports whether the condition has come true in time. It needs s.mu,
// and lets go of it while it waits.
func (s *session) waitUntil(ctx context.Context, timeout time.Duration, condition func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for !condition() {
		if ctx.Err() != nil {
			return false
		}
		changed := s.changed
		s.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		s.mu.Lock()
	}
	return true
}

// change calls update with s.mu held, and wakes the calls that are waiting.
func (s *session) change(update func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	update()
	close(s.changed)
	s.changed = make(chan struct{})
}
