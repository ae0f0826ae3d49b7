package check_test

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
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

// A fault spoils one of our real servers, for the requests that contain when.
type fault struct {
	on, check string
	verdict   check.Verdict
	slip      check.Cause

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
	{on: "mcp", check: "connect", verdict: skip, slip: check.NoProtocol, to: "<html>", status: 200},
	{on: "mcp", check: "connect", verdict: skip, slip: check.Refused, to: "who are you", status: 401},
	{on: "mcp", check: "mcp.opening", verdict: fail, when: "server/discover", from: `"capabilities"`, to: `"features"`},
	{on: "handshake", check: "mcp.opening", verdict: fail, when: `"initialize"`, from: `"serverInfo"`, to: `"server_info"`},
	{on: "handshake", check: "mcp.opening", verdict: warn, when: `"initialize"`, from: check.Handshake, to: "1.0"},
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
	{on: "mcp", check: "mcp.call", verdict: fail, when: `"name":"add"`, from: `"structuredContent":\{.*?\}`, to: `"structuredContent":{}`},
	{on: "mcp", check: "mcp.call", verdict: skip, slip: check.Declined, when: `"name":"add"`, to: failure("-32603")},
	{on: "mcp", check: "mcp.cache", verdict: fail, when: "tools/list", from: `"ttlMs"`, to: `"ttl"`},
	{on: "handshake", check: "mcp.ping", verdict: fail, when: `"ping"`, to: failure("-32601")},
	{on: "handshake", check: "mcp.notification", verdict: fail, when: "notifications/", to: `{}`, status: 200},
	{on: "mcp", check: "mcp.unknown-tool", verdict: fail, when: `"name":"protocols_check`, to: success, status: 200},
	{on: "mcp", check: "mcp.unknown-tool", verdict: warn, slip: check.ToolError, when: `"name":"protocols_check`,
		to: strings.Replace(success, `"content"`, `"isError":true,"content"`, 1), status: 200},
	{on: "mcp", check: "mcp.unknown-resource", verdict: fail, when: "resources/read", to: failure("-32002")},
	{on: "handshake", check: "mcp.unknown-resource", verdict: warn, when: "resources/read", to: success, status: 200},
	{on: "mcp", check: "mcp.meta", verdict: fail, when: `{"io.modelcontextprotocol/protocolVersion"`, to: success, status: 200},
	{on: "mcp", check: "mcp.unknown-tool", verdict: skip, slip: check.Refused, when: "no_such_name", to: "busy", status: 503},
	{on: "mcp", check: "mcp.headers", verdict: fail, when: "Mcp-Method: prompts/list", from: "-32020", to: "-32600"},
	{on: "mcp", check: "mcp.headers", verdict: warn, from: `.*-32020.*`, to: "a gateway says no"},
	{on: "mcp", check: "mcp.origin", verdict: fail, when: "Origin:", to: success, status: 200},
	{on: "mcp", check: "rpc.id", verdict: fail, from: `"id":"007"`, to: `"id":7`},
	{on: "mcp", check: "rpc.id", verdict: fail, from: `"id":0,`, to: ``},
	{on: "mcp", check: "rpc.unknown-method", verdict: fail, when: "no_such_method", to: failure("-32601"), status: 200},
	{on: "mcp", check: "mcp.version", verdict: fail, when: "2999", from: "-32022", to: "-32600"},
	{on: "handshake", check: "mcp.version", verdict: fail, when: "2999", from: check.Handshake, to: "2999-01-01"},
	{on: "mcp", check: "rpc.bad-json", verdict: warn, when: `"id":` + end, to: "panic", status: 500},
	{on: "mcp", check: "rpc.bad-json", verdict: warn, slip: check.Unreachable, when: `"id":` + end, status: hangUp},
	{on: "mcp", check: "rpc.envelope", verdict: fail, when: "prompts/list", from: `"result":`, to: `"error":null,"result":`},
	{on: "mcp", check: "mcp.result-type", verdict: fail, when: "prompts/list", from: `"resultType"`, to: `"type"`},
	{on: "mcp", check: "mcp.content-type", verdict: fail, when: "prompts/list", header: "Content-Type: text/plain"},

	{on: "a2a", check: "a2a.card-path", verdict: warn, when: check.CardPath, to: "not found", status: 404},
	{on: "a2a", check: "a2a.card-fields", verdict: fail, from: `"tags"`, to: `"labels"`},
	{on: "a2a", check: "a2a.card-fields", verdict: fail, from: `"tags":\s*\[[^]]*\]`, to: `"tags":[]`},
	{on: "a2a", check: "a2a.card-fields", verdict: fail, slip: check.SnakeCase, from: `"defaultInputModes"`, to: `"default_input_modes"`},
	{on: "a2a", check: "a2a.card-fields", verdict: fail, slip: check.OldCard, when: check.CardPath, to: `{"url":"/","protocolVersion":"1.0"}`},
	{on: "a2a", check: "a2a.card-url", verdict: fail, slip: check.ListenAddress, from: `//127\.0\.0\.1`, to: "//0.0.0.0"},
	{on: "a2a", check: "a2a.card-url", verdict: fail, when: "POST", to: "not found", status: 404},
	{on: "a2a", check: "a2a.card-version", verdict: fail, when: "GetTask", to: failure("-32601")},
	{on: "a2a", check: "a2a.unknown-task", verdict: fail, when: "GetTask", from: "-32001", to: "-32603"},
	{on: "a2a-0.3", check: "a2a.unknown-task", verdict: warn, when: "tasks/get", from: "-32001", to: "-32603"},
	{on: "a2a-rest", check: "a2a.unknown-task", verdict: fail, when: "/tasks/", to: "{}", status: 200},
	{on: "a2a", check: "a2a.version", verdict: fail, when: "99.0", to: failure("-32001")},
	{on: "a2a", check: "a2a.capabilities", verdict: fail, when: "SubscribeToTask", to: failure("-32004")},
	{on: "a2a", check: "a2a.send", verdict: fail, when: "SendMessage", from: "TASK_STATE_COMPLETED", to: "completed"},
	{on: "a2a", check: "a2a.stream", verdict: fail, when: "SendStreamingMessage", from: `"task":`, to: `"statusUpdate":`},
	{on: "a2a", check: "a2a.stream", verdict: warn, when: "SendStreamingMessage", from: "_COMPLETED", to: "_WORKING"},
	{on: "a2a", check: "rpc.id", verdict: fail, from: `"id":"007"`, to: `"id":1`},
	{on: "a2a", check: "rpc.unknown-method", verdict: fail, when: "no_such_method", to: success},
	{on: "a2a", check: "rpc.bad-json", verdict: warn, from: "-32700", to: "-32603"},
	{on: "a2a", check: "rpc.bad-json", verdict: warn, slip: check.Unreachable, when: `"id":` + end, status: hangUp},
	{on: "a2a", check: "rpc.envelope", verdict: fail, from: `"jsonrpc":"2.0",`, to: ""},

	{on: "anp", check: "anp.discovery", verdict: warn, from: `"@id"`, to: `"id"`},
	{on: "anp", check: "anp.description", verdict: fail, from: `"protocolType"`, to: `"protocol_type"`},
	{on: "anp", check: "anp.description", verdict: warn, slip: check.DeadLink, when: "ad.json", to: "gone", status: 404},
	{on: "anp", check: "anp.did", verdict: fail, when: "did.json", from: ":bob:", to: ":eve:"},
	{on: "anp", check: "anp.did", verdict: fail, slip: check.DeadLink, when: "did.json", to: "gone", status: 404},
	{on: "anp", check: "anp.did-proof", verdict: fail, when: "did.json", from: `ad\.json`, to: "other.json"},
	{on: "anp-domain", check: "anp.did-key", verdict: fail, when: "did.json", from: `"authentication"`, to: `"auth"`},
	{on: "anp", check: "anp.interface", verdict: warn, from: `"methods":\s*\[`, to: `"methods":[7,`},
	{on: "anp", check: "anp.forgery", verdict: warn, when: "Signature:", to: failure("-32601"), status: 200},
	{on: "anp", check: "anp.forgery", verdict: warn, when: "Signature:", header: "WWW-Authenticate: Bearer"},
}

// end marks the end of a request, for a fault's when.
const end = "\x00"

// hangUp, as a fault's status, is no response at all.
const hangUp = -1

func (f fault) spoil(next http.Handler) http.Handler {
	if f.when+f.from+f.to == "" {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		dump, _ := httputil.DumpRequest(r, true)
		if !strings.Contains(string(dump)+end, f.when) {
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
			body = strings.Replace(f.to, "ID", check.Reply{Body: string(sent)}.Get("id").Raw, 1)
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
func (f fault) serve(t *testing.T) (string, *check.Options) {
	t.Helper()
	var handler http.Handler
	site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler.ServeHTTP(w, r) }))
	host := site.Listener.Addr().String()
	target, opts := "http://"+host, &check.Options{Tool: "add", Arguments: `{"a":1,"b":2}`, Message: "1 + 2"}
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
			"a2a-0.3":  {when: check.CardPath, from: `"supportedInterfaces"`, to: `"unknown"`},
			"a2a-rest": {when: check.CardPath, from: `"JSONRPC"`, to: `"GRPC"`},
		}[f.on].spoil(handler)
	case "anp":
		id, err := did.New(strings.Replace(host, "127.0.0.1", "localhost", 1), "bob")
		if err != nil {
			t.Fatal(err)
		}
		handler = agent.New(id, agent.Profile{Name: "Bob", Methods: []agent.Method{{Name: "greet"}}},
			&agent.Options{Auth: &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)}})
		if f.on == "anp-domain" { // a DID with no key in it, whose document can be changed unnoticed
			bob := handler
			handler = fault{from: `:bob:e1_[\w-]+`}.spoil(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				r.URL.Path = strings.Replace(r.URL.Path, "/.well-known/did.json", id.DocumentPath(), 1)
				bob.ServeHTTP(w, r)
			}))
		}
	default:
		handler = mcpserve.Handler(calculator.New(), nil)
		target += map[string]string{"mcp": "/mcp", "handshake": "/mcp", "sse": "/sse"}[f.on]
		opts.Revision = map[string]string{"handshake": check.Handshake}[f.on]
	}
	handler = f.spoil(handler)
	site.Start()
	t.Cleanup(site.Close)
	return target, opts
}

func inspect(t *testing.T, target string, opts *check.Options) check.Report {
	t.Helper()
	report, err := check.Inspect(t.Context(), target, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expect returns the result of a check, which must have this verdict and slip.
func expect(t *testing.T, report check.Report, id string, verdict check.Verdict, slip check.Cause) check.Result {
	t.Helper()
	for _, r := range report.Results {
		if r.ID == id && r.Verdict == verdict && r.Cause == slip {
			return r
		}
	}
	t.Fatalf("want %s to be %s (%s), in %+v", id, verdict, slip, report)
	return check.Result{}
}

func TestFaultsTripTheirChecks(t *testing.T) {
	for _, f := range faults {
		t.Run(f.on+"/"+f.check, func(t *testing.T) {
			target, opts := f.serve(t)
			report := inspect(t, target, opts)
			if r := expect(t, report, f.check, f.verdict, f.slip); r.Got == "" {
				t.Errorf("no evidence in %+v", r)
			}
			if f.verdict != fail && check.Count(report.Results, fail) > 0 {
				t.Errorf("a failure, though no MUST is broken: %+v", report)
			}
		})
	}
}

func TestEveryCheckHasAFault(t *testing.T) {
	for _, id := range check.IDs() {
		trips := func(f fault) bool { return f.check == id && (f.verdict != skip || id == "connect") }
		if !slices.ContainsFunc(slices.Concat(faults, stdioFaults), trips) {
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
			if got := string(report.Protocol) + " " + report.Revision + " " + report.Transport; got != speaks[i] {
				t.Errorf("speaks %q, want %q", got, speaks[i])
			}
			for _, r := range report.Results {
				// HTTP+SSE is deprecated, and there go-sdk turns an unknown method away in plain text.
				known := on == "sse" && r.Verdict == warn && (r.ID == "mcp.transport" || r.ID == "rpc.unknown-method")
				if r.Verdict != check.Pass && r.Cause != check.Binding && !known {
					t.Errorf("%+v", r)
				}
			}
		})
	}
}
