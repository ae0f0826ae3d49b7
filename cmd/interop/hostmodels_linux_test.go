//go:build interop

package interop

// These scripted models ask for add(123, 456), and then repeat what the tool
// returned. None of them knows the answer.

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
)

const (
	hostQuestion = "帮我计算 123 + 456"
	addArguments = `{"a":123,"b":456}`
	toolSaid     = "The tool said: "
)

type object = map[string]any

// serveEvents serves a model that answers the question with a stream of events, and returns its URL.
func serveEvents(t *testing.T, answer func(request gjson.Result) []object) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if !strings.Contains(string(body), hostQuestion) {
			http.Error(w, "the script knows only one question", http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range answer(gjson.ParseBytes(body)) {
			fmt.Fprintf(w, "data: %s\n\n", host.JSONText(event))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// responsesModel speaks OpenAI's Responses API. Codex lists a server's tools in a namespace.
func responsesModel(request gjson.Result) []object {
	item := object{
		"type": "function_call", "call_id": "call-1", "arguments": addArguments,
		"namespace": request.Get(`tools.#(name%"*calculator*").name`).String(),
		"name":      request.Get(`tools.#(name%"*calculator*").tools.#(name%"*add").name`).String(),
	}
	result := request.Get(`input.#(type=="function_call_output").output`)
	if result.Exists() {
		text := object{"type": "output_text", "text": toolSaid + oneLine(result.String())}
		item = object{"type": "message", "role": "assistant", "content": []object{text}}
	}
	return []object{
		{"type": "response.created", "response": object{"id": "response-1"}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": "response-1"}},
	}
}

// geminiModel speaks Gemini's streamGenerateContent.
func geminiModel(request gjson.Result) []object {
	name := request.Get(`tools.0.functionDeclarations.#(name%"*calculator*add").name`).String()
	part := object{"functionCall": object{"name": name, "args": json.RawMessage(addArguments)}}
	result := request.Get(`contents.@reverse.0.parts.0.functionResponse.response.output`)
	if result.Exists() {
		part = object{"text": toolSaid + oneLine(result.String())}
	}
	content := object{"role": "model", "parts": []object{part}}
	return []object{{"candidates": []object{{"content": content, "finishReason": "STOP"}}}}
}

// qwenModel finds the tool through Qwen Code's tool_search, and calls it through tool_call.
type qwenModel struct{}

func (qwenModel) Next(_ context.Context, request host.Request) (host.Message, error) {
	last := request.Messages[len(request.Messages)-1]
	switch last.CallID {
	case "add":
		return host.Message{Text: toolSaid + oneLine(last.Text)}, nil
	case "search":
		name := regexp.MustCompile(`\w*calculator_+add`).FindString(last.Text)
		arguments := host.JSONText(object{"name": name, "arguments": json.RawMessage(addArguments)})
		return host.Message{Calls: []host.Call{{ID: "add", Name: "tool_call", Arguments: arguments}}}, nil
	}
	if !strings.Contains(last.Text, hostQuestion) {
		return host.Message{Text: "The script knows only one question."}, nil
	}
	return host.Message{Calls: []host.Call{{ID: "search", Name: "tool_search", Arguments: `{"query":"calculator add"}`}}}, nil
}

func serveQwenModel(t *testing.T) string {
	server := httptest.NewServer(&model.Server{Model: qwenModel{}})
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
