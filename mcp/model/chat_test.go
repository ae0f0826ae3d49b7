package model_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
)

// scripted is a model that says messages in order, and then repeats the last.
func scripted(t *testing.T, messages ...string) (chat *model.Chat, requests *[]string) {
	requests = new([]string)
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		*requests = append(*requests, string(body))
		fmt.Fprintf(w, `{"choices":[{"message":%s}]}`, messages[min(len(*requests), len(messages))-1])
	}))
	t.Cleanup(endpoint.Close)
	return &model.Chat{BaseURL: endpoint.URL, Model: "scripted"}, requests
}

func connectToCalculator(t *testing.T) *host.Session {
	session, err := host.Connect(t.Context(), host.Server{InProcess: calculator.New()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

func ask(t *testing.T, chat *model.Chat, session *host.Session) (string, error) {
	conversation := host.Conversation{Model: chat, Toolsets: []host.Toolset{session}}
	return conversation.Ask(t.Context(), "anything")
}

// start gets the model's first message.
func start(t *testing.T, chat *model.Chat, tools ...*mcp.Tool) (host.Message, error) {
	return chat.Next(t.Context(), host.Request{Messages: []host.Message{{Role: host.RoleUser, Text: "hi"}}, Tools: tools})
}

func wantIn(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %.300v, want %s in it", got, want)
	}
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
	answer, err := ask(t, chat, connectToCalculator(t))
	if answer != "Done." || err != nil {
		t.Fatalf("got %q, %v", answer, err)
	}
	for _, want := range []string{
		`"reasoning_content":"hmm"`,
		`{"content":"Error: there is no such tool","role":"tool","tool_call_id":"c0"}`,
		`{"content":"9007199254740993","role":"tool","tool_call_id":"c1"}`,
		`{"content":"Error: the arguments must be a JSON object, and you wrote: {\"a\":","role":"tool","tool_call_id":"c2"}`,
		`{"content":"Error: cannot divide by zero","role":"tool","tool_call_id":"c3"}`,
	} {
		if !strings.Contains((*requests)[1], want) {
			t.Errorf("no %s in %s", want, (*requests)[1])
		}
	}
}

func TestChatIsBounded(t *testing.T) {
	session := connectToCalculator(t)
	for _, tool := range []string{"add", "unknown"} {
		chat, requests := scripted(t, calls(tool, `{"a":1,"b":1}`))
		if _, err := ask(t, chat, session); !errors.Is(err, host.ErrTooManyTurns) || len(*requests) != host.DefaultMaxTurns {
			t.Errorf("%s: %v after %d requests", tool, err, len(*requests))
		}
	}
	for size, want := range map[int]error{4<<20 - 100: nil, 40 << 20: model.ErrEndpoint} {
		chat, _ := scripted(t, `{"content":"`+strings.Repeat("a", size)+`"}`)
		if _, err := start(t, chat); !errors.Is(err, want) {
			t.Errorf("a reply of %d bytes: %v", size, err)
		}
	}
}

func TestChatMapsNamesBack(t *testing.T) {
	chat, _ := scripted(t, calls("calc_add_2", ""))
	turn, err := start(t, chat, &mcp.Tool{Name: "calc.add"}, &mcp.Tool{Name: "calc_add"})
	if err != nil || turn.Calls[0].Name != "calc.add" {
		t.Errorf("got %+v, %v", turn, err)
	}
}

func TestKeyDoesNotFollowARedirect(t *testing.T) {
	var got []string
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got = append(got, r.Header.Get("Authorization"))
		if len(got) == 1 {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}
	}))
	defer endpoint.Close()
	chat := &model.Chat{BaseURL: endpoint.URL, HTTPClient: &http.Client{Transport: model.WithKey("k", http.DefaultTransport)}}
	if _, err := start(t, chat); err == nil || strings.Join(got, "|") != "Bearer k|" {
		t.Errorf("sent %q, got %v", got, err)
	}
}

func TestChatReadsWhatProvidersSend(t *testing.T) {
	chat, _ := scripted(t, `{"content":[{"type":"thinking","text":"hmm"},{"type":"text","text":"It is "},{"type":"text","text":"3."}]}`)
	turn, err := start(t, chat)
	if turn.Text != "It is 3." {
		t.Errorf("content as a list: %q, %v", turn.Text, err)
	}

	chat, _ = scripted(t, `{"tool_calls":[{"id":"1","function":{"name":"f","arguments":{"a":9007199254740993}}}]}`)
	turn, err = start(t, chat, &mcp.Tool{Name: "f"})
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, turn.Calls[0].Arguments, `{"a":9007199254740993}`)

	chat, _ = scripted(t, `{"content":null,"refusal":"I cannot do that"}`)
	_, err = start(t, chat)
	wantIn(t, err, "I cannot do that")
}

func TestChatSendsExtraFields(t *testing.T) {
	chat, requests := scripted(t, `{"content":"ok"}`)
	chat.Fields = map[string]any{"enable_thinking": false, "model": "other"}
	if _, err := start(t, chat); err != nil {
		t.Fatal(err)
	}
	wantIn(t, *requests, `"enable_thinking":false`)
	wantIn(t, *requests, `"model":"scripted"`)
}

func TestChatRetriesABusyEndpoint(t *testing.T) {
	for _, c := range []struct {
		status, refusals, wantRequests int
		retryAfter, want               string
	}{
		{status: 429, retryAfter: "0", refusals: 2, wantRequests: 3, want: "ok"},
		{status: 503, retryAfter: "0", refusals: 9, wantRequests: 4, want: "Service Unavailable: the provider's words"},
		{status: 429, retryAfter: "3600", refusals: 9, wantRequests: 1, want: "the provider's words"},
		{status: 400, retryAfter: "0", refusals: 9, wantRequests: 1, want: "Bad Request: the provider's words"},
	} {
		requests := 0
		endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests++
			wantIn(t, r.URL, "/v1/chat/completions?api-version=1")
			if requests > c.refusals {
				fmt.Fprint(w, `{"choices":[{"message":{"content":"ok"}}]}`)
				return
			}
			w.Header().Set("Retry-After", c.retryAfter)
			http.Error(w, `{"error":{"param":"`+strings.Repeat("x", 1000)+`","message":"the provider's words"}}`, c.status)
		}))
		turn, err := start(t, &model.Chat{BaseURL: endpoint.URL + "/v1?api-version=1"})
		endpoint.Close()
		wantIn(t, fmt.Sprint(turn.Text, err), c.want)
		if requests != c.wantRequests {
			t.Errorf("%+v: %d requests", c, requests)
		}
	}
}

func TestChatGivesUpOnASilentEndpoint(t *testing.T) {
	endpoint := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer endpoint.Close()
	chat := &model.Chat{BaseURL: endpoint.URL + "?key=s3cret", Timeout: 20 * time.Millisecond}
	_, err := start(t, chat)
	if !errors.Is(err, context.DeadlineExceeded) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %v", err)
	}
}

func TestTheModelGetsStructuredContentOnce(t *testing.T) {
	for result, want := range map[string]string{
		`{"content":[{"type":"text","text":"2 rows"}],"structuredContent":{"rows":[1,1234567890123456789]}}`:           `2 rows\n{\"rows\":[1,1234567890123456789]}`,
		`{"content":[{"type":"text","text":"{\"b\": 2, \"a\": 1}"}],"structuredContent":{"a":1,"b":2}}`:                `{\"b\": 2, \"a\": 1}`,
		`{"content":[{"type":"text","text":"sunny"}],"structuredContent":{"result":"sunny"}}`:                          `sunny`,
		`{"content":[{"type":"text","text":"a"},{"type":"text","text":"b"}],"structuredContent":{"result":["a","b"]}}`: `a\nb`,
	} {
		var decoded mcp.CallToolResult
		if err := json.Unmarshal([]byte(result), &decoded); err != nil {
			t.Fatal(err)
		}
		message, _ := host.ResultMessage(&decoded, nil)
		if got := host.JSONText(message.Text); got != `"`+want+`"` {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
