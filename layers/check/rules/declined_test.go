package rules_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
)

func result(fields string) string { return `{"jsonrpc":"2.0","id":ID,"result":{` + fields + `}}` }

const (
	needsElicitation = `{"jsonrpc":"2.0","id":ID,"error":{"code":-32021,"message":"no","data":{"requiredCapabilities":{"elicitation":{}}}}}`

	putsOff   = `"resultType":"input_required","requestState":"a"`
	asks      = `"resultType":"input_required","inputRequests":{"a":{"method":"elicitation/create"}}`
	startTask = `"resultType":"task","taskId":"a"`

	callsAdd   = `"name":"add"`
	readsGuide = "Mcp-Name: calculator:"

	// asksThenFails is a stream in which a server asks the client, and then gives up.
	asksThenFails = `data: {"jsonrpc":"2.0","id":"s1","method":"elicitation/create","params":{"message":"Sure?"}}` + "\n\n" +
		`data: {"jsonrpc":"2.0","id":$1,"error":{"code":-32603,"message":"no"}}` + "\n\n"
)

// declines are servers that turn a request down or put it off, rightly or not.
var declines = []fault{
	{on: "mcp", check: "mcp.call", verdict: skip, cause: rules.NeedsCapability, when: callsAdd, to: needsElicitation, status: 400},
	{on: "mcp", check: "mcp.read", verdict: skip, cause: rules.NeedsCapability, when: "resources/read", to: needsElicitation, status: 400},
	{on: "mcp", check: "mcp.prompt", verdict: skip, cause: rules.NeedsCapability, when: "prompts/get", to: needsElicitation, status: 400},
	{on: "mcp", check: "mcp.lists", verdict: skip, cause: rules.NeedsCapability, when: "tools/list", to: needsElicitation, status: 400},
	{on: "mcp", check: "mcp.headers", verdict: skip, cause: rules.NeedsCapability, when: "tools/call", to: needsElicitation, status: 400},
	{on: "mcp", check: "connect", verdict: skip, cause: rules.NeedsCapability, when: "POST", to: needsElicitation, status: 400},
	{on: "handshake", check: "mcp.call", verdict: skip, cause: rules.NeedsCapability, when: callsAdd, to: failure("-32042")},

	{on: "mcp", check: "mcp.lists", verdict: skip, cause: rules.OwnError, when: "tools/list", to: failure("-32603")},
	{on: "mcp", check: "mcp.lists", verdict: fail, cause: rules.NoList, when: "tools/list", to: failure("-32601")},
	{on: "handshake", check: "mcp.lists", verdict: skip, cause: rules.NoList, when: "tools/list", to: failure("-32601")},
	{on: "mcp", check: "mcp.unknown-resource", verdict: warn, cause: rules.OwnError, when: "resources/read", to: failure("-32603")},
	{on: "mcp", check: "mcp.unknown-resource", verdict: warn, when: "resources/read", to: failure("-32601"), status: 404},
	{on: "oauth", check: "mcp.auth", verdict: warn, cause: rules.OtherLocalName, when: "protected-resource", from: `("resource":"http://)127.0.0.1`, to: "${1}localhost"},
	{on: "mcp", check: "mcp.lists", verdict: warn, when: "templates/list", to: failure("-32603")},
	{on: "oauth", check: "mcp.auth-server", verdict: warn, cause: rules.NoUserLogin, when: "authorization-server",
		from: `"code_challenge_methods_supported":\["S256"\]`, to: `"grant_types_supported":["client_credentials"]`},
	{on: "mcp", check: "rpc.unknown-method", verdict: warn, cause: rules.OwnError, when: "no_such_method", to: failure("429")},
	{on: "handshake", check: "mcp.ping", verdict: warn, cause: rules.OwnError, when: `"ping"`, to: failure("-32000")},
	{on: "handshake", check: "mcp.notification", verdict: warn, cause: rules.NoNotifications, when: "notifications/", to: "no id", status: 500},
	{on: "handshake", check: "mcp.version", verdict: warn, when: "2999", to: "panic", status: 500},
	{on: "mcp", check: "mcp.handshake", verdict: warn, when: `"initialize"`, from: "2025-11-25", to: "2026-07-28"},

	{on: "mcp", check: "mcp.result-type", verdict: fail, when: "tools/list", to: result(putsOff)},
	{on: "mcp", check: "mcp.result-type", verdict: fail, when: "tools/list", to: result(startTask)},
	{on: "mcp", check: "mcp.result-type", verdict: fail, when: readsGuide, to: result(startTask)},
	{on: "handshake", check: "mcp.lists", verdict: fail, when: "tools/list", to: result(`"task":{"taskId":"a"}`)},
	{on: "mcp", check: "mcp.read", verdict: skip, cause: check.Declined, when: readsGuide, to: result(putsOff)},
	{on: "mcp", check: "mcp.call", verdict: fail, when: callsAdd, to: result(`"resultType":"input_required"`)},
	{on: "mcp", check: "mcp.undeclared", verdict: fail, when: callsAdd, to: result(asks)},
	{on: "mcp", check: "mcp.undeclared", verdict: fail, when: callsAdd, to: result(startTask)},
	{on: "handshake", check: "mcp.undeclared", verdict: fail, when: callsAdd, to: result(`"task":{"taskId":"a"}`)},
	{on: "handshake", check: "mcp.undeclared", verdict: fail, when: callsAdd,
		from: `(?s)^.*?"id":(\d+).*`, to: asksThenFails, header: "Content-Type: text/event-stream"},

	{on: "a2a", check: "a2a.unknown-task", verdict: skip, cause: rules.NeedsExtension, when: "POST", to: failure("-32008")},
	{on: "a2a", check: "a2a.card-version", verdict: skip, cause: rules.NeedsExtension, when: "POST", to: failure("-32008")},
	{on: "a2a", check: "a2a.send-unknown-task", verdict: skip, cause: rules.NeedsExtension, when: "Message", to: failure("-32008")},
	{on: "a2a-rest", check: "a2a.version", verdict: skip, cause: rules.NeedsExtension, when: "/tasks/", status: 400,
		to: `{"error":{"code":400,"details":[{"reason":"EXTENSION_SUPPORT_REQUIRED"}]}}`},
	{on: "a2a", check: "a2a.extensions", verdict: warn, when: probe.CardPath,
		from: `"capabilities":\s*\{`, to: `$0"extensions":[{"uri":"urn:a","required":true}],`},
	{on: "a2a", check: "a2a.unknown-task", verdict: warn, cause: rules.OwnError, when: "POST", to: failure("-32603")},
	{on: "a2a", check: "a2a.unknown-task", verdict: warn, when: `"GetTask"`, from: "-32001", to: "-32004"},
	{on: "a2a", check: "a2a.send", verdict: warn, cause: rules.OwnError, when: "SendMessage", to: failure("-32603")},
	{on: "a2a", check: "a2a.send", verdict: skip, cause: check.Declined, when: "SendMessage", to: failure("-32005")},
	{on: "a2a", check: "a2a.send", verdict: fail, cause: rules.NoMethod, when: "SendMessage", to: failure("-32601")},
	{on: "a2a-0.3", check: "a2a.cancel", verdict: fail, cause: rules.NoMethod, when: "tasks/cancel", to: failure("-32601")},
	{on: "a2a", check: "a2a.capabilities", verdict: warn, when: "SubscribeToTask", to: "panic", status: 500},
	{on: "a2a", check: "a2a.card-url", verdict: warn, cause: rules.UnknownBinding, when: probe.CardPath, from: `"(JSONRPC|HTTP\+JSON)"`, to: `"jsonrpc"`},
	{on: "a2a-rest", check: "a2a.card-url", verdict: warn, cause: rules.NotAnAgent, when: "/tasks/", to: `{"detail":"Not Found"}`, status: 404},
	{on: "a2a", check: "a2a.card-fields", verdict: warn, when: probe.CardPath, from: `"1\.0"`, to: `"1.0.0"`},

	{on: "anp", check: "anp.description", verdict: warn, cause: rules.OldDescription, from: `"protocolType":\s*"ANP"`, to: `"@type":"ad:AgentDescription"`},
	{on: "anp", check: "anp.interface", verdict: warn, from: `"interfaces":\s*\[`, to: `$0{"protocol":"openrpc","url":"/missing.json"},`},
}

func TestAListThatIsPutOffDoesNotPass(t *testing.T) {
	target, opts := fault{on: "mcp", when: "tools/list", to: result(putsOff)}.serve(t)
	expect(t, inspect(t, target, opts), "mcp.lists", skip, check.SameCause)
}

func TestAMissingCapabilityIsNotTheErrorThatWasExpected(t *testing.T) {
	target, opts := fault{on: "mcp", when: callsAdd, to: needsElicitation, status: 400}.serve(t)
	opts.Calls[0].WantError = true
	expect(t, inspect(t, target, opts), "mcp.call", skip, rules.NeedsCapability)
}

func TestAnOlderRevisionMayRefuseAnOriginWithAnyStatus(t *testing.T) {
	target, opts := fault{on: "mcp", when: "Origin:", to: "no", status: 400}.serve(t)
	opts.Revision = "2025-06-18"
	expect(t, inspect(t, target, opts), "mcp.origin", check.Pass, "")
}

func TestACardThatTheUserNamedSaysNothingOfTheWellKnownAddress(t *testing.T) {
	target, opts := fault{on: "a2a"}.serve(t)
	report := inspect(t, target+probe.OldCardPath, opts)
	if report.Protocol != "a2a" || verdictOf(report.Results, "a2a.card-path") != "" {
		t.Errorf("got %+v", report)
	}
}

func TestAStreamThatClosesBeforeItsResponseIsResumed(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "slow", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "slow"}, func(_ context.Context, req *mcp.CallToolRequest, _ any) (*mcp.CallToolResult, any, error) {
		req.Extra.CloseSSEStream(mcp.CloseSSEStreamArgs{RetryAfter: time.Millisecond})
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "done"}}}, nil, nil
	})
	options := &mcp.StreamableHTTPOptions{EventStore: mcp.NewMemoryEventStore(nil)}
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options))
	defer site.Close()
	opts := &rules.Options{Revision: "2025-11-25", Calls: []rules.Call{{Tool: "slow", Arguments: "{}"}}}
	expect(t, inspect(t, site.URL, opts), "mcp.call", check.Pass, "")
}
