package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

func newSite(t testing.TB) (*did.Identity, *http.ServeMux) {
	id, mux, server := site()
	t.Cleanup(server.Close)
	mux.Handle("/", id.Handler())
	return id, mux
}

// publish serves fixed documents, by path.
func publish(mux *http.ServeMux, documents map[string]string) {
	for path, text := range documents {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) })
	}
}

func local(allow func(string) bool) *auth.Options {
	return &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil), Allow: allow}
}

// newAgent serves an agent, and counts the runs of its method "echo".
func newAgent(t *testing.T, allow func(string) bool) (*agent.Agent, *atomic.Int32) {
	id, mux, server := site()
	t.Cleanup(server.Close)
	runs := new(atomic.Int32)
	a := agent.New(id, agent.Profile{
		Name:       "Test",
		Interfaces: []agent.Interface{{Type: "StructuredInterface", Protocol: "A2A", URL: "card.json"}},
		Methods: []agent.Method{
			{Name: "echo", Params: []agent.Param{{Name: "x", Required: true}}, Handler: func(_ context.Context, _ string, params json.RawMessage) (any, error) {
				runs.Add(1)
				return params, nil
			}},
			{Name: "nothing", Handler: func(context.Context, string, json.RawMessage) (any, error) { return nil, nil }},
			{Name: "fail", Handler: func(context.Context, string, json.RawMessage) (any, error) { return nil, errors.New("no") }},
			{Name: "panic", Handler: func(context.Context, string, json.RawMessage) (any, error) { panic("secret") }},
		},
	}, &agent.Options{Auth: local(allow)})
	mux.Handle("/", a)
	return a, runs
}

func open(t *testing.T, client *agent.Client, url string) *agent.Remote {
	t.Helper()
	remote, err := client.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	return remote
}

func TestJSONRPC(t *testing.T) {
	alice, _ := newSite(t)
	a, _ := newAgent(t, nil)
	client := auth.NewClient(alice, fetch.Local())
	for _, c := range [][2]string{
		{`{"jsonrpc":"2.0","id":9007199254740993,"method":"echo","params":{"x":9007199254740993}}`, `200 {"jsonrpc":"2.0","id":9007199254740993,"result":{"x":9007199254740993}}`},
		{`{"jsonrpc":"2.0","id":"a","method":"panic"}`, `200 {"jsonrpc":"2.0","id":"a","error":{"code":-32603,"message":"internal error"}}`},
		{`{"jsonrpc":"2.0","id":1,"method":"nothing"}`, `"result":null}`},
		{`{"jsonrpc":"2.0","method":"nothing"}`, `204`},
		{`{"jsonrpc":"2.0","id":1,"method":"fail"}`, `{"code":-32000,"message":"no"}`},
		{`{"jsonrpc":"2.0","id":1,"method":"echo"}`, `-32602,"message":"echo needs the parameter \"x\""`},
		{`{"jsonrpc":"2.0","id":1,"method":"echo","params":[1]}`, `-32602`},
		{`{"jsonrpc":"2.0","id":1,"method":"other"}`, `-32601`},
		{`{"jsonrpc":"2.0","id":{},"method":"echo"}`, `"id":null,"error":{"code":-32600`},
		{`{"id":1,"method":"echo"}`, `"id":1,"error":{"code":-32600`},
		{`[]`, `-32600`}, {`null`, `-32600`}, {`{bad`, `"id":null,"error":{"code":-32700`}, {``, `-32700`},
	} {
		resp, err := client.Post(strings.Replace(a.URL, "ad.json", "rpc", 1), "application/json", strings.NewReader(c[0]))
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(resp.Body)
		resp.Body.Close()
		got := fmt.Sprintf("%d %s", resp.StatusCode, body)
		if !strings.Contains(got, c[1]) {
			t.Errorf("%s: got %s, want %s", c[0], got, c[1])
		}
	}
}

func TestIdentityIsNotPermission(t *testing.T) {
	alice, _ := newSite(t)
	stranger, _ := newSite(t)
	a, runs := newAgent(t, auth.AllowList(alice.DID))
	params := map[string]int{"x": 1}

	err := open(t, agent.NewClient(stranger, fetch.Local()), a.URL).Call(t.Context(), "echo", params, nil)
	if status, ok := errors.AsType[*fetch.StatusError](err); !ok || status.StatusCode != http.StatusForbidden || runs.Load() != 0 {
		t.Errorf("a stranger: %v, and the method ran %d times", err, runs.Load())
	}
	if err := open(t, agent.NewClient(nil, fetch.Local()), a.URL).Call(t.Context(), "echo", params, nil); !errors.Is(err, agent.ErrNoIdentity) {
		t.Errorf("nobody: %v", err)
	}
	remote := open(t, agent.NewClient(alice, fetch.Local()), a.URL)
	if err := remote.Call(t.Context(), "echo", params, nil); err != nil || runs.Load() != 1 {
		t.Errorf("alice: %v", err)
	}
	got := remote.Interfaces[1].URL
	if got != strings.Replace(a.URL, "ad.json", "card.json", 1) {
		t.Errorf("the other interface is at %s", got)
	}
}

func TestDescriptionCannotMakeUsSignForAnotherOrigin(t *testing.T) {
	alice, _ := newSite(t)
	bank, runs := newAgent(t, nil)
	other, mux := newSite(t)
	publish(mux, map[string]string{"/ad.json": `{"name":"x","interfaces":[{"protocol":"openrpc","url":"` +
		strings.Replace(bank.URL, "ad.json", "openrpc.json", 1) + `"}]}`})

	client := agent.NewClient(alice, fetch.Local())
	remote := open(t, client, other.Origin()+"/ad.json")
	untrusted, ok := errors.AsType[*agent.UntrustedError](remote.Call(t.Context(), "echo", map[string]int{"x": 1}, nil))
	if !ok || runs.Load() != 0 {
		t.Fatal("signed for another origin")
	}
	client.Trusted = []string{untrusted.Origin + "/"}
	if err := remote.Call(t.Context(), "echo", map[string]int{"x": 1}, nil); err != nil {
		t.Fatal(err)
	}
}

func TestOtherServersShapes(t *testing.T) {
	alice, _ := newSite(t)
	id, mux := newSite(t)
	publish(mux, map[string]string{
		"/x/ad.json": `{"type":"Product","identifier":"did:wba:x","name":"X","security":{"didwba":{}},"interfaces":[
			{"protocol":"YAML","url":"missing.yaml"},
			{"protocol":"openrpc","content":{"security":"x","servers":[{"url":"rpc"}],"methods":[{"name":"inline"}]}},
			{"protocol":"openrpc","url":"/private.json"}]}`,
		"/x/rpc": `{"jsonrpc":"2.0","id":"another call","result":1}`,
	})
	mux.Handle("/private.json", auth.NewVerifier(id.Origin(), local(nil)).Middleware(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"servers":[{"url":"/a"}],"methods":[{"name":"linked","servers":[{"url":"/b"}]}]}`)
	})))

	remote := open(t, agent.NewClient(alice, fetch.Local()), id.Origin()+"/x/ad.json")
	got := []string{remote.DID}
	for _, m := range remote.Methods {
		got = append(got, m.Name, strings.TrimPrefix(m.Servers[0].URL, id.Origin()))
	}
	if strings.Join(got, " ") != "did:wba:x inline /x/rpc linked /b" {
		t.Error(got)
	}
	if err := remote.Call(t.Context(), "inline", nil, nil); err == nil {
		t.Error("took the answer to another call")
	}
}

func discover(t testing.TB, client *http.Client, target string) (names []string, err error) {
	for item, err := range agent.NewClient(nil, client).Discover(t.Context(), target) {
		if err != nil {
			return names, err
		}
		names = append(names, item.Name)
	}
	return names, nil
}

func directory(t testing.TB, n int) (host string, names []string) {
	id, mux := newSite(t)
	var items []agent.Item
	for i := range n {
		names = append(names, fmt.Sprint("agent ", i))
		items = append(items, agent.Item{Name: names[i], URL: fmt.Sprint(id.Origin(), "/", i, "/ad.json")})
	}
	mux.Handle(agent.DiscoveryPath, agent.Directory(id.Origin(), items, 0))
	return id.Host(), names
}

func TestDiscoverPages(t *testing.T) {
	for _, n := range []int{0, 1, 100, 101, 1000} {
		host, want := directory(t, n)
		if got, err := discover(t, fetch.Local(), host); err != nil || !slices.Equal(got, want) {
			t.Errorf("found %d of %d: %v", len(got), n, err)
		}
	}
}

func TestDiscoverPagesThatLoop(t *testing.T) {
	id, mux := newSite(t)
	publish(mux, map[string]string{
		agent.DiscoveryPath: `{"items":[{"name":"a","@id":"/a"},{"name":"b","@id":"/b"}],"next":"/2"}`,
		"/2":                `{"items":[{"name":"b","@id":"` + id.Origin() + `/b"},{"name":"c","@id":"/c"}],"next":"` + agent.DiscoveryPath + `#again"}`,
	})
	if got, err := discover(t, fetch.Local(), id.Host()); err != nil || fmt.Sprint(got) != "[a b c]" {
		t.Error(got, err)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// fakeSite serves the public site a.example in memory, and leaves every other
// host to the real guard.
func fakeSite(page func() string) *http.Client {
	return &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		if r.URL.Host != "a.example" {
			return fetch.Public().Transport.RoundTrip(r)
		}
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(page()))}, nil
	})}
}

func TestDiscoverPagesThatNeverEnd(t *testing.T) {
	n := 0
	got, err := discover(t, fakeSite(func() string {
		n++
		return fmt.Sprintf(`{"items":[{"@id":"/%d"}],"next":"?%[1]d"}`, n)
	}), "a.example")
	if len(got) != agent.MaxPages || err == nil {
		t.Error(len(got), err)
	}
}

func TestLimits(t *testing.T) {
	list := func(n int) string { return "[" + strings.Repeat("{},", n-1) + "{}]" }
	for limit, document := range map[int]func(n int) string{
		agent.MaxInterfaces: func(n int) string { return `{"name":"x","interfaces":` + list(n) + `}` },
		agent.MaxMethods: func(n int) string {
			return `{"name":"x","interfaces":[{"protocol":"openrpc","content":{"methods":` + list(n) + `}}]}`
		},
		agent.MaxURL: func(n int) string {
			return `{"name":"x","interfaces":[{"protocol":"openrpc","url":"https://a.example/` + strings.Repeat("x", n-18) + `"}]}`
		},
		agent.MaxDocument: func(n int) string { return `{"name":"x"}` + strings.Repeat(" ", n-12) },
	} {
		for _, n := range []int{limit, limit + 1} {
			_, err := agent.NewClient(nil, fakeSite(func() string { return document(n) })).Open(t.Context(), "https://a.example/")
			if (err == nil) != (n == limit) || (err != nil && !strings.Contains(err.Error(), "limit")) {
				t.Errorf("%d against a limit of %d: %v", n, limit, err)
			}
		}
	}
	for _, n := range []int{agent.MaxAgents, agent.MaxAgents + 1} {
		if _, err := discover(t, fakeSite(func() string { return `{"items":` + list(n) + `}` }), "a.example"); (err == nil) != (n == agent.MaxAgents) {
			t.Errorf("%d agents: %v", n, err)
		}
	}
}

func TestLinksToPrivateAddressesAreNotFetched(t *testing.T) {
	private := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("fetched") }))
	defer private.Close()
	client := fakeSite(func() string {
		return fmt.Sprintf(`{"name":"x","items":[],"next":%q,"interfaces":[{"protocol":"openrpc","url":%[1]q}]}`, private.URL)
	})
	_, next := discover(t, client, "a.example")
	_, link := agent.NewClient(nil, client).Open(t.Context(), "https://a.example/ad.json")
	_, byDefault := discover(t, nil, private.URL)
	for _, err := range []error{next, link, byDefault} {
		if !errors.Is(err, fetch.ErrNotPublic) {
			t.Error(err)
		}
	}
}

func TestLocate(t *testing.T) {
	for target, want := range map[string]string{
		"a.example":             "https://a.example" + agent.DiscoveryPath,
		" https://a.example/ ":  "https://a.example" + agent.DiscoveryPath,
		"localhost:81":          "http://localhost:81" + agent.DiscoveryPath,
		"a.example/x/ad.json":   "https://a.example/x/ad.json",
		"":                      "",
		"file:///etc/hosts":     "",
		"https://u:p@a.example": "",
	} {
		if got, err := agent.Locate(target); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: %q, %v", target, got, err)
		}
	}
}

// Whatever a description and its interfaces say, a method has one server.
func FuzzOpen(f *testing.F) {
	f.Add(`{"name":"x","interfaces":[{"protocol":"openrpc","url":"a"}],"servers":[],"methods":[{"name":"m","params":[{"schema":true}]}]}`)
	f.Add(`{"name":"x","interfaces":[{"protocol":"openrpc","content":{"methods":[null]}}],"items":[{"@id":"%"}],"next":"?a"}`)
	f.Fuzz(func(t *testing.T, document string) {
		client := &http.Client{Transport: roundTripper(func(*http.Request) (*http.Response, error) { // nothing is dialled
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(document))}, nil
		})}
		if remote, err := agent.NewClient(nil, client).Open(t.Context(), "https://a.example/ad.json"); err == nil {
			if slices.ContainsFunc(remote.Methods, func(m agent.Method) bool { return len(m.Servers) != 1 }) {
				t.Fatal(remote.Methods)
			}
		}
	})
}

func BenchmarkDiscover(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			host, _ := directory(b, n)
			for b.Loop() {
				if got, err := discover(b, fetch.Local(), host); len(got) != n {
					b.Fatal(err)
				}
			}
		})
	}
}
