package agent_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/fetch"
)

// Each case is a server that the official Python client can call, or one whose
// error must give the server's own reason or name the member at fault.
func TestPeersOfTheOfficialClient(t *testing.T) {
	const (
		methods  = `"methods":[{"name":"m"}]`
		embedded = `{"protocol":"openrpc","content":{"servers":[{"url":"/rpc"}],` + methods + `}}`
		usual    = `"interfaces":[` + embedded + `]`
		answer   = `{"jsonrpc":"2.0","id":ID,"result":1234567890123456789}`
		answered = "1234567890123456789 <nil>"
	)
	alice, _ := newSite(t)
	for name, c := range map[string]struct {
		description, reply, want string
		status                   int
	}{
		"servers at the top, embedded methods": {
			description: `"servers":[{"url":"/rpc"}],"interfaces":[{"protocol":"openrpc","content":{` + methods + `}}]`,
			want:        answered,
		},
		"servers at the top, linked methods": {
			description: `"servers":[{"url":"/rpc"}],"interfaces":[{"protocol":"openrpc","content":null,"url":"/linked.json"}]`,
			want:        answered,
		},
		"the document's server comes first": {description: `"servers":[{"url":"/other"}],` + usual, want: answered},
		"403 to an unsigned request": {
			description: `"servers":[{"url":"/rpc"}],"interfaces":[{"protocol":"openrpc","url":"/private.json"}]`,
			want:        answered,
		},
		"odd types in members that a call does not need": {
			description: `"protocolVersion":1,"did":{},"type":["a"],"interfaces":[{"protocol":"MCP","version":2,"url":[]},
				{"protocol":"openrpc","content":{"info":"x","servers":[{"name":1,"url":"/rpc"}],
				"methods":[{"name":"m","params":[{"name":"a","required":"yes"}],"result":{"name":0}}]}}]`,
			want: answered,
		},
		"a broken link beside a good interface": {
			description: `"interfaces":[{"protocol":"openrpc","url":"/missing.json"},` + embedded + `]`,
			want:        answered,
		},
		"interfaces under their early name": {description: `"ad:interfaces":[` + embedded + `]`, want: answered},
		"early interfaces that are no list": {description: `"ad:interfaces":"a"`, want: `at ".ad:interfaces"`},
		"only a broken link":                {description: `"interfaces":[{"protocol":"openrpc","url":"/missing.json"}]`, want: "missing.json answered 404"},
		"servers that are no list":          {description: `"servers":{"url":"/rpc"},` + usual, want: `at ".servers"`},
		"a reply with no id":                {reply: `{"result":1234567890123456789}`, want: answered},
		"a reply with no result":            {reply: `{"jsonrpc":"2.0","id":ID}`, want: "null <nil>"},
		"a reply that is no JSON-RPC":       {reply: `{"detail":"log in first"}`, want: "log in first"},
		"an error that is a string":         {reply: `{"id":ID,"error":"no rooms left"}`, want: "no rooms left"},
		"an error with a text code":         {reply: `{"id":ID,"error":{"code":"FULL","message":"no rooms left"}}`, want: "no rooms left"},
		"a reason behind status 500":        {status: 500, reply: `{"detail":"the database is down"}`, want: "the database is down"},
		"a reply nested too deeply": {
			reply: `{"id":ID,"result":` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + `}`,
			want:  "limit of 100 levels",
		},
	} {
		t.Run(name, func(t *testing.T) {
			site, mux := newSite(t)
			publish(mux, map[string]string{
				"/ad.json":     `{"name":"x",` + cmp.Or(c.description, usual) + `}`,
				"/linked.json": `{` + methods + `}`,
			})
			mux.HandleFunc("/private.json", func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Signature") == "" {
					w.WriteHeader(http.StatusForbidden)
					return
				}
				fmt.Fprint(w, `{`+methods+`}`)
			})
			mux.HandleFunc("POST /rpc", func(w http.ResponseWriter, r *http.Request) {
				var call agent.Request
				if err := json.NewDecoder(r.Body).Decode(&call); err != nil {
					t.Error(err)
				}
				w.WriteHeader(cmp.Or(c.status, http.StatusOK))
				fmt.Fprint(w, strings.Replace(cmp.Or(c.reply, answer), "ID", string(call.ID), 1))
			})

			var result json.RawMessage
			remote, err := agent.NewClient(alice, fetch.Local()).Open(t.Context(), site.Origin()+"/ad.json")
			if err == nil {
				err = remote.Call(t.Context(), "m", nil, &result)
			}
			got := fmt.Sprintf("%s %v", []byte(result), err)
			if !strings.Contains(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestDeepArgumentIsRefusedBeforeTheMethodRuns(t *testing.T) {
	alice, _ := newSite(t)
	a, runs := newAgent(t, nil)
	remote := open(t, agent.NewClient(alice, fetch.Local()), a.URL)
	call := func(depth int) error {
		arrays := depth - 2 // The request and its params are two more levels.
		argument := json.RawMessage(strings.Repeat("[", arrays) + strings.Repeat("]", arrays))
		return remote.Call(t.Context(), "echo", map[string]any{"x": argument}, nil)
	}
	for _, depth := range []int{fetch.MaxDepth + 1, 1000} {
		if err := call(depth); !strings.Contains(fmt.Sprint(err), "limit of 100 levels") || runs.Load() != 0 {
			t.Errorf("%d levels: %v", depth, err)
		}
	}
	if err := call(fetch.MaxDepth); err != nil {
		t.Error(err)
	}
}

func TestEndlessLargePagesStopAtTheTotalLimit(t *testing.T) {
	padding := strings.Repeat(" ", agent.MaxDocument-100)
	pages := 0
	_, err := discover(t, fakeSite(func() string {
		pages++
		return fmt.Sprintf(`{"items":[],"next":"?%d"}%s`, pages, padding)
	}), "a.example")
	if !strings.Contains(fmt.Sprint(err), "over the limit of 67108864 bytes") || pages != 17 {
		t.Errorf("after %d pages: %v", pages, err)
	}
}
