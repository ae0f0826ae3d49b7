package rules

// This file writes where a rule is in its spec.

import (
	"regexp"
	"strings"

	"example.com/protocols/mcp/mcpserve/revision"
)

const (
	jsonRPCSpec = "JSON-RPC 2.0 § "
	jsonSpec    = "RFC 8259 § "
)

// An mcpSpec is an MCP revision. The older ones are cited by their sections in 2025-11-25.
type mcpSpec string

// at cites a page that has the same name in all revisions.
func (s mcpSpec) at(page string) string { return s.moved(page, page) }

// moved cites a rule that 2026-07-28 moved to another page.
func (s mcpSpec) moved(modern, handshake string) string {
	if s == revision.Stateless {
		return "MCP " + revision.Stateless + ", " + modern
	}
	return "MCP " + revision.Handshake + ", " + handshake
}

func (s mcpSpec) opening() string {
	return s.moved("server/discover § DiscoverResult", "basic/lifecycle § Initialization")
}

func (s mcpSpec) stdio() string {
	return s.moved("basic/transports/stdio", "basic/transports § stdio")
}

func (s mcpSpec) sendingOverHTTP() string {
	return s.moved("basic/transports/streamable-http § Sending Messages", "basic/transports § Sending Messages to the Server")
}

// An a2aSpec is an A2A version.
type a2aSpec string

func (s a2aSpec) isOld() bool { return strings.HasPrefix(string(s), "0.") }

// at cites a rule by its sections in 1.0 and in 0.3.
func (s a2aSpec) at(current, old string) string {
	if s.isOld() {
		return "A2A 0.3 § " + old
	}
	return "A2A 1.0 § " + current
}

var mcpPage = regexp.MustCompile(`^MCP ([\d-]+), ([a-z/-]+)`)

// specLink returns the web page of the first spec that a citation names.
func specLink(citation string) string {
	page := mcpPage.FindStringSubmatch(citation)
	switch {
	case page != nil:
		return "https://modelcontextprotocol.io/specification/" + page[1] + "/" + page[2]
	case strings.HasPrefix(citation, "A2A 1.0"):
		return "https://a2a-protocol.org/v1.0.0/specification"
	case strings.HasPrefix(citation, "A2A 0.3"):
		return "https://a2a-protocol.org/v0.3.0/specification"
	case strings.HasPrefix(citation, jsonRPCSpec):
		return "https://www.jsonrpc.org/specification"
	case strings.HasPrefix(citation, jsonSpec):
		return "https://www.rfc-editor.org/rfc/rfc8259"
	}
	return ""
}
