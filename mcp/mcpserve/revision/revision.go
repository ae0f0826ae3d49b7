// Package revision names the versions of MCP, which the spec calls revisions.
//
// A revision is the date on which it was published, so comparing two of them as
// strings says which is the newer.
package revision

// The published revisions, oldest first.
const (
	November2024 = "2024-11-05" // has the HTTP+SSE transport
	March2025    = "2025-03-26" // replaced that with Streamable HTTP
	June2025     = "2025-06-18" // added elicitation and output schemas
	November2025 = "2025-11-25"
	July2026     = "2026-07-28"
)

// The two ways to talk MCP.
const (
	// Handshake is the last revision in which a client opens a session with initialize.
	Handshake = November2025
	// Stateless is the first revision with no session: each request names its revision.
	Stateless = July2026
)

// All returns the published revisions, newest first.
func All() []string {
	return []string{July2026, November2025, June2025, March2025, November2024}
}
