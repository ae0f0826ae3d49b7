package host_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/planner"
)

// scripted is a model that says messages in order, and then repeats the last.
func scripted(t *testing.T, messages ...string) (chat *host.Chat, requests *[]string) {
	requests = new([]string)
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		*requests = append(*requests, string(body))
		fmt.Fprintf(w, `{"choices":[{"message":%s}]}`, messages[min(len(*requests), len(messages))-1])
	}))
	t.Cleanup(endpoint.Close)
	return &host.Chat{BaseURL: endpoint.URL, Model: "scripted"}, requests
}

func calls(namesAndArguments ...string) string {
	var list []string
	for i := 0; i < len(namesAndArguments); i += 2 {
		list = append(list, fmt.Sprintf(`{"id":"c%d","type":"function","function":{"name":%q,"arguments":%q}}`, i/2, namesAndArguments[i], namesAndArguments[i+1]))
	}
	return `{"role":"assistant","content":null,"reasoning_content":"hmm","tool_calls":[` + strings.Join(list, ",") + `]}`
}

func TestChatGetsEveryResultBack(t *testing.T) {
	chat, requests := scripted(t,
		calls("sqrt", `{}`, "add", `{"a":9007199254740993,"b":0}`, "add", `{"a":`, "divide", `{"a":1,"b":0}`),
		`{"role":"assistant","content":" Done.\n"}`)
	answer, err := host.Ask(t.Context(), connect(t, quirky("none"), nil), chat, "anything", nil)
	if answer != "Done." || err != nil {
		t.Fatalf("got %q, %v", answer, err)
	}
	for _, want := range []string{
		`"reasoning_content":"hmm"`,
		`{"content":"Error: there is no such tool","role":"tool","tool_call_id":"c0"}`,
		`{"content":"9007199254740993","role":"tool","tool_call_id":"c1"}`,
		`{"content":"Error: the arguments must be a JSON object","role":"tool","tool_call_id":"c2"}`,
		`{"content":"Error: cannot divide by zero","role":"tool","tool_call_id":"c3"}`,
	} {
		if !strings.Contains((*requests)[1], want) {
			t.Errorf("no %s in %s", want, (*requests)[1])
		}
	}
}

func TestChatIsBounded(t *testing.T) {
	session := connect(t, quirky("none"), nil)
	for _, tool := range []string{"add", "unknown"} {
		chat, requests := scripted(t, calls(tool, `{"a":1,"b":1}`))
		if _, err := host.Ask(t.Context(), session, chat, "loop", nil); !errors.Is(err, host.ErrTooManyTurns) || len(*requests) != host.DefaultMaxTurns {
			t.Errorf("%s: %v after %d requests", tool, err, len(*requests))
		}
	}
	for size, want := range map[int]error{4<<20 - 100: nil, 40 << 20: host.ErrEndpoint} {
		chat, _ := scripted(t, `{"content":"`+strings.Repeat("a", size)+`"}`)
		if _, err := chat.Start(t.Context(), "talk", nil); !errors.Is(err, want) {
			t.Errorf("a reply of %d bytes: %v", size, err)
		}
	}
}

func TestChatMapsNamesBack(t *testing.T) {
	chat, _ := scripted(t, calls("calc_add_2", ""))
	turn, err := chat.Start(t.Context(), "add", []*mcp.Tool{{Name: "calc.add"}, {Name: "calc_add"}})
	if err != nil || turn.Calls[0].Name != "calc.add" {
		t.Errorf("got %+v, %v", turn, err)
	}
}

func TestRefusedCallIsNotMade(t *testing.T) {
	no := errors.New("no")
	_, err := host.Ask(t.Context(), connect(t, quirky("crashes"), nil), &planner.Model{}, "1 + 1",
		&host.AskOptions{Approve: func(*mcp.CallToolParams) error { return no }})
	if !errors.Is(err, no) {
		t.Errorf("got %v", err)
	}
}

func TestKeyDoesNotFollowARedirect(t *testing.T) {
	var got []string
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if got = append(got, r.Header.Get("Authorization")); len(got) == 1 {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}
	}))
	defer endpoint.Close()
	chat := &host.Chat{BaseURL: endpoint.URL, HTTPClient: &http.Client{Transport: host.WithKey("k", http.DefaultTransport)}}
	if _, err := chat.Start(t.Context(), "hi", nil); err == nil || strings.Join(got, "|") != "Bearer k|" {
		t.Errorf("sent %q, got %v", got, err)
	}
}
