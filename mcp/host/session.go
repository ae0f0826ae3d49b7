package host

import (
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Session is a connection to one server. Its methods are safe for concurrent use.
type Session struct {
	*mcp.ClientSession

	// conn is replaced when the server has forgotten its session; see expiry.go.
	// It is nil if the caller has made the Session around a client of their own.
	conn    atomic.Pointer[connection]
	mu      sync.Mutex // held while a call starts on conn, and while conn is replaced
	renewMu sync.Mutex // held while a new connection is opened
}

func newSession(conn *connection) *Session {
	session := &Session{ClientSession: conn.sdk}
	session.conn.Store(conn)
	conn.owner = session
	return session
}

// current returns the SDK's session that is now in use.
func (s *Session) current() *mcp.ClientSession {
	conn := s.conn.Load()
	if conn == nil {
		return s.ClientSession
	}
	return conn.sdk
}

// ID returns the id that an HTTP server has given the session, or "".
func (s *Session) ID() string { return s.current().ID() }

// InitializeResult returns what the server said about itself, with the revision
// that it really named.
func (s *Session) InitializeResult() *mcp.InitializeResult {
	conn := s.conn.Load()
	if conn != nil && conn.firstRevisionResult != nil {
		return conn.firstRevisionResult
	}
	return s.current().InitializeResult()
}

// Wait returns when the session has ended for good.
func (s *Session) Wait() error {
	for {
		sdk := s.current()
		err := sdk.Wait()
		if s.current() == sdk {
			return err
		}
	}
}

// Close ends the session, and the calls that are still running. When it
// returns, a server that we started is gone.
func (s *Session) Close() error {
	conn := s.conn.Load()
	for conn != nil {
		conn.close()
		if s.conn.Load() == conn {
			return nil
		}
		conn = s.conn.Load() // It was replaced at this very moment.
	}
	return s.ClientSession.Close()
}
