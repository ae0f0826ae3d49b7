package probe

import (
	"cmp"
	"context"
	"maps"
	"strconv"
	"time"

	"example.com/protocols/mcp/mcpserve/revision"
)

// defaultRetry is how long to wait before resuming a stream, if the server does not say.
const defaultRetry = 100 * time.Millisecond

// resume gets the rest of an event stream that ended before its response. Before
// 2026-07-28 a server may close one early, and the client then asks for what follows
// the last event's id. If that fails, resume returns the first reply.
func (m *MCP) resume(ctx context.Context, post Request, first Reply) Reply {
	if m.Revision == revision.Stateless || first.lastEventID == "" {
		return first
	}
	ctx, cancel := m.probe.WithTimeout(ctx)
	defer cancel()
	r := first
	for r.Err == nil && r.IsStream() && !r.IsResponse() {
		wait := defaultRetry
		if milliseconds, err := strconv.Atoi(r.retry); err == nil {
			wait = max(wait, time.Duration(milliseconds)*time.Millisecond)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return first
		}
		get := Request{URL: post.URL, Header: maps.Clone(post.Header), OnEvent: post.OnEvent}
		get.Header["Last-Event-ID"] = r.lastEventID
		next := m.probe.Do(ctx, get)
		next.lastEventID = cmp.Or(next.lastEventID, r.lastEventID)
		r = next
	}
	if !r.IsStream() || !r.IsResponse() {
		return first
	}
	r.Sent = first.Sent
	r.Request = first.Request
	return r
}
