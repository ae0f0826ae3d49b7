package rules_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/mcpserve/revision"
)

func verdictOf(results []check.Result, id string) check.Verdict {
	for _, r := range results {
		if r.ID == id {
			return r.Verdict
		}
	}
	return ""
}

func TestEachCheckGivesItsVerdictAlone(t *testing.T) {
	for _, on := range []string{"mcp", "handshake", "a2a", "anp"} {
		target, opts := fault{on: on}.serve(t)
		for _, together := range inspect(t, target, opts).Results {
			opts.Skip = slices.DeleteFunc(rules.IDs(), func(id string) bool { return id == together.ID })
			alone := inspect(t, target, opts).Results
			// A message check applies only if some request has brought it a message.
			needsMessage := slices.Contains([]string{"mcp.tool-schema", "mcp.is-error"}, together.ID)
			if !needsMessage && verdictOf(alone, together.ID) != together.Verdict {
				t.Errorf("%s: %s alone gives %+v", on, together.ID, alone)
			}
		}
	}
}

func TestTheOrderOfChecksDoesNotMatter(t *testing.T) {
	for _, role := range []string{"calculator", "buffered-log", "crashes-on-list"} {
		opts := &rules.Options{Probe: probe.Probe{Timeout: time.Minute}}
		conn, err := opts.MCPStdio(t.Context(), program(role), "")
		if err != nil {
			t.Fatal(err)
		}
		reversed := rules.MCPInReverse(t.Context(), conn, opts)
		for _, r := range rules.InspectProgram(t.Context(), program(role), opts).Results {
			if verdictOf(reversed, r.ID) != r.Verdict {
				t.Errorf("%s: %s is %s, but %s in reverse", role, r.ID, r.Verdict, verdictOf(reversed, r.ID))
			}
		}
	}
}

func TestAnInterruptedRunHasOnlyTheChecksThatApply(t *testing.T) {
	opts := &rules.Options{Probe: probe.Probe{Timeout: time.Minute}}
	conn, err := opts.MCPStdio(t.Context(), program("calculator"), "")
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	results := rules.MCPInReverse(ctx, conn, opts)
	if verdictOf(results, "mcp.origin") != "" || verdictOf(results, "mcp.lists") != skip {
		t.Errorf("got %+v", results)
	}
}

// slowPages has an endless list, and answers each request just in time.
type slowPages struct{}

func (slowPages) RoundTrip(r *http.Request) (*http.Response, error) {
	select {
	case <-time.After(probe.DefaultTimeout - time.Second):
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
	var body []byte
	if r.Body != nil {
		body, _ = io.ReadAll(r.Body)
	}
	const page = `{"jsonrpc":"2.0","id":%[1]d,"result":{"resultType":"complete","ttlMs":0,"cacheScope":"public",
		"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}},"tools":[],"nextCursor":"%[1]d"}}`
	id := probe.Reply{Body: string(body)}.Get("id").Int()
	return canned{kind: "application/json", body: fmt.Sprintf(page, id)}.RoundTrip(r)
}

func TestTheWholeRunHasADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		report := inspect(t, "http://a.example", &rules.Options{Probe: probe.Probe{Client: &http.Client{Transport: slowPages{}}}})
		if time.Since(start) != 18*probe.DefaultTimeout {
			t.Errorf("took %v", time.Since(start))
		}
		expect(t, report, "mcp.lists", skip, check.OutOfTime)
		expect(t, report, "rpc.bad-json", skip, check.OutOfTime)
		if check.Count(report.Results, fail) > 0 {
			t.Errorf("our own deadline is not the server's fault: %s", findings(report))
		}
	})
}

func TestACrashedSessionFailsOneCheck(t *testing.T) {
	server := calculator.New()
	stateful := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	var crashed sync.Map
	url := site(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		session := r.Header.Get("Mcp-Session-Id")
		if _, ok := crashed.Load(session); ok {
			http.Error(w, "the session has crashed", http.StatusInternalServerError)
		} else if strings.Contains(string(body), "tools/list") {
			crashed.Store(session, true)
			w.Header().Set("Content-Type", "text/event-stream") // and no event
		} else {
			stateful.ServeHTTP(w, r)
		}
	})
	report := inspect(t, url, &rules.Options{Protocol: "mcp", Revision: revision.Handshake, Skip: []string{"mcp.origin"}})
	expect(t, report, "mcp.lists", fail, "")
	expect(t, report, "mcp.read", check.Pass, "")
	expect(t, report, "mcp.ping", check.Pass, "")
	if expect(t, report, "rpc.unknown-method", warn, "").SDK != "Go SDK" {
		t.Error("the stock Go SDK was not recognised")
	}
	if check.Count(report.Results, fail) != 1 {
		t.Error(findings(report))
	}
}

func TestAnExpiredSessionIsRenewed(t *testing.T) {
	server := calculator.New()
	stateful := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	var first sync.Once
	url := site(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		if strings.Contains(string(body), "prompts/list") {
			first.Do(func() { r.Header.Set("Mcp-Session-Id", "expired") })
		}
		stateful.ServeHTTP(w, r)
	})
	expect(t, inspect(t, url, &rules.Options{Protocol: "mcp", Revision: revision.Handshake}), "mcp.lists", check.Pass, "")
}

// serveTool serves one tool that always gives the same structured result.
func serveTool(t *testing.T, tool *mcp.Tool, structured any) string {
	server := mcp.NewServer(&mcp.Implementation{Name: "a", Version: "1"}, nil)
	server.AddTool(tool, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "sunny"}}, StructuredContent: structured}, nil
	})
	return site(t, mcpserve.Handler(server, nil).ServeHTTP) + "/mcp"
}

// The SDK's server refuses a call whose headers are missing or wrongly encoded.
func TestCallsCarryTheirHeaders(t *testing.T) {
	marked := func(kind, name string) probe.Object { return probe.Object{"type": kind, "x-mcp-header": name} }
	schema := probe.Object{"type": "object", "properties": probe.Object{
		"city":    marked("string", "City"),
		"days":    marked("integer", "Days"),
		"unused":  marked("string", "Unused"),
		"options": probe.Object{"type": "object", "properties": probe.Object{"metric": marked("boolean", "Metric")}},
	}}
	url := serveTool(t, &mcp.Tool{Name: "天气", InputSchema: schema}, nil)
	for _, name := range []string{"Paris", "北京", " padded ", "=?base64?aGk=?=", `two\nlines`} {
		call := rules.Call{Tool: "天气", Arguments: `{"city":"` + name + `","days":3,"options":{"metric":true}}`, WantTexts: []string{"sunny"}}
		expect(t, inspect(t, url, &rules.Options{Calls: []rules.Call{call}}), "mcp.call", check.Pass, "")
	}
}

func TestOutputSchemasWithReferences(t *testing.T) {
	ref := func(name string) probe.Object { return probe.Object{"$ref": "#/$defs/" + name} }
	doubling := probe.Object{"60": probe.Object{}}
	for i := range 60 {
		next := ref(fmt.Sprint(i + 1))
		doubling[fmt.Sprint(i)] = probe.Object{"allOf": []any{next, next}}
	}
	cases := []struct {
		defs probe.Object
		want check.Verdict
	}{
		{defs: probe.Object{"0": probe.Object{"type": "number"}}, want: check.Pass},
		{defs: probe.Object{"0": probe.Object{"type": "string"}}, want: fail},
		{defs: probe.Object{"0": ref("0")}, want: skip}, // These two would never end.
		{defs: doubling, want: skip},
	}
	for _, c := range cases {
		output := probe.Object{"type": "object", "properties": probe.Object{"degrees": ref("0")}, "$defs": c.defs}
		url := serveTool(t, &mcp.Tool{Name: "a", InputSchema: probe.Object{"type": "object"}, OutputSchema: output}, probe.Object{"degrees": 21})
		got := verdictOf(inspect(t, url, &rules.Options{Calls: []rules.Call{{Tool: "a"}}}).Results, "mcp.call")
		if got != c.want {
			t.Errorf("%.100s: got %s, want %s", probe.Encode(c.defs), got, c.want)
		}
	}
}

func TestOutputSchemasThatAreRecursiveOrHaveAnID(t *testing.T) {
	const tree = `"type":"object","properties":{"size":{"type":"number"},"children":{"type":"array","items":{"$ref":"%s"}}}`
	cases := []struct {
		schema    string
		good, bad check.Verdict
	}{
		{schema: `{` + fmt.Sprintf(tree, "#") + `}`, good: check.Pass, bad: fail},
		{schema: `{"$id":"https://a.example/tree",` + fmt.Sprintf(tree, "#") + `}`, good: check.Pass, bad: fail},
		{schema: `{"$id":"Tree",` + fmt.Sprintf(tree, "#/$defs/Node") + `,"$defs":{"Node":{` + fmt.Sprintf(tree, "#/$defs/Node") + `}}}`, good: check.Pass, bad: fail},
		{schema: `{"type":"object","properties":{"children":{"$id":"Children","items":{"properties":{"size":{"type":"number"}}}}}}`, good: check.Pass, bad: fail},

		// The checker cannot apply these, and must not say that they passed.
		{schema: `{"type":"object","properties":{"children":{"$id":"Children","allOf":[{"$ref":"#"}]}}}`, good: skip, bad: skip},
		{schema: `{"type":"object","properties":{"name":{"pattern":"^(?!a)"}}}`, good: skip, bad: skip},
	}
	for _, c := range cases {
		for size, want := range map[string]check.Verdict{`2`: c.good, `"two"`: c.bad} {
			tool := &mcp.Tool{Name: "a", InputSchema: probe.Object{"type": "object"}, OutputSchema: json.RawMessage(c.schema)}
			url := serveTool(t, tool, json.RawMessage(`{"size":1,"children":[{"size":`+size+`,"children":[]}]}`))
			got := verdictOf(inspect(t, url, &rules.Options{Calls: []rules.Call{{Tool: "a"}}}).Results, "mcp.call")
			if got != want {
				t.Errorf("%s with the size %s: got %s, want %s", c.schema, size, got, want)
			}
		}
	}
}

func TestEventsBeforeTheEndpointAreSkipped(t *testing.T) {
	handler := mcpserve.Handler(calculator.New(), nil)
	url := site(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && r.Header.Get("Origin") == "" {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "retry: 1000\n\n: hello\n\nevent: ping\ndata: 1\n\n")
		}
		handler.ServeHTTP(w, r)
	})
	expect(t, inspect(t, url+"/sse", nil), "mcp.lists", check.Pass, "")
}

func TestSoundOAuthMetadataPasses(t *testing.T) {
	target, opts := fault{on: "oauth"}.serve(t)
	report := inspect(t, target, opts)
	expect(t, report, rules.Connect, skip, check.Refused)
	expect(t, report, "mcp.auth", check.Pass, "")
	expect(t, report, "mcp.auth-server", check.Pass, "")
}

func TestAnotherOriginsAuthorizationServerIsNotVisited(t *testing.T) {
	other := site(t, func(http.ResponseWriter, *http.Request) { t.Error("the other origin got a request") })
	target, opts := fault{on: "oauth", when: "protected-resource", from: `\[".*"\]`, to: `["` + other + `"]`}.serve(t)
	expect(t, inspect(t, target, opts), "mcp.auth-server", skip, check.Elsewhere)
}

func TestTheWorstComesFirst(t *testing.T) {
	// In the order of the table, these would come the other way round.
	handler := mcpserve.Handler(calculator.New(), nil)
	handler = fault{when: "tools/list", from: `"name":"divide"`, to: `"name":"long division"`}.wrap(handler)
	handler = fault{when: "no-such-resource", to: failure("-32002")}.wrap(handler)
	handler = fault{when: "prompts/list", from: `"jsonrpc":"2.0"`, to: `"jsonrpc":2`}.wrap(handler)
	var ids []string
	for _, r := range inspect(t, site(t, handler.ServeHTTP)+"/mcp", nil).Results[:3] {
		ids = append(ids, r.ID)
	}
	if !slices.Equal(ids, []string{"rpc.envelope", "mcp.unknown-resource", "mcp.tool-names"}) {
		t.Errorf("got %q", ids)
	}
}
