package rules

import (
	"context"
	"slices"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// MCPInReverse runs the table of MCP checks from its last row to its first.
func MCPInReverse(ctx context.Context, conn *probe.MCP, opts *Options) []check.Result {
	s := newMCPServer(conn, opts)
	defer func() { s.conn.Close() }()
	checks := mcpChecks(s.revision)
	slices.Reverse(checks)
	return run(ctx, s, checks, opts, &s.messages)
}
