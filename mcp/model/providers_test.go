package model_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/model"
)

// answering is an endpoint that gives one reply to everything, and counts its requests.
func answering(t *testing.T, status int, body string) (chat *model.Chat, requests *int) {
	requests = new(int)
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		*requests++
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}))
	t.Cleanup(endpoint.Close)
	return &model.Chat{BaseURL: endpoint.URL}, requests
}

func TestOnlyAFinishedMessageIsAnAnswer(t *testing.T) {
	for reason, isFinished := range map[string]bool{
		"stop": true, "STOP": true, "eos": true,
		"insufficient_system_resource": false, "aborted": false, "error": false, "length": false, "content_filter": false,
	} {
		chat, _ := answering(t, 200, `{"choices":[{"finish_reason":"`+reason+`","message":{"content":"The answer is 560"}}]}`)
		reply, err := start(t, chat)
		if (err == nil) != isFinished || (reply.Text != "") != isFinished {
			t.Errorf("%s: got %q, %v", reason, reply.Text, err)
		}
	}
}

func TestAnEmptyAccountIsNotRetried(t *testing.T) {
	for body, want := range map[string]int{
		`{"error":{"message":"pay","type":"insufficient_quota","code":"insufficient_quota"}}`: 1,
		`{"error":{"message":"wait","type":"requests","code":"rate_limit_exceeded"}}`:         4,
	} {
		chat, requests := answering(t, http.StatusTooManyRequests, body)
		if _, err := start(t, chat); !errors.Is(err, model.ErrEndpoint) || *requests != want {
			t.Errorf("%s: %d requests, %v", body, *requests, err)
		}
	}
}

func TestAnEchoedKeyIsHidden(t *testing.T) {
	const key = "sk-4eC39HqLyjWDarjtT1zdp7dc"
	chat, _ := answering(t, 200, `{"choices":[{"message":{"content":"You sent `+key+`"}}]}`)
	chat.HTTPClient = &http.Client{Transport: model.WithKey(key, http.DefaultTransport)}
	if reply, err := start(t, chat); reply.Text != "You sent [redacted]" {
		t.Errorf("got %q, %v", reply.Text, err)
	}
}

func TestOddCallsGoBackInTheStrictForm(t *testing.T) {
	const odd = `{"role":"assistant","content":null,"function_call":null,"tool_calls":[
		{"id":"same","type":"function","function":{"name":"add","arguments":"{\"a\": 1,"}},
		{"id":"same","function":{"name":"add","arguments":{"a":1,"b":2}},"extra_content":{"signature":"kept"}},
		{"index":2,"function":{"name":"add<|call|> 加","arguments":""}},
		{"id":7,"function":{"name":"","arguments":"[1]"}},
		{"id":null,"function":{"name":"add","arguments":null}}]}`
	chat, requests := scripted(t, odd, odd, `{"content":"ok"}`)
	if _, err := ask(t, chat, connectToCalculator(t)); err != nil {
		t.Fatal(err)
	}
	var request struct {
		Messages []struct {
			CallID    string `json:"tool_call_id"`
			ToolCalls []struct {
				ID, Type string
				Function struct{ Name, Arguments string }
			} `json:"tool_calls"`
		}
	}
	if err := json.Unmarshal([]byte((*requests)[2]), &request); err != nil {
		t.Fatal(err)
	}
	legalName := regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)
	ids := map[string]bool{"": true}
	for i, message := range request.Messages {
		for j, call := range message.ToolCalls {
			var arguments map[string]any
			_ = json.Unmarshal([]byte(call.Function.Arguments), &arguments)
			isStrict := call.Type == "function" && arguments != nil && legalName.MatchString(call.Function.Name)
			if !isStrict || ids[call.ID] || request.Messages[i+1+j].CallID != call.ID {
				t.Errorf("sent back %+v", call)
			}
			ids[call.ID] = true
		}
	}
	if len(ids) != 11 {
		t.Errorf("the ids are %v", ids)
	}
	wantIn(t, (*requests)[2], `"extra_content":{"signature":"kept"}`)
}

func TestTooManyCallsAreRefused(t *testing.T) {
	chat, _ := scripted(t, calls(strings.Fields(strings.Repeat("add {} ", host.MaxCallsInTurn+1))...))
	if _, err := ask(t, chat, connectToCalculator(t)); !errors.Is(err, limit.ErrExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAnImageGoesToAModelThatTakesOne(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "camera"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "photo"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.ImageContent{MIMEType: "image/png", Data: []byte("PNG")}}}, nil, nil
	})
	session, err := host.Connect(t.Context(), host.Server{InProcess: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()

	const image = `{"image_url":{"url":"data:image/png;base64,UE5H"},"type":"image_url"}`
	for status, wantImages := range map[int]int{200: 2, 400: 0, 500: 0} { // llama-server says 500.
		var bodies []string
		endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			bodies = append(bodies, string(body))
			message := `{"content":"ok"}`
			if len(bodies) == 1 {
				message = calls("photo", "{}", "photo", "{}")
			}
			if strings.Contains(string(body), "image_url") {
				w.WriteHeader(status)
			}
			fmt.Fprintf(w, `{"choices":[{"message":%s}]}`, message)
		}))
		answer, err := ask(t, &model.Chat{BaseURL: endpoint.URL}, session)
		endpoint.Close()
		last := bodies[len(bodies)-1]
		if answer != "ok" || len(bodies) > 3 || strings.Count(last, image) != wantImages {
			t.Errorf("%d: got %q, %v after %d requests; the last was %s", status, answer, err, len(bodies), last)
		}
		wantIn(t, last, `"tool_call_id":"c0"},{"content":"[image/png, 3 bytes]","role":"tool","tool_call_id":"c1"}`)
	}
}

func FuzzReplyOfAModel(f *testing.F) {
	f.Add(calls("add", `{"a":`, "", "null"))
	f.Add(`{"content":[{"type":"text","text":"3"},7],"tool_calls":[null]}`)
	f.Fuzz(func(t *testing.T, message string) {
		chat, _ := answering(t, 200, `{"choices":[{"message":`+message+`}]}`)
		reply, err := start(t, chat)
		if err != nil {
			return
		}
		// Whatever we accept, we must be able to send back.
		if _, err := chat.Next(t.Context(), host.Request{Messages: host.Ended([]host.Message{{Role: host.RoleUser}, reply}, "")}); err != nil {
			t.Error(err)
		}
	})
}
