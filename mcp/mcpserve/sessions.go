package mcpserve

import (
	"encoding/json"
	"net/http"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	sessionHeader = "Mcp-Session-Id"

	maxSessions = 1000 // for each caller
	// A session stores the params of initialize, so larger ones get no session.
	maxInitializeBytes = 64 << 10
)

// needsSession reports whether request is the handshake of a client that can
// answer questions. Before revision 2026-07-28, the answer to a question comes
// in an HTTP request of its own, and a session is what leads it to the waiting
// tool. For other clients the server stores nothing; see cancel.go.
func needsSession(request *jsonrpc.Request) bool {
	if request == nil || request.Method != "initialize" || len(request.Params) > maxInitializeBytes {
		return false
	}
	var params mcp.InitializeParams
	err := json.Unmarshal(request.Params, &params)
	return err == nil && params.Capabilities != nil && params.Capabilities.Elicitation != nil
}

// sessions limits how many sessions the SDK keeps. Many clients never end
// theirs, so at the limit we end the one that has been unused for the longest.
// Its client then gets 404, which tells it to start a new session.
type sessions struct {
	server *mcp.Server
	next   http.Handler

	mu  sync.Mutex
	ids []string // the least recently used comes first
}

func (s *sessions) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id := r.Header.Get(sessionHeader)
	if id != "" {
		s.update(id, r.Method == http.MethodDelete)
	}
	s.next.ServeHTTP(w, r)

	newID := w.Header().Get(sessionHeader)
	if id == "" && newID != "" {
		s.add(newID)
	}
}

// update moves a known session to the end of the list, or removes it.
func (s *sessions) update(id string, remove bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.ids, id)
	if i < 0 {
		return
	}
	s.ids = slices.Delete(s.ids, i, i+1)
	if !remove {
		s.ids = append(s.ids, id)
	}
}

func (s *sessions) add(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ids = append(s.ids, id)
	if len(s.ids) <= maxSessions {
		return
	}
	for session := range s.server.Sessions() {
		if session.ID() == s.ids[0] {
			go session.Close() // Close waits for the session's open calls.
		}
	}
	s.ids = s.ids[1:]
}
