package tapcmd

import (
	"slices"
	"testing"

	"example.com/protocols/layers/tap"
	"example.com/protocols/layers/wire"
)

func TestNoNoteIsShownWhereItWouldBeUntrue(t *testing.T) {
	for _, c := range []struct {
		protocol     wire.Protocol
		body, unfits string // unfits is the id of a note
	}{
		{wire.MCP, `{"jsonrpc":"2.0","result":{"nextCursor":null}}`, "mcp.nextCursor"},
		{wire.MCP, `{"jsonrpc":"2.0","result":{"capabilities":{"tools":null}}}`, "mcp.capabilities.tools"},
		{wire.MCP, `{"jsonrpc":"2.0","result":{"capabilities":{"tools":{"listChanged":false}}}}`, "mcp.listChanged"},
		{wire.MCP, `{"jsonrpc":"2.0","result":{"isError":false}}`, "mcp.isError"},
		{wire.MCP, `{"jsonrpc":"2.0","result":{"action":"accept","content":{"title":"Dr"}}}`, "mcp.title"},
		{wire.MCP, `{"jsonrpc":"2.0","params":{"messages":[]}}`, "mcp.messages"},
		{wire.MCP, `{"instructions":"of another API"}`, "mcp.instructions"},
		{wire.A2A, `{"capabilities":{"streaming":false}}`, "a2a.streaming"},
		{wire.A2A, `{"jsonrpc":"2.0","result":{"nextPageToken":""}}`, "a2a.nextPageToken"},
		{wire.ANP, `{"next":null}`, "anp.document.next"},
		{wire.Model, `{"choices":[{"message":{"refusal":null}}]}`, "model.refusal"},
	} {
		guide := newFieldGuide("en")
		note := guide.notes["field."+c.unfits]
		var shown []string
		for _, line := range guide.lines(tap.Entry{Frame: wire.Frame{Link: wire.Link{Protocol: c.protocol}, Body: c.body}, Data: c.body}) {
			shown = append(shown, line.Note)
		}
		if note == "" || slices.Contains(shown, note) {
			t.Errorf("%s gets the note %q", c.body, note)
		}
	}
}
