package bridge

// Before MCP 2026-07-28, a server may keep state for each session, and its questions
// do not say which call they belong to. So this file keeps two rules for such a
// server: callers share no session, and a session runs one call at a time. On stdio,
// each session is a process.

import (
	"context"
	"errors"
	"sync"
	"time"

	"example.com/protocols/mcp/host"
)

const (
	// turnWait is how long a call waits for its caller's session, so that quick calls
	// all see the same state. Then it gets an extra session, which ends with the call.
	turnWait = time.Second
	// maxExtraSessions is how many of those one caller may have. Further calls wait.
	maxExtraSessions = 32
)

type sessions struct {
	connect    func(context.Context) (*host.Session, error)
	maxCallers int // see [Options.MaxCallers]

	ending sync.WaitGroup // the goroutines that end sessions

	mu       sync.Mutex
	byCaller map[string]*callerSession   // by DID; the callers who do not sign share ""
	extra    map[*host.Reconnecting]bool // the extra sessions that are open
	isClosed bool
}

type callerSession struct {
	server *host.Reconnecting
	turn   chan struct{} // holds a value while a call uses server; never closed
	extra  chan struct{} // holds a value for each extra session; never closed

	// Guarded by the mu of sessions.
	calls    int // that run or wait
	lastUsed time.Time
}

// newSessions keeps first for the callers who do not sign.
func newSessions(connect func(context.Context) (*host.Session, error), first *host.Reconnecting, maxCallers int) *sessions {
	return &sessions{
		connect:    connect,
		maxCallers: maxCallers,
		byCaller:   map[string]*callerSession{"": newCallerSession(first)},
		extra:      map[*host.Reconnecting]bool{},
	}
}

func newCallerSession(server *host.Reconnecting) *callerSession {
	return &callerSession{server: server, turn: make(chan struct{}, 1), extra: make(chan struct{}, maxExtraSessions)}
}

var errClosed = errors.New("the bridge is shutting down")

// use calls run with a session that nothing else is using.
func (s *sessions) use(ctx context.Context, caller string, run func(*host.Reconnecting)) error {
	own, err := s.enter(caller)
	if err != nil {
		return err
	}
	defer s.leave(own)

	var extra chan struct{} // nil, so it is not chosen, until turnWait has passed
	waited := time.After(turnWait)
	for {
		select {
		case own.turn <- struct{}{}:
			run(own.server)
			s.inBackground(func() {
				own.server.EndIfQuestionsAreRefused()
				<-own.turn
			})
			return nil
		case <-waited:
			extra = own.extra
		case extra <- struct{}{}:
			return s.useExtra(own, run)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *sessions) useExtra(own *callerSession, run func(*host.Reconnecting)) error {
	server := host.NewReconnecting(s.connect)
	s.mu.Lock()
	s.extra[server] = true
	isClosed := s.isClosed
	s.mu.Unlock()
	if isClosed {
		return errClosed
	}
	run(server)
	s.inBackground(func() {
		_ = server.Close() // The call has its result.
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.extra, server)
		<-own.extra
	})
	return nil
}

// inBackground is for ending a session, which may take seconds.
func (s *sessions) inBackground(end func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isClosed { // Otherwise close has ended it.
		s.ending.Go(end)
	}
}

func (s *sessions) enter(caller string) (*callerSession, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed {
		return nil, errClosed
	}
	own := s.byCaller[caller]
	if own == nil {
		s.makeRoom()
		own = newCallerSession(host.NewReconnecting(s.connect))
		s.byCaller[caller] = own
	}
	own.calls++
	return own, nil
}

func (s *sessions) leave(own *callerSession) {
	s.mu.Lock()
	defer s.mu.Unlock()
	own.calls--
	own.lastUsed = time.Now()
}

// makeRoom ends the idle sessions that have been unused for the longest, until
// there is room for one more DID. It needs s.mu.
func (s *sessions) makeRoom() {
	for s.maxCallers > 0 && len(s.byCaller) > s.maxCallers {
		var oldest *callerSession
		var oldestDID string
		for did, each := range s.byCaller {
			isIdle := did != "" && each.calls == 0
			if isIdle && (oldest == nil || each.lastUsed.Before(oldest.lastUsed)) {
				oldest = each
				oldestDID = did
			}
		}
		if oldest == nil {
			return
		}
		delete(s.byCaller, oldestDID)
		s.ending.Go(func() { _ = oldest.server.Close() })
	}
}

// close ends all sessions at the same time, and waits for that.
func (s *sessions) close() {
	s.mu.Lock()
	if !s.isClosed {
		s.isClosed = true
		for _, own := range s.byCaller {
			s.ending.Go(func() { _ = own.server.Close() })
		}
		for server := range s.extra {
			s.ending.Go(func() { _ = server.Close() })
		}
	}
	s.mu.Unlock()
	s.ending.Wait()
}
