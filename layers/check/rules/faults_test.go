package rules_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/mcpserve/revision"
)

// A fault changes the replies of one of our real servers, for the requests that contain when.
type fault struct {
	on, check string
	verdict   check.Verdict
	cause     check.Cause

	when     string
	from, to string // a regexp on the response body; with no from, to is the body and ID its id
	status   int
	header   string
}

const (
	fail, warn, skip = check.Fail, check.Warning, check.Unchecked

	success = `{"jsonrpc":"2.0","id":ID,"result":{"resultType":"complete","content":[]}}`
)

func failure(code string) string {
	return `{"jsonrpc":"2.0","id":ID,"error":{"code":` + code + `,"message":"no"}}`
}

var faults = []fault{
	{on: "mcp", check: "connect", verdict: skip, cause: check.NoProtocol, to: "<html>", status: 200},
	{on: "mcp", check: "connect", verdict: skip, cause: check.Refused, to: "who are you", status: 401},
	{on: "mcp", check: "mcp.opening", verdict: fail, when: "server/discover", from: `"capabilities"`, to: `"features"`},
	{on: "handshake", check: "mcp.opening", verdict: fail, when: `"initialize"`, from: `"serverInfo"`, to: `"server_info"`},
	{on: "handshake", check: "mcp.opening", verdict: warn, when: `"initialize"`, from: revision.Handshake, to: "1.0"},
	{on: "sse", check: "mcp.transport", verdict: warn},
	{on: "mcp", check: "mcp.lists", verdict: fail, when: "prompts/list", from: `"prompts":\[.*\]`, to: `"prompts":null`},
	{on: "mcp", check: "mcp.lists", verdict: fail, when: "resources/list", from: `"uri"`, to: `"url"`},
	{on: "mcp", check: "mcp.pages", verdict: warn, when: "tools/list", from: `"tools":`, to: `"nextCursor":"","tools":`},
	{on: "mcp", check: "mcp.capabilities", verdict: fail, when: "server/discover", from: `"prompts"`, to: `"other"`},
	{on: "mcp", check: "mcp.tool-schema", verdict: fail, when: "tools/list", from: `"inputSchema"`, to: `"parameters"`},
	{on: "mcp", check: "mcp.tool-schema", verdict: fail, when: "tools/list", from: `"properties":\{`, to: `"properties":{"n":{"type":"int"},`},
	{on: "mcp", check: "mcp.tool-names", verdict: warn, when: "tools/list", from: `"name":"divide"`, to: `"name":"long division"`},
	{on: "mcp", check: "mcp.tool-names", verdict: warn, when: "tools/list", from: `"name":"divide"`, to: `"name":"add"`},
	{on: "mcp", check: "mcp.call", verdict: fail, when: `"name":"add"`, from: `"content":\[.*?\]`, to: `"content":"3"`},
	{on: "mcp", check: "mcp.call", verdict: fail, cause: rules.BreaksSchema, when: `"name":"add"`, from: `"structuredContent":\{.*?\}`, to: `"structuredContent":{}`},
	{on: "mcp", check: "mcp.call", verdict: fail, cause: check.Unexpected, when: `"name":"add"`, to: failure("-32603")},
	{on: "mcp", check: "mcp.call", verdict: skip, cause: check.Declined, when: `"name":"add"`, from: `"complete"`, to: `"input_required","requestState":"a"`},
	{on: "mcp", check: "mcp.call", verdict: fail, cause: check.NoSuchTool, when: "tools/list", from: `"name":"add"`, to: `"name":"plus"`},
	{on: "mcp", check: "mcp.is-error", verdict: warn, when: `"name":"add"`, from: `"text":"`, to: `"text":"Error: `},
	{on: "mcp", check: "mcp.read", verdict: warn, when: "Mcp-Name: calculator:", to: failure("-32603")},
	{on: "mcp", check: "mcp.prompt", verdict: warn, when: "prompts/get", to: failure("-32601")},
	{on: "mcp", check: "mcp.prompt", verdict: fail, when: "prompts/get", from: `"user"`, to: `"system"`},
	{on: "mcp", check: "mcp.handshake", verdict: warn, when: `"initialize"`, to: failure("-32022"), status: 400},
	{on: "mcp", check: "mcp.tool-schema", verdict: fail, when: "Version: 2025-11-25", from: `"outputSchema":\{`, to: `"outputSchema":{"type":"array"},"old":{`},
	{on: "mcp", check: "mcp.message", verdict: fail, when: "prompts/list", header: "Content-Type: text/event-stream",
		from: `^.+`, to: `data: {"jsonrpc":"2.0","method":"notifications/message","params":{"level":"loud","data":1}}` + "\n\ndata: $0\n\n"},
	{on: "mcp", check: "mcp.cache", verdict: fail, when: "tools/list", from: `"ttlMs"`, to: `"ttl"`},
	{on: "handshake", check: "mcp.ping", verdict: fail, when: `"ping"`, to: failure("-32601")},
	{on: "handshake", check: "mcp.notification", verdict: fail, when: "notifications/", to: `{}`, status: 200},
	{on: "mcp", check: "mcp.unknown-tool", verdict: warn, when: "Mcp-Name: protocols_check_no_such_name\r", to: success, status: 200},
	{on: "mcp", check: "mcp.unknown-tool", verdict: warn, cause: check.ToolError, when: "Mcp-Name: protocols_check_no_such_name\r",
		to: strings.Replace(success, `"content"`, `"isError":true,"content"`, 1), status: 200},
	{on: "mcp", check: "mcp.unknown-resource", verdict: fail, when: "resources/read", to: failure("-32002")},
	{on: "handshake", check: "mcp.unknown-resource", verdict: warn, when: "no-such-resource", to: strings.Replace(success, "content", "contents", 1), status: 200},
	{on: "mcp", check: "mcp.meta", verdict: fail, when: `{"io.modelcontextprotocol/protocolVersion"`, to: success, status: 200},
	{on: "mcp", check: "mcp.unknown-tool", verdict: skip, cause: check.Refused, when: "no_such_name", to: "busy", status: 503},
	{on: "mcp", check: "mcp.headers", verdict: fail, when: "Mcp-Method: prompts/list", from: "-32020", to: "-32600"},
	{on: "mcp", check: "mcp.headers", verdict: fail, when: "Mcp-Name: protocols_check_no_such_name_2", to: failure("-32602")},
	{on: "mcp", check: "mcp.headers", verdict: fail, when: `protocolVersion":"2025-11-25"`, to: failure("-32601")},
	{on: "mcp", check: "mcp.headers", verdict: warn, from: `.*-32020.*`, to: "a gateway says no"},
	{on: "mcp", check: "mcp.origin", verdict: fail, when: "Origin:", to: success, status: 200},
	{on: "mcp", check: "rpc.id", verdict: warn, when: "prompts/list", from: `"id":\d+`, to: "$0.0"},
	{on: "mcp", check: "rpc.id", verdict: fail, from: `"id":"007"`, to: `"id":7`},
	{on: "mcp", check: "rpc.id", verdict: fail, from: `"id":0,`, to: ``},
	{on: "mcp", check: "rpc.unknown-method", verdict: fail, when: "no_such_method", to: failure("-32601"), status: 200},
	{on: "mcp", check: "mcp.version", verdict: fail, when: "2999", from: "-32022", to: "-32600"},
	{on: "handshake", check: "mcp.version", verdict: fail, when: "2999", from: revision.Handshake, to: "2999-01-01"},
	{on: "mcp", check: "rpc.bad-json", verdict: warn, cause: rules.NoParseError, when: `"id":}`, to: "panic", status: 500},
	{on: "mcp", check: "rpc.bad-json", verdict: warn, cause: check.Unreachable, when: `"id":}`, status: hangUp},
	{on: "mcp", check: "rpc.envelope", verdict: fail, when: "prompts/list", from: `"result":`, to: `"error":null,"result":`},
	{on: "mcp", check: "rpc.encoding", verdict: fail, cause: diagnose.NotUTF8, when: "tools/list", from: `"description":"`, to: "${0}\xc4\xe3"},
	{on: "mcp", check: "mcp.result-type", verdict: fail, when: "prompts/list", from: `"resultType"`, to: `"type"`},
	{on: "mcp", check: "mcp.content-type", verdict: fail, when: "prompts/list", header: "Content-Type: text/plain"},
	{on: "oauth", check: "mcp.auth", verdict: fail, when: "protected-resource", from: "authorization_servers", to: "servers"},
	{on: "oauth", check: "mcp.auth", verdict: fail, when: "protected-resource", from: `/mcp"`, to: `/other"`},
	{on: "oauth", check: "mcp.auth", verdict: fail, cause: check.DeadLink, when: "protected-resource", to: "log in first", status: 401},
	{on: "oauth", check: "mcp.auth-server", verdict: fail, when: "authorization-server", from: "S256", to: "plain"},
	{on: "oauth", check: "mcp.auth-server", verdict: fail, when: "authorization-server", from: `"issuer":"`, to: `"issuer":"x`},

	{on: "a2a", check: "a2a.card-path", verdict: warn, when: probe.CardPath, to: "not found", status: 404},
	{on: "a2a", check: "a2a.card-fields", verdict: fail, from: `"tags"`, to: `"labels"`},
	{on: "a2a", check: "a2a.card-fields", verdict: fail, from: `"tags":\s*\[[^]]*\]`, to: `"tags":[]`},
	{on: "a2a", check: "a2a.card-fields", verdict: fail, cause: check.SnakeCase, from: `"defaultInputModes"`, to: `"default_input_modes"`},
	{on: "a2a", check: "a2a.card-fields", verdict: fail, cause: check.OldCard, when: probe.CardPath, to: `{"url":"/","protocolVersion":"1.0"}`},
	{on: "a2a", check: "a2a.card-url", verdict: fail, cause: check.ListenAddress, from: `//127\.0\.0\.1`, to: "//0.0.0.0"},
	{on: "a2a", check: "a2a.card-url", verdict: fail, cause: rules.NotAnAgent, when: "POST", to: "not found", status: 404},
	{on: "a2a", check: "a2a.card-version", verdict: fail, when: "GetTask", to: failure("-32601")},
	{on: "a2a", check: "a2a.unknown-task", verdict: fail, when: "GetTask", from: "-32001", to: "-32602"},
	{on: "a2a-0.3", check: "a2a.unknown-task", verdict: warn, when: "tasks/get", from: "-32001", to: "-32602"},
	{on: "a2a-rest", check: "a2a.unknown-task", verdict: fail, when: "/tasks/", to: "{}", status: 200},
	{on: "a2a", check: "a2a.cancel", verdict: fail, cause: rules.NoMethod, when: "CancelTask", to: failure("-32601")},
	{on: "a2a", check: "a2a.cancel", verdict: warn, when: "CancelTask", to: failure("-32002")},
	{on: "a2a", check: "a2a.list-tasks", verdict: fail, when: "ListTasks", to: failure("-32601")},
	{on: "a2a", check: "a2a.list-tasks", verdict: fail, when: "ListTasks", to: `{"jsonrpc":"2.0","id":ID,"result":{"tasks":null}}`},
	{on: "a2a", check: "a2a.send-unknown-task", verdict: fail, when: `"taskId"`, from: "-32001", to: "-32602"},
	{on: "a2a", check: "a2a.message", verdict: fail, when: "CancelTask", to: success},
	{on: "a2a", check: "a2a.send", verdict: fail, when: "SendMessage", from: `("timestamp":"[^"]*)Z`, to: "$1"},
	{on: "a2a-0.3", check: "a2a.send", verdict: fail, when: "message/send", to: `{"jsonrpc":"2.0","id":ID,"result":{"kind":"task"}}`},
	{on: "a2a-0.3", check: "a2a.stream", verdict: fail, when: "message/stream", from: `"result":.*`, to: `"result":{"hello":1}}`},
	{on: "a2a-0.3", check: "rpc.envelope", verdict: fail, when: "message/stream", from: `data: .*`, to: `data: {"hello":1}`},
	{on: "a2a", check: "a2a.version", verdict: fail, when: "99.0", to: failure("-32001")},
	{on: "a2a", check: "a2a.capabilities", verdict: fail, when: "SubscribeToTask", to: failure("-32004")},
	{on: "a2a", check: "a2a.send", verdict: fail, when: "SendMessage", from: "TASK_STATE_COMPLETED", to: "completed"},
	{on: "a2a", check: "a2a.stream", verdict: fail, when: "SendStreamingMessage", from: `"task":`, to: `"statusUpdate":`},
	{on: "a2a", check: "a2a.stream", verdict: warn, when: "SendStreamingMessage", from: "_COMPLETED", to: "_WORKING"},
	{on: "a2a", check: "rpc.id", verdict: fail, from: `"id":"007"`, to: `"id":1`},
	{on: "a2a", check: "rpc.unknown-method", verdict: fail, when: "no_such_method", to: success},
	{on: "a2a", check: "rpc.bad-json", verdict: warn, cause: rules.NoParseError, from: "-32700", to: "-32603"},
	{on: "a2a", check: "rpc.bad-json", verdict: warn, cause: check.Unreachable, when: `"id":}`, status: hangUp},
	{on: "a2a", check: "rpc.envelope", verdict: fail, from: `"jsonrpc":"2.0",`, to: ""},

	{on: "anp", check: "anp.discovery", verdict: warn, from: `"@id"`, to: `"id"`},
	{on: "anp", check: "anp.description", verdict: fail, from: `"protocolType"`, to: `"protocol_type"`},
	{on: "anp", check: "anp.description", verdict: warn, cause: check.DeadLink, when: "ad.json", to: "gone", status: 404},
	{on: "anp", check: "anp.did", verdict: fail, when: "did.json", from: ":bob:", to: ":eve:"},
	{on: "anp", check: "anp.did", verdict: fail, cause: check.DeadLink, when: "did.json", to: "gone", status: 404},
	{on: "anp", check: "anp.did-proof", verdict: fail, when: "did.json", from: `ad\.json`, to: "other.json"},
	{on: "anp-domain", check: "anp.did-key", verdict: fail, when: "did.json", from: `"authentication"`, to: `"auth"`},
	{on: "anp", check: "anp.interface", verdict: warn, from: `"methods":\s*\[`, to: `"methods":[7,`},
	{on: "anp", check: "anp.forgery", verdict: warn, when: "Signature:", to: failure("-32601"), status: 200},
	{on: "anp", check: "anp.forgery", verdict: warn, when: "Signature:", header: "WWW-Authenticate: Bearer"},
}

// hangUp, as a fault's status, is no response at all.
const hangUp = -1

func (f fault) wrap(next http.Handler) http.Handler {
	if f.when+f.from+f.to == "" {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		dump, _ := httputil.DumpRequest(r, true)
		if !strings.Contains(string(dump), f.when) {
			next.ServeHTTP(w, r)
			return
		}
		if f.status == hangUp {
			panic(http.ErrAbortHandler)
		}
		sent, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(sent))
		honest := httptest.NewRecorder()
		next.ServeHTTP(honest, r)
		maps.Copy(w.Header(), honest.Header())
		w.Header().Del("Content-Length")
		body := honest.Body.String()
		if f.from != "" {
			body = regexp.MustCompile(f.from).ReplaceAllString(body, f.to)
		} else if f.to != "" {
			body = strings.Replace(f.to, "ID", probe.Reply{Body: string(sent)}.Get("id").Raw, 1)
			w.Header().Set("Content-Type", "application/json")
		}
		if name, value, ok := strings.Cut(f.header, ": "); ok {
			w.Header().Set(name, value)
		}
		w.WriteHeader(cmp.Or(f.status, honest.Code))
		fmt.Fprint(w, body)
	})
}

var servers = []string{"mcp", "handshake", "sse", "a2a", "a2a-0.3", "a2a-rest", "anp", "anp-domain"}

// serve starts the server that the fault is on, and returns how to inspect it.
func (f fault) serve(t *testing.T) (string, *rules.Options) {
	t.Helper()
	var handler http.Handler
	site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler.ServeHTTP(w, r) }))
	host := site.Listener.Addr().String()
	target, opts := "http://"+host, &rules.Options{Calls: []rules.Call{{Tool: "add", Arguments: `{"a":1,"b":2}`}}, Message: "1 + 2"}
	switch protocol, _, _ := strings.Cut(f.on, "-"); protocol {
	case "a2a":
		server, err := a2aserve.New(mathagent.New(mathagent.InProcess(calculator.New())), mathagent.Card(), nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { server.Close(context.Background()) })
		handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.URL.Path = strings.Replace(r.URL.Path, "agent.json", "agent-card.json", 1)
			server.ServeHTTP(w, r)
		})
		handler = map[string]fault{
			"a2a-0.3":  {when: probe.CardPath, from: `"supportedInterfaces"`, to: `"unknown"`},
			"a2a-rest": {when: probe.CardPath, from: `"JSONRPC"`, to: `"GRPC"`},
		}[f.on].wrap(handler)
	case "oauth":
		handler = wantsLogin(target)
		target += "/mcp"
	case "anp":
		id, err := did.New(strings.Replace(host, "127.0.0.1", "localhost", 1), "bob")
		if err != nil {
			t.Fatal(err)
		}
		handler = agent.New(id, agent.Profile{Name: "Bob", Methods: []agent.Method{{Name: "greet"}}},
			&agent.Options{Auth: &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)}})
		if f.on == "anp-domain" { // a DID with no key in it, whose document can be changed unnoticed
			bob := handler
			handler = fault{from: `:bob:e1_[\w-]+`}.wrap(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				r.URL.Path = strings.Replace(r.URL.Path, "/.well-known/did.json", id.DocumentPath(), 1)
				bob.ServeHTTP(w, r)
			}))
		}
	default:
		handler = mcpserve.Handler(calculator.New(), nil)
		target += map[string]string{"mcp": "/mcp", "handshake": "/mcp", "sse": "/sse"}[f.on]
		opts.Revision = map[string]string{"handshake": revision.Handshake}[f.on]
	}
	handler = f.wrap(handler)
	site.Start()
	t.Cleanup(site.Close)
	return target, opts
}

// wantsLogin is an MCP server that refuses everyone, and its authorization server.
func wantsLogin(origin string) http.Handler {
	const metadataPath = "/.well-known/oauth-protected-resource/mcp"
	mux := http.NewServeMux()
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", fmt.Sprintf("Bearer resource_metadata=%q", origin+metadataPath))
		w.WriteHeader(http.StatusUnauthorized)
	})
	mux.HandleFunc(metadataPath, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"resource":%q,"authorization_servers":[%q]}`, origin+"/mcp", origin)
	})
	mux.HandleFunc("/.well-known/oauth-authorization-server", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"issuer":%[1]q,"authorization_endpoint":%[1]q,"token_endpoint":%[1]q,
			"response_types_supported":["code"],"code_challenge_methods_supported":["S256"]}`, origin)
	})
	return mux
}

func inspect(t *testing.T, target string, opts *rules.Options) rules.Report {
	t.Helper()
	report, err := rules.Inspect(t.Context(), target, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expect returns the result of a check, which must have this verdict and cause.
func expect(t *testing.T, report rules.Report, id string, verdict check.Verdict, cause check.Cause) check.Result {
	t.Helper()
	for _, r := range report.Results {
		if r.ID == id && r.Verdict == verdict && r.Cause == cause {
			return r
		}
	}
	t.Fatalf("want %s to be %s (%s), in %s", id, verdict, cause, findings(report))
	return check.Result{}
}

// findings writes the results that are not passes.
func findings(report rules.Report) string {
	var text strings.Builder
	fmt.Fprint(&text, report.Protocol, " ", report.Revision)
	for _, r := range report.Results {
		if r.Verdict != check.Pass {
			fmt.Fprintf(&text, "\n%s %s %s at %s: got %.200s, want %.200s", r.ID, r.Verdict, r.Cause, r.Path, r.Got, r.Want)
		}
	}
	return text.String()
}

func TestFaultsTripTheirChecks(t *testing.T) {
	for _, f := range slices.Concat(faults, declines) {
		t.Run(f.on+"/"+f.check, func(t *testing.T) {
			t.Parallel()
			target, opts := f.serve(t)
			report := inspect(t, target, opts)
			r := expect(t, report, f.check, f.verdict, f.cause)
			if r.Got == "" {
				t.Errorf("no evidence in %+v", r)
			}
			if f.verdict != fail && check.Count(report.Results, fail) > 0 {
				t.Errorf("a failure, though no MUST is broken: %s", findings(report))
			}
		})
	}
}

func TestEveryCheckHasAFault(t *testing.T) {
	for _, id := range rules.IDs() {
		trips := func(f fault) bool { return f.check == id && (f.verdict != skip || id == "connect") }
		if !slices.ContainsFunc(slices.Concat(faults, declines, stdioFaults), trips) {
			t.Errorf("no faulty server trips %s", id)
		}
	}
}

func TestOurServersPass(t *testing.T) {
	speaks := []string{"mcp 2026-07-28 Streamable HTTP", "mcp 2025-11-25 Streamable HTTP", "mcp 2025-11-25 HTTP+SSE",
		"a2a 1.0 JSONRPC", "a2a 0.3 JSONRPC", "a2a 1.0 HTTP+JSON", "anp  ", "anp  "}
	for i, on := range servers {
		t.Run(on, func(t *testing.T) {
			target, opts := fault{on: on}.serve(t)
			report := inspect(t, target, opts)
			got := string(report.Protocol) + " " + report.Revision + " " + report.Transport
			if got != speaks[i] {
				t.Errorf("speaks %q, want %q", got, speaks[i])
			}
			for _, r := range report.Results {
				// HTTP+SSE is deprecated, and there go-sdk refuses an unknown method in plain text.
				known := on == "sse" && r.Verdict == warn && slices.Contains([]string{"mcp.transport", "rpc.unknown-method"}, r.ID)
				if r.Verdict != check.Pass && r.Cause != check.Binding && !known {
					t.Errorf("%+v", r)
				}
			}
		})
	}
}
