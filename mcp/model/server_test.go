package model_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
	"example.com/protocols/mcp/planner"
)

const (
	sumMessage = `{"role":"user","content":"123 + 456"}`
	addTool    = `{"type":"function","function":{"name":"add"}}`
)

func callMessage(ids ...string) string {
	var calls []string
	for _, id := range ids {
		calls = append(calls, `{"id":"`+id+`","type":"function","function":{"name":"add","arguments":"{}"}}`)
	}
	return `{"role":"assistant","content":null,"tool_calls":[` + strings.Join(calls, ",") + `]}`
}

func resultMessage(id string) string {
	return `{"role":"tool","tool_call_id":"` + id + `","content":"579"}`
}

// chatBody makes a request with the tool add. A field in more replaces one of its own.
func chatBody(more string, messages ...string) string {
	return `{"model":"m","tools":[` + addTool + `],"messages":[` + strings.Join(messages, ",") + `]` + more + `}`
}

func serveStandIn(t *testing.T) string {
	server := httptest.NewServer(&model.Server{Model: planner.StandIn{}})
	t.Cleanup(server.Close)
	return server.URL
}

// exchange returns the reply's status, a space and its body.
func exchange(t *testing.T, method, url, body string) string {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	reply, _ := io.ReadAll(resp.Body)
	return fmt.Sprint(resp.StatusCode, " ", string(reply))
}

func TestTheLoopRunsOnTheStandIn(t *testing.T) {
	chat := &model.Chat{BaseURL: serveStandIn(t) + "/v1", Model: "any"}
	conversation := host.Conversation{Model: chat, Toolsets: []host.Toolset{connectToCalculator(t)}}
	for _, c := range [][2]string{{"1/3*3", "1"}, {"then times 5", "5"}} {
		answer, err := conversation.Ask(t.Context(), c[0])
		if err != nil || answer != c[1]+"\n"+model.Notice {
			t.Errorf("%s: got %q, %v", c[0], answer, err)
		}
	}
}

func TestServerReplies(t *testing.T) {
	url := serveStandIn(t)
	relayed := strings.ReplaceAll(callMessage("c"), "add", "ask_math") + "," + strings.Replace(resultMessage("c"), "579", `579\n`+model.Notice, 1)
	for _, c := range [][2]string{
		{chatBody("", sumMessage), `"finish_reason":"tool_calls","index":0,"message":{"content":null`},
		{chatBody("", `{"role":"developer","content":"Be brief."}`, `{"role":"user","content":[{"type":"text","text":"1+2"}]}`), `{\"a\":1,\"b\":2}`},
		{chatBody("", sumMessage, callMessage("c"), resultMessage("c")), `"content":"579\n` + model.Notice + `"`},
		{chatBody("", sumMessage, relayed), `"content":"579\n` + model.Notice + `"`},
		{chatBody("", `{"role":"system","content":"hi"}`), "I cannot answer"},
		{chatBody(`,"tool_choice":"none"`, sumMessage), "I cannot answer"},
		{chatBody(`,"tool_choice":"none"`, sumMessage, callMessage("c"), resultMessage("c")), `"content":"579`},
		{chatBody(`,"tool_choice":`+addTool, sumMessage), `"tool_calls"`},
		{chatBody(`,"stream":true`, sumMessage), `"index":0,"type":"function"}]},"finish_reason":null`},
		{chatBody(`,"stream":true`, sumMessage), "\"chat.completion.chunk\"}\n\ndata: [DONE]\n\n"},
		{chatBody(`,"stream":true,"stream_options":{"include_usage":true}`, sumMessage), `data: {"choices":[],`},
	} {
		got := exchange(t, "POST", url+"/v1/chat/completions", c[0])
		wantIn(t, got, "200 ")
		wantIn(t, got, c[1])
	}
	wantIn(t, exchange(t, "GET", url+"/v1/models", ""), `"id":"stand-in"`)
	wantIn(t, exchange(t, "POST", url+"/v1/responses", "{}"), "set_default_openai_api")
	wantIn(t, exchange(t, "POST", url+"/chat/completions", "{}"), "must end in /v1")
	wantIn(t, exchange(t, "POST", url+"/v1/chat/completions", strings.Repeat(" ", model.MaxRequestBytes+1)), "413 ")
}

// malformed pairs each bad request with a part of the reason.
var malformed = [][2]string{
	{"", "a JSON object was expected"},
	{strings.Repeat("[", 200), "nested"},
	{`{"messages":[` + sumMessage + `]}`, "any name will do"},
	{`{"model":"m","messages":"hi"}`, "cannot be a JSON string"},
	{chatBody(""), "at least one message"},
	{chatBody("", `{"role":"robot","content":"hi"}`), "no role"},
	{chatBody("", `{"role":"user"}`), "must be a string"},
	{chatBody("", sumMessage, callMessage("c"), strings.Replace(resultMessage("c"), `"579"`, "579", 1)), "must be a string"},
	{chatBody("", sumMessage, resultMessage("c")), "answers no open call"},
	{chatBody("", sumMessage, callMessage("c"), resultMessage("c"), resultMessage("c")), "messages[3]"},
	{chatBody("", sumMessage, callMessage("c")), "has no result"},
	{chatBody("", sumMessage, callMessage("c", "d"), resultMessage("c"), sumMessage), "has no result"},
	{chatBody("", sumMessage, callMessage("c", "c")), "of its own"},
	{chatBody("", sumMessage, strings.Replace(callMessage("c"), `"{}"`, "{}", 1), resultMessage("c")), "has JSON in it"},
	{chatBody(`,"tools":[`+addTool+","+addTool+"]", sumMessage), "two tools"},
	{chatBody(`,"tools":[`+strings.Replace(addTool, "add", "a.b", 1)+"]", sumMessage), "at most 64"},
	{`{"model":"m","messages":[` + sumMessage + `],"tools":[{"type":"function","name":"add"}]}`, "write each tool"},
	{chatBody(`,"tools":[{"type":"function","function":{"name":"f","input_schema":{}}}]`, sumMessage), "its JSON Schema in"},
	{chatBody(`,"tools":[{"type":"function","function":{"name":"f","parameters":{"a":"int"}}}]`, sumMessage), "its JSON Schema in"},
	{chatBody(`,"tool_choice":"any"`, sumMessage), "tool_choice"},
	{chatBody(`,"tool_choice":"required"`, `{"role":"user","content":"hi"}`), "demands a call"},
	{chatBody(`,"stream_options":{}`, sumMessage), "only when"},
	{chatBody(`,"n":2`, sumMessage), "one answer"},
}

func TestServerRefusesWhatProvidersRefuse(t *testing.T) {
	url := serveStandIn(t) + "/v1/chat/completions"
	for _, c := range malformed {
		got := exchange(t, "POST", url, c[0])
		wantIn(t, got, `400 {"error":{`)
		wantIn(t, got, c[1])
	}
}

func record(body string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	server := &model.Server{Model: planner.StandIn{}}
	server.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/v1/chat/completions", strings.NewReader(body)))
	return reply
}

// Any well-formed conversation is taken. It is refused if one call or result is lost or repeated.
func TestRandomConversations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var messages []string
		for range 1 + random.IntN(4) {
			ids := []string{"a", "b", "c"}[:1+random.IntN(3)]
			messages = append(messages, sumMessage, callMessage(ids...))
			for _, i := range random.Perm(len(ids)) {
				messages = append(messages, resultMessage(ids[i]))
			}
		}
		i := random.IntN(len(messages))
		wantChanged := http.StatusBadRequest
		if messages[i] == sumMessage {
			wantChanged = http.StatusOK
		}
		for body, want := range map[string]int{
			chatBody("", messages...):                                    http.StatusOK,
			chatBody("", slices.Concat(messages[:i], messages[i+1:])...): wantChanged,
			chatBody("", slices.Concat(messages[:i+1], messages[i:])...): wantChanged,
		} {
			got := record(body)
			if got.Code != want {
				t.Fatalf("%s\ngot %d %s", body, got.Code, got.Body)
			}
		}
	}
}

func FuzzServer(f *testing.F) {
	f.Add(chatBody(`,"stream":true`, sumMessage, callMessage("c"), resultMessage("c"), `{"role":"user","content":"then times 2"}`))
	for _, c := range malformed {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, body string) {
		got := record(body)
		isWhole := json.Valid(got.Body.Bytes()) || strings.HasSuffix(got.Body.String(), "data: [DONE]\n\n")
		if !isWhole || got.Code != http.StatusOK && got.Code != http.StatusBadRequest {
			t.Errorf("got %d %s", got.Code, got.Body)
		}
	})
}
