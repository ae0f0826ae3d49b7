package grade

// This file has what the MCP exercises share.

import (
	"context"
	"fmt"
	"net/http"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/mcpserve/revision"
)

const (
	mcpSpec        = "MCP " + revision.Stateless + ", "
	toolSpec       = mcpSpec + "server/tools § Tool"
	toolResultSpec = mcpSpec + "server/tools § Tool Result"
	toolErrorSpec  = mcpSpec + "server/tools § Error Handling"
	stdioSpec      = mcpSpec + "basic/transports/stdio"
	httpSpec       = mcpSpec + "basic/transports/streamable-http"
	pagesSpec      = mcpSpec + "server/utilities/pagination"
	responseSpec   = "JSON-RPC 2.0 § 5"

	resultText = "result.content.#.text"
)

// findListed returns the entry of a list, such as "tools", whose field has the
// value. If there is none, the reply's Err says what the list has instead.
func (a *attempt) findListed(ctx context.Context, list, field, value string) probe.Reply {
	r := a.mcp.Call(ctx, list+"/list", nil)
	for _, item := range r.Items("result." + list) {
		if item.Get(field).Str == value {
			return item
		}
	}
	others := r.Get("result." + list + ".#." + field)
	if others.Exists() {
		r.Body = fmt.Sprintf("result.%s[].%s = %s", list, field, others.Raw)
	}
	return probe.Reply{Err: r.Expect(false, fmt.Sprintf("result.%s[].%s = %q", list, field, value))}
}

// callWithWord calls a tool with one argument, and expects a success that repeats its value.
func (a *attempt) callWithWord(ctx context.Context, tool, argument, value string) error {
	return expectSuccessWith(a.mcp.CallTool(ctx, tool, probe.Object{argument: value}), value)
}

func expectSuccessWith(r probe.Reply, word string) error {
	return check.First(expectNoException(r), expectSuccess(r), expectWord(r, resultText, word))
}

func isToolError(r probe.Reply) bool { return r.Get("result.isError").Bool() }

func expectSuccess(r probe.Reply) error {
	return r.Expect(r.Get("result").Exists() && !isToolError(r), "result.isError = false")
}

func expectNoException(r probe.Reply) error {
	// hiddenException is all that the Python SDK says when a tool raises anything but a ToolError.
	hiddenException := regexp.MustCompile(`^Error executing tool \S+$`)
	hidden := isToolError(r) && hiddenException.MatchString(textAt(r, resultText))
	return check.WithCause(Exception, r.Expect(!hidden, ""))
}

// expectNoErrorText expects a success not to say that it is a failure.
func expectNoErrorText(r probe.Reply) error {
	text := textAt(r, resultText)
	saysFailed := rules.LooksLikeError(text) || probe.Reply{Body: text}.Get("success").Raw == "false"
	return check.WithCause(ErrorAsText, r.Expect(!saysFailed, "result.isError = true"))
}

// expectToolError expects a failure that is marked as one, and gives its reason.
func expectToolError(r probe.Reply) error {
	const invalidParams = -32602 // Some SDKs refuse in this way what the schema does not allow.
	if r.Get("error.code").Int() == invalidParams {
		return nil
	}
	// noReason matches an empty text, with or without the words that the Python SDK puts first.
	noReason := regexp.MustCompile(`^(Error executing tool \S+)?\s*$`)
	return check.First(
		r.Equal("result.isError", true),
		expectNoException(r),
		check.WithCause(NoReason, r.Expect(!noReason.MatchString(textAt(r, resultText)), "")),
	)
}

func mcpHandler(server *mcp.Server) http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}
