package bridge

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

var errLinkNotOpened = errors.New("the tool was not run, because it needs a link to be opened first")

// callAfterLinks runs a tool. On MCP 2025-11-25, a server may refuse a call until the user
// has been to a web page (error -32042). Then the caller is asked to open its link, as for
// a question, and the call is made again.
func (t *Tools) callAfterLinks(ctx context.Context, caller string, tool *tool, args any, callbacks host.Callbacks) (*mcp.CallToolResult, error) {
	for {
		result, err := t.callInSession(ctx, caller, tool, args, callbacks)
		links, _, _ := mcp.ParseURLElicitationRequiredError(err) // Any other error has none.
		if len(links) == 0 {
			return result, err
		}
		for _, link := range links {
			answer, err := callbacks.Elicit(ctx, link)
			if err != nil {
				return nil, err
			}
			if answer.Action != accept {
				return nil, errLinkNotOpened
			}
		}
	}
}
