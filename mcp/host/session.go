package host

import (
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Session is a connection to one server. Its methods are safe for concurrent use.
type Session struct {
	*mcp.ClientSession

	renewMu sync.Mutex // held while a new connection is opened

	mu sync.Mutex // guards the fields below
	// conn is replaced when the server has forgotten its session; see expiry.go.
	// It is nil if the caller has made the Session around a client of their own.
	conn     *connection
	isClosed bool
}

func newSession(conn *connection) *Session {
	session := &Session{ClientSession: conn.sdk, conn: conn}
	conn.owner = session
	return session
}

// connection returns the connection that is now in use.
func (s *Session) connection() *connection {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.conn
}

// current returns the SDK's session that is now in use.
func (s *Session) current() *mcp.ClientSession {
	conn := s.connection()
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
	conn := s.connection()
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
	s.mu.Lock()
	s.isClosed = true
	conn := s.conn
	s.mu.Unlock()
	if conn == nil {
		return s.ClientSession.Close()
	}
	conn.close()
	return nil
}
