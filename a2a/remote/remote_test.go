package remote_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
)

const (
	wellKnown = "/.well-known/agent-card.json"
	modern    = `{"name":"peer","capabilities":{"streaming":true},
		"supportedInterfaces":[{"url":"URL","protocolBinding":"JSONRPC","protocolVersion":"1.0"}]}`
	legacy   = `{"name":"peer","url":"URL","protocolVersion":"0.3.0","preferredTransport":"JSONRPC"}`
	twoFlows = `{"securitySchemes":{"odd":{"type":"magic"},"login":{"type":"oauth2","flows":{
		"authorizationCode":{"authorizationUrl":"https://a.example","tokenUrl":"https://a.example","scopes":{}},
		"clientCredentials":{"tokenUrl":"https://a.example","scopes":{}}}}},`

	working   = `{"task":{"id":"t","contextId":"c","status":{"state":"TASK_STATE_WORKING"}}}`
	chunk     = `{"artifactUpdate":{"taskId":"t","contextId":"c","append":true,"artifact":{"artifactId":"a","parts":[{"text":"ha"}]}}}`
	completed = `{"statusUpdate":{"taskId":"t","contextId":"c","status":{"state":"TASK_STATE_COMPLETED"}}}`
	oldTask   = `{"kind":"task","id":"t","contextId":"c","status":{"state":"completed"},"artifacts":[{"artifactId":"a","parts":[{"kind":"text","text":"old"}]}]}`
)

// peer serves a card at path, and answers each method with its results: as a
// stream if that is what was asked for. Other methods get an error.
func peer(path, card string, results map[string][]string) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var call struct{ ID, Method string }
		switch {
		case r.URL.Path == path:
			fmt.Fprint(w, strings.ReplaceAll(card, "URL", "http://"+r.Host))
		case json.NewDecoder(r.Body).Decode(&call) != nil:
			http.NotFound(w, r)
		case results[call.Method] == nil:
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, `{"jsonrpc":"2.0","error":{"code":-32004,"message":"no"}}`)
		default:
			format := "%s"
			if strings.Contains(r.Header.Get("Accept"), "event-stream") {
				w.Header().Set("Content-Type", "text/event-stream")
				format = "data: %s\n\n"
			}
			for _, result := range results[call.Method] {
				fmt.Fprintf(w, format, `{"jsonrpc":"2.0","id":"`+call.ID+`","result":`+result+`}`)
			}
		}
	}))
}

func ask(t *testing.T, url string) string {
	agent, err := remote.Find(t.Context(), nil, url)
	answer := ""
	if err == nil {
		answer, err = agent.Ask(t.Context(), "hello")
	}
	if err != nil {
		return err.Error()
	}
	return answer
}

func TestFind(t *testing.T) {
	results := map[string][]string{"message/send": {oldTask}, "SendStreamingMessage": {working, chunk, completed}}
	for _, c := range []struct{ name, address, path, card, want string }{
		{name: "1.0", address: "/", path: wellKnown, card: modern, want: "ha"},
		{name: "0.3", path: wellKnown, card: legacy, want: "old"},
		{name: "0.2", path: "/.well-known/agent.json", card: `{"url":"URL","protocolVersion":"0.2.5"}`, want: "old"},
		{name: "below a path", address: "/team/math", path: "/team/math" + wellKnown, card: modern, want: "ha"},
		{name: "an endpoint's URL", address: "/a2a/jsonrpc", path: wellKnown, card: modern, want: "ha"},
		{name: "the card's URL", address: "/cards/math.json", path: "/cards/math.json", card: "\ufeff" + modern, want: "ha"},
		{name: "a card that is not named .json", address: "/v1/card", path: "/v1/card", card: modern, want: "ha"},
		{name: "two OAuth flows", path: wellKnown, card: twoFlows + legacy[1:], want: "old"},
		{name: "a relative URL", path: wellKnown, card: strings.Replace(modern, "URL", "/rpc", 1), want: "ha"},
		{name: "no version, lower case", path: wellKnown, card: strings.Replace(modern, `JSONRPC","protocolVersion":"1.0`, "jsonrpc", 1), want: "ha"},
		{name: "a bad URL", path: wellKnown, card: strings.Replace(modern, "URL", "localhost:1", 1), want: "the url in its card"},
		{name: "largest card", path: wellKnown, card: modern + strings.Repeat(" ", remote.MaxCard-len(modern)-100), want: "ha"},
		{name: "too large", path: wellKnown, card: modern + strings.Repeat(" ", 10*remote.MaxCard), want: "is over"},
		{name: "no card", path: "/elsewhere", card: modern, want: "agent-card.json: HTTP 404"},
		{name: "a web page", path: wellKnown, card: "<html>", want: "no agent card at"},
		{name: "no interface", path: wellKnown, card: `{"supportedInterfaces":[null]}`, want: "where to call"},
		{name: "only gRPC", path: wellKnown, card: strings.Replace(modern, "JSONRPC", "GRPC", 1), want: "GRPC"},
	} {
		site := peer(c.path, c.card, results)
		got := ask(t, site.URL+c.address)
		isAnswer := len(c.want) < 4
		if !strings.Contains(got, c.want) || (isAnswer && got != c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		site.Close()
	}
	got := ask(t, "file:///card.json")
	if !strings.Contains(got, "not a URL") {
		t.Errorf("a file: got %q", got)
	}
}

func TestStreams(t *testing.T) {
	paused := strings.Replace(working, "WORKING", "INPUT_REQUIRED", 1)
	for _, c := range []struct {
		want   string
		events []string
	}{
		{want: "haha", events: []string{working, chunk, chunk, completed}},
		{want: "ha", events: []string{paused, chunk, completed}},
		{want: "ha", events: []string{chunk, `{"artifactUpdate":{"taskId":"t","contextId":"c"}}`, completed}},
		{want: "hi", events: []string{`{"message":{"parts":[null,{"text":"hi"}]}}`}},
		{want: "input-required: no reason given", events: []string{paused}},
		{want: "the stream ended in mid-task", events: []string{working, chunk}},
		{want: "invalid agent response: the stream ended without an event", events: []string{}},
	} {
		site := peer(wellKnown, modern, map[string][]string{"SendStreamingMessage": c.events})
		got := ask(t, site.URL)
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.events, got, c.want)
		}
		site.Close()
	}
}

func TestWatchReportsACutStream(t *testing.T) {
	site := peer(wellKnown, modern, map[string][]string{"GetTask": {working[8 : len(working)-1]}, "SubscribeToTask": {working, chunk}})
	defer site.Close()
	task, err := a2atest.Must(remote.Find(t.Context(), nil, site.URL)).Watch(t.Context(), "t", nil)
	if !errors.Is(err, remote.ErrCutShort) || task.Status.State != a2a.TaskStateWorking {
		t.Errorf("got %+v, %v", task, err)
	}
}

func TestAgentThatReturnsEarlyIsPolled(t *testing.T) {
	site := peer(wellKnown, legacy, map[string][]string{"message/send": {strings.Replace(oldTask, "completed", "working", 1)}, "tasks/get": {oldTask}})
	defer site.Close()
	got := ask(t, site.URL)
	if got != "old" {
		t.Errorf("got %q", got)
	}
}

// Whatever a peer sends, the caller gets an answer or an error, and no panic.
func FuzzReplies(f *testing.F) {
	f.Add(working, chunk)
	f.Add(`{"task":{"artifacts":[null],"history":[null]}}`, chunk)
	f.Add(`{"kind":"task","status":{"state":"completed"},"artifacts":[null],"history":[null]}`, "null")
	f.Add(`{"kind":"artifact-update"}`, `{"kind":"message","parts":[null]}`)
	f.Fuzz(func(t *testing.T, first, second string) {
		// With no network in between, the fuzzer tries far more inputs a second.
		client := &http.Client{Transport: fixedReply(sse(first, second))}
		card := a2atest.Must(remote.ParseCard([]byte(strings.Replace(modern, "URL", "http://agent.example", 1))))
		agent := a2atest.Must(remote.New(t.Context(), client, card))
		result, err := agent.Send(t.Context(), a2atest.Say("hello"), func(event a2a.Event) { tasks.Text(event) })
		if err != nil {
			return
		}
		tasks.Text(result)
		if _, err := json.Marshal(result); err != nil {
			t.Errorf("the result cannot be printed as JSON: %v", err)
		}
	})
}

// A fixedReply answers every request with the same body.
type fixedReply string

func (body fixedReply) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(body)))}, nil
}

func ExampleParseCard() {
	card, err := remote.ParseCard([]byte(`{"name": "old", "url": "https://old.example/rpc"}`))
	fmt.Printf("%+v %v", *card.SupportedInterfaces[0], err)
	// Output: {URL:https://old.example/rpc ProtocolBinding:JSONRPC Tenant: ProtocolVersion:0.3} <nil>
}
