package check

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
)

// An mcpRun is one inspection of an MCP server.
type mcpRun struct {
	*MCP
	opts  *Options
	lists map[string][]Reply // the pages of each list that the server declares
}

// mcpChecks goes from harmless requests to those that may upset a server, and
// then judges all that it said. The spec moved some rules in 2026-07-28.
func mcpChecks(revision, transport string) []Check[*mcpRun] {
	modern, stdio, streamable := revision == Modern, transport == Stdio, transport == StreamableHTTP
	spec := func(current, handshake string) string {
		if modern {
			return "MCP " + Modern + ", " + current
		}
		return "MCP " + Handshake + ", " + cmp.Or(handshake, current)
	}
	const httpPage, oldPage = "basic/transports/streamable-http § ", "basic/transports § "
	var sending, status string // what Streamable HTTP adds to a rule
	if streamable && modern {
		sending, status = "; "+httpPage+"Sending Messages", "; "+httpPage+"Protocol Version Header"
	} else if streamable {
		sending = "; " + oldPage + "Sending Messages to the Server"
	}
	return []Check[*mcpRun]{
		{"mcp.opening", spec("server/discover § DiscoverResult", "basic/lifecycle § Initialization"), must, (*mcpRun).opening},
		{"mcp.transport", "MCP " + Modern + ", " + httpPage + "HTTP+SSE Transport (2024-11-05)", should, only(!stdio, (*mcpRun).transport)},
		{"mcp.lists", spec("server/{tools,resources,prompts} § Capabilities", "schema § ListToolsResult, ListResourcesResult, ListPromptsResult"), must, (*mcpRun).listed},
		{"mcp.pages", spec("server/utilities/pagination § Implementation Guidelines", ""), should, (*mcpRun).pages},
		{"mcp.capabilities", spec("server/{tools,resources,prompts} § Capabilities", ""), must, (*mcpRun).capabilities},
		{"mcp.tool-schema", spec("server/tools § Tool; schema § Tool", ""), must, (*mcpRun).toolSchemas},
		{"mcp.tool-names", spec("server/tools § Tool Names", ""), should, (*mcpRun).toolNames},
		{"mcp.call", spec("server/tools § Tool Result; schema § CallToolResult", ""), must, (*mcpRun).call},
		{"mcp.cache", spec("server/utilities/caching § Cacheable Results", ""), must, only(modern, (*mcpRun).cacheHints)},
		{"mcp.ping", spec("basic/utilities/ping § Behavior Requirements", ""), must, only(!modern, (*mcpRun).ping)},
		{"mcp.notification", spec("basic § Notifications", "") + sending, must, (*mcpRun).notification},
		{"mcp.unknown-tool", "JSON-RPC 2.0 § 5; " + spec("server/tools § Error Handling", ""), must, (*mcpRun).unknownTool},
		{"mcp.unknown-resource", spec("server/resources § Error Handling", ""), !modern, (*mcpRun).unknownResource},
		{"mcp.meta", spec("basic § _meta", ""), must, only(modern, (*mcpRun).meta)},
		{"mcp.headers", spec(httpPage+"Server Validation", ""), must, only(modern && streamable, (*mcpRun).headers)},
		{"mcp.origin", spec(httpPage+"Security & Endpoint", oldPage+"Security Warning"), must, only(!stdio, (*mcpRun).origin)},
		{"rpc.id", spec("basic § Responses", ""), must, (*mcpRun).ids},
		{"rpc.unknown-method", "JSON-RPC 2.0 § 5; " + spec("basic § Responses", "") + status, must, (*mcpRun).unknownMethod},
		{"mcp.version", spec("basic/versioning § Protocol Version Negotiation", "basic/lifecycle § Version Negotiation") + status, must, (*mcpRun).version},
		{"rpc.bad-json", "JSON-RPC 2.0 § 5.1", should, (*mcpRun).badJSON},
		{"rpc.envelope", "JSON-RPC 2.0 § 5", must, (*mcpRun).wellFormed},
		{"mcp.result-type", spec("basic § Result Responses", ""), must, only(modern, (*mcpRun).resultTypes)},
		{"mcp.content-type", spec(httpPage+"Sending Messages", oldPage+"Sending Messages to the Server"), must, only(streamable, (*mcpRun).contentTypes)},
		{"mcp.exit", spec("basic/transports/stdio § Shutdown", "basic/lifecycle § Shutdown"), should, only(stdio, (*mcpRun).exit)},
		{"mcp.stdout", spec("basic/transports/stdio", oldPage+"stdio"), must, only(stdio, (*mcpRun).stdout)},
	}
}

// harmless writes a request that this server should answer, and that changes nothing.
func (m *mcpRun) harmless(id any, params Object) string {
	method := "ping"
	if m.declares("tools") {
		method = "tools/list"
	} else if m.Revision == Modern {
		method = "server/discover"
	}
	return m.Request(id, method, params)
}

func (m *mcpRun) opening(context.Context) error {
	r := m.Opening
	if m.Revision == Modern {
		return r.Has("result.capabilities: object")
	}
	return cmp.Or(
		r.Has("result.protocolVersion: string", "result.capabilities: object",
			"result.serverInfo.name: string", "result.serverInfo.version: string"),
		soften(r.Equal("result.protocolVersion", m.Revision)))
}

func (m *mcpRun) transport(context.Context) error {
	return Reply{Body: m.Transport}.Expect(m.Transport == StreamableHTTP, StreamableHTTP)
}

func (m *mcpRun) ping(ctx context.Context) error {
	return m.Call(ctx, "ping", nil).Has("result: object")
}

func (m *mcpRun) notification(ctx context.Context) error {
	r := m.Send(ctx, m.Request(nil, "notifications/cancelled", Object{"requestId": noSuchName}))
	if m.pipe == nil {
		return r.Expect(r.Status == http.StatusAccepted && strings.TrimSpace(r.Body) == "" || r.Status >= 400, "HTTP 202, ∅")
	}
	if err := m.Raw(ctx, m.harmless(m.nextID(), nil), nil).Err; err != nil || m.pipe.stray == nil {
		return err
	}
	return m.pipe.stray.Expect(false, "∅")
}

func (m *mcpRun) meta(ctx context.Context) error {
	r := m.Raw(ctx, m.harmless(m.nextID(), Object{"_meta": Object{metaPrefix + "protocolVersion": Modern}}), nil)
	return cmp.Or(r.Equal("error.code", -32602), r.HasStatus(http.StatusBadRequest))
}

func (m *mcpRun) headers(ctx context.Context) error {
	r := m.Raw(ctx, m.harmless(m.nextID(), nil), map[string]string{"Mcp-Method": "prompts/list"})
	err := cmp.Or(r.Equal("error.code", -32020), r.HasStatus(http.StatusBadRequest))
	if r.Status >= 400 && !r.isResponse() { // a gateway in front may refuse it in any form
		return soften(err)
	}
	return err
}

func (m *mcpRun) origin(ctx context.Context) error {
	foreign := map[string]string{"Origin": "https://protocols-check.invalid"}
	var r Reply
	if m.Transport == HTTPSSE {
		r = m.probe.Do(ctx, Request{URL: m.url, Header: foreign})
	} else {
		r = m.Raw(ctx, m.harmless(m.nextID(), nil), foreign)
	}
	if r.Status == http.StatusForbidden {
		return nil
	}
	// A public server may mean to welcome every origin, and before 2025-11-25 any refusal would do.
	if u, _ := url.Parse(m.url); !isLocal(u.Hostname()) || r.Status >= 400 && m.Revision < Handshake {
		return soften(r.HasStatus(http.StatusForbidden))
	}
	return r.HasStatus(http.StatusForbidden)
}

func (m *mcpRun) ids(ctx context.Context) error {
	return cmp.Or(m.Raw(ctx, m.harmless("007", nil), nil).Err, m.Raw(ctx, m.harmless(0, nil), nil).Err, m.sameIDs())
}

func (m *mcpRun) unknownMethod(ctx context.Context) error {
	r := m.Call(ctx, noSuchMethod, nil)
	if m.Revision == Modern && m.Transport == StreamableHTTP {
		return cmp.Or(r.Equal("error.code", -32601), r.HasStatus(http.StatusNotFound))
	}
	return refused(r, -32601)
}

// version asks on a new connection, as a newer client would: servers settle the
// revision by the first request.
func (m *mcpRun) version(ctx context.Context) error {
	const unknown = "2999-01-01"
	if m.gone() {
		return errGone
	}
	second, err := m.redial(ctx)
	if err != nil {
		return inconclusive(err)
	}
	defer second.Close()
	if m.Revision != Modern {
		_ = second.open(ctx, unknown) // an error is a fair answer
		r := second.Opening
		r.Err = inconclusive(r.Err) // perhaps only one copy of the program can run
		return r.Expect(r.Get("result.protocolVersion").Str != unknown, "result.protocolVersion ≠ "+unknown)
	}
	second.Revision = Modern
	meta := Object{metaPrefix + "protocolVersion": unknown, metaPrefix + "clientCapabilities": Object{}}
	r := second.Raw(ctx, m.harmless(1, Object{"_meta": meta}), map[string]string{"MCP-Protocol-Version": unknown})
	return cmp.Or(inconclusive(r.Err), r.Equal("error.code", -32022), r.Has("error.data.supported: array"), r.HasStatus(http.StatusBadRequest))
}

func (m *mcpRun) badJSON(ctx context.Context) error {
	r := m.Send(ctx, brokenJSON)
	if m.Transport != Stdio {
		return blameHangUp(r.Expect(r.Status/100 == 4 || r.Get("error.code").Int() == -32700, "HTTP 400 | error.code = -32700"))
	}
	return m.Raw(ctx, m.harmless(m.nextID(), nil), nil).Err
}

func (m *mcpRun) resultTypes(context.Context) error {
	return each(m.replies, func(r Reply) error {
		return r.Expect(!r.Get("result").Exists() || r.Get("result.resultType").Str != "", `result.resultType = "complete"`)
	})
}

func (m *mcpRun) contentTypes(context.Context) error {
	return each(m.replies, func(r Reply) error {
		kind := r.Header.Get("Content-Type")
		ok := r.Status != http.StatusOK || r.isStream() || strings.HasPrefix(strings.ToLower(kind), "application/json")
		return Reply{Sent: r.Sent, Body: "Content-Type: " + kind}.Expect(ok, "application/json | text/event-stream")
	})
}

func (m *mcpRun) exit(ctx context.Context) error {
	if m.gone() {
		return errGone
	}
	return m.Finish(ctx)
}

func (m *mcpRun) stdout(context.Context) error { return m.Noise() }
