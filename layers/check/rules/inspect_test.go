package rules_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/mcpserve/revision"
)

func site(t *testing.T, h http.HandlerFunc) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func TestFindsTheProtocolFromAnyEntry(t *testing.T) {
	mcp, _ := fault{on: "mcp"}.serve(t)
	a2a, _ := fault{on: "a2a"}.serve(t)
	anp, _ := fault{on: "anp"}.serve(t)
	var p probe.Probe
	ad := p.Get(t.Context(), anp+"/.well-known/agent-descriptions").Get(`items.0.\@id`).Str
	id := p.Get(t.Context(), ad).Get("did").Str
	document, _ := rules.Locate(id)
	for target, last := range map[string]string{
		strings.TrimSuffix(mcp, "/mcp"):    "mcp.content-type",
		strings.TrimPrefix(a2a, "http://"): "rpc.envelope",
		a2a + probe.CardPath:               "rpc.envelope",
		ad:                                 "anp.forgery",
		id:                                 "anp.forgery",
		document.String():                  "anp.forgery",
	} {
		report := inspect(t, target, nil)
		expect(t, report, last, check.Pass, "")
		if check.Count(report.Results, check.Pass) != len(report.Results) {
			t.Errorf("%s: %+v", target, report)
		}
	}
}

type spy struct{ sent strings.Builder }

func (s *spy) RoundTrip(r *http.Request) (*http.Response, error) {
	dump, _ := httputil.DumpRequest(r, true)
	s.sent.Write(dump)
	return http.DefaultTransport.RoundTrip(r)
}

func TestNothingRealIsCalledUnlessAsked(t *testing.T) {
	for on, real := range map[string]string{"mcp": `"add"`, "a2a": "messageId", "a2a-0.3": "messageId", "anp": "greet"} {
		target, asked := fault{on: on}.serve(t)
		for _, opts := range []*rules.Options{{}, asked} {
			var s spy
			opts.Client = &http.Client{Transport: &s}
			inspect(t, target, opts)
			got := strings.Contains(s.sent.String(), real)
			want := opts == asked && on != "anp"
			if got != want {
				t.Errorf("%s: sent %s: %v, want %v", on, real, got, want)
			}
		}
	}
}

func TestLinksLeadNowhereUnnamed(t *testing.T) {
	var visits atomic.Int32
	other := site(t, func(http.ResponseWriter, *http.Request) {
		visits.Add(1)
		panic(http.ErrAbortHandler) // hangs up
	})
	otherDID := "did:wba:localhost%3A" + other[strings.LastIndexByte(other, ':')+1:]
	links := []fault{
		{on: "a2a", check: "a2a.card-url", verdict: warn, cause: check.OtherOrigin, from: `http://127[^"/]*`, to: other},
		{on: "anp", check: "anp.description", verdict: skip, cause: check.Elsewhere, when: "agent-descriptions", from: `http://local[^"/]*`, to: other},
		{on: "anp", check: "anp.did", verdict: skip, cause: check.Elsewhere, when: "ad.json", from: `did:wba:[^"]*`, to: otherDID},
		{on: "anp", check: "anp.forgery", verdict: skip, cause: check.Elsewhere, from: `http://local[^"]*/rpc"`, to: other + `"`},
		{on: "mcp", check: "connect", verdict: skip, cause: check.Elsewhere, to: "moved", status: 307, header: "Location: " + other},
		{on: "mcp", check: "connect", verdict: skip, cause: check.Elsewhere, when: "GET /mcp ",
			to: "event: endpoint\ndata: " + other + "\n\n", status: 200, header: "Content-Type: text/event-stream"},
	}
	for _, f := range links {
		target, opts := f.serve(t)
		if f.when == "GET /mcp " {
			target = site(t, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "text/event-stream")
				fmt.Fprint(w, f.to)
			})
		}
		expect(t, inspect(t, target, opts), f.check, f.verdict, f.cause)
	}
	n := visits.Load()
	if n > 0 {
		t.Fatalf("the other origin got %d requests", n)
	}

	target, opts := links[0].serve(t)
	opts.Allow = []string{other}
	expect(t, inspect(t, target, opts), "a2a.card-url", fail, check.Unreachable)
	expect(t, inspect(t, other, nil), "connect", skip, check.Unreachable)
}

func TestACardWithTheWrongLocalPortFails(t *testing.T) {
	// Our end of a connection holds a port that refuses, and that nobody else can take.
	held, err := net.Dial("tcp", strings.TrimPrefix(site(t, http.NotFound), "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	target, opts := fault{on: "a2a", from: `http://127[^"/]*`, to: "http://" + held.LocalAddr().String()}.serve(t)
	expect(t, inspect(t, target, opts), "a2a.card-url", fail, check.WrongPort)
}

func TestAWrongVersionIsToldTheRightOne(t *testing.T) {
	target, opts := fault{on: "a2a", when: "GetTask", to: failure("-32601")}.serve(t)
	r := expect(t, inspect(t, target, opts), "a2a.card-version", fail, "")
	if r.Want != `protocolVersion = "0.3"` {
		t.Errorf("got %+v", r)
	}
}

func TestAnAgentWithoutGetTaskIsNotBlamedForItsVersion(t *testing.T) {
	target, opts := fault{on: "a2a", when: `"params":{"id":`, to: failure("-32601")}.serve(t)
	report := inspect(t, target, opts)
	expect(t, report, "a2a.card-version", skip, check.NoGetTask)
	expect(t, report, "a2a.unknown-task", fail, rules.NoMethod)
	expect(t, report, "a2a.send", check.Pass, "")
}

func TestTheAddressThatAServerPrintsIsLocal(t *testing.T) {
	target, opts := fault{on: "a2a"}.serve(t)
	host := strings.TrimPrefix(target, "http://")
	opts.Client = &http.Client{Transport: rerouted(host)}
	expect(t, inspect(t, strings.Replace(host, "127.0.0.1", "0.0.0.0", 1), opts), "a2a.card-url", check.Pass, "")
}

func TestALoopbackURLInAPublicCardFails(t *testing.T) {
	card := site(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `{"skills":[],"url":"http://`+r.Context().Value(http.LocalAddrContextKey).(fmt.Stringer).String()+`"}`)
	})
	client := &http.Client{Transport: rerouted(strings.TrimPrefix(card, "http://"))}
	report := inspect(t, "http://agent.example", &rules.Options{Probe: probe.Probe{Client: client}})
	expect(t, report, "a2a.card-url", fail, check.ListenAddress)
}

// rerouted sends every request to one test server.
type rerouted string

func (host rerouted) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Host, r.Host = string(host), string(host)
	return http.DefaultTransport.RoundTrip(r)
}

func TestAServerThatHangs(t *testing.T) {
	url := site(t, func(_ http.ResponseWriter, r *http.Request) {
		io.Copy(io.Discard, r.Body) //nolint:errcheck // Reading lets the server notice the hang-up.
		<-r.Context().Done()
	})
	report := inspect(t, url, &rules.Options{Probe: probe.Probe{Timeout: 200 * time.Millisecond}})
	expect(t, report, "connect", skip, check.Silent)
}

func TestPageLimit(t *testing.T) {
	for pages, want := range map[int]check.Result{100: {Verdict: check.Pass}, 10_000: {Verdict: skip, Evidence: check.Evidence{Cause: check.Lengthy}}} {
		url := site(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			request, cursor := probe.Reply{Body: string(body)}, ""
			page := int(request.Get("params.cursor").Int()) + 1
			if page < pages {
				cursor = fmt.Sprintf(`,"nextCursor":"%d"`, page)
			}
			fmt.Fprintf(w, `{"id":%s,"result":{"supportedVersions":[%q],"capabilities":{"tools":{}},"tools":[]%s}}`, request.Get("id").Raw, revision.Stateless, cursor)
		})
		expect(t, inspect(t, url, &rules.Options{Protocol: "mcp"}), "mcp.pages", want.Verdict, want.Cause)
	}
}

// stalls opens a connection, and then answers nothing.
type stalls struct{}

func (stalls) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method == http.MethodGet || r.Header.Get("Mcp-Method") == "server/discover" {
		return canned{kind: "application/json", body: `{"id":1,"result":{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{},"prompts":{}}}}`}.RoundTrip(r)
	}
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestGivesUpAfterTwoSilences(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		report := inspect(t, "http://a.example", &rules.Options{Probe: probe.Probe{Client: &http.Client{Transport: stalls{}}}})
		expect(t, report, "mcp.lists", fail, check.Silent)
		expect(t, report, "rpc.id", skip, check.Gone)
		took := time.Since(start)
		if took != 2*probe.DefaultTimeout {
			t.Errorf("took %v", took)
		}
	})
}

type canned struct{ kind, body string }

func (c canned) RoundTrip(r *http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Request: r,
		Header: http.Header{"Content-Type": {c.kind}}, Body: io.NopCloser(strings.NewReader(c.body))}, nil
}

// FuzzInspect answers every request alike, with no network. There must be a verdict all the same.
func FuzzInspect(f *testing.F) {
	for _, seed := range []string{
		`{"id":1,"result":{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}},"tools":[{"name":"a","outputSchema":{"$ref":"#"}}],"content":[],"structuredContent":{}}}`,
		`{"skills":[{}],"supportedInterfaces":[{"url":"http://a.example","protocolBinding":"JSONRPC","protocolVersion":"1.0"}],"error":{}}`,
		`{"protocolType":"ANP","name":"a","did":"did:wba:a.example","id":"did:wba:a.example","interfaces":[{"protocol":"openrpc","content":{"methods":[{}]}}]}`,
		"event: endpoint\ndata: /post\n\ndata: {\"id\":1,\"result\":{}}\n\n",
		strings.Repeat("[", 100_000),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, kind := range []string{"application/json", "text/event-stream"} {
			p := probe.Probe{Client: &http.Client{Transport: canned{kind: kind, body: body}}}
			report := inspect(t, "http://a.example", &rules.Options{Probe: p, Calls: []rules.Call{{Tool: "a"}}, Message: "b"})
			if len(report.Results) == 0 {
				t.Error("no verdict")
			}
		}
	})
}
