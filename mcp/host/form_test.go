package host_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
)

// realForms has the schema of a field x, a valid answer, and what the SDK alone says to them.
var realForms = []struct {
	schema   string
	answer   any
	sdkError string
}{
	{schema: `{"anyOf":[{"type":"string"},{"type":"null"}],"default":null}`, answer: "a", sdkError: "unsupported type"},
	{schema: `{"type":"array","items":{"type":"string"}}`, answer: []string{"a"}, sdkError: "must specify enum"},
	{schema: `{"type":"string","pattern":"^(?!\\.)[a-z.]+$"}`, answer: "a.b", sdkError: "failed to resolve"},
	{schema: `{"type":"string","pattern":"^\\w+$"}`, answer: "张三", sdkError: "does not match regular expression"},
	{schema: `{"type":"number","multipleOf":0.01}`, answer: 19.99, sdkError: "is not a multiple"},
	{schema: `{"type":"integer"}`, answer: json.Number("7"), sdkError: `has type "string"`},
}

// formServer has the tool "ask", which asks for a field x and returns the answer as JSON.
func formServer(fieldSchema string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "asker"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "ask"}, func(_ context.Context, req *mcp.CallToolRequest, _ any) (*mcp.CallToolResult, any, error) {
		if answer, ok := req.Params.InputResponses["q"].(*mcp.ElicitResult); ok {
			return textResult("got " + host.JSONText(answer.Content["x"])), nil, nil
		}
		schema := json.RawMessage(`{"type":"object","required":["x"],"properties":{"x":` + fieldSchema + `}}`)
		question := &mcp.ElicitParams{Message: "x?", RequestedSchema: schema}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"q": question}}, nil, nil
	})
	return server
}

func acceptWith(ctx context.Context, content map[string]any) context.Context {
	return host.WithCallbacks(ctx, host.Callbacks{
		Elicit: func(context.Context, *mcp.ElicitParams) (*mcp.ElicitResult, error) {
			return &mcp.ElicitResult{Action: "accept", Content: content}, nil
		},
	})
}

func answerForm(t *testing.T, revision, fieldSchema string, content map[string]any) string {
	session := connect(t, host.Server{InProcess: formServer(fieldSchema)}, &host.Options{Revision: revision, Elicitation: true})
	return callTool(acceptWith(t.Context(), content), session, "ask", nil)
}

func TestTheFormsOfRealServersCanBeAnswered(t *testing.T) {
	for _, form := range realForms {
		wantIn(t, answerForm(t, modern, form.schema, map[string]any{"x": form.answer}), "got "+host.JSONText(form.answer))
	}
	wantIn(t, answerForm(t, modern, `{"$ref":"#/properties/x"}`, map[string]any{"x": 1}), "got 1")
}

func TestAnAnswerThatDoesNotFitItsFormIsNotSent(t *testing.T) {
	const optionalNumber = `{"anyOf":[{"type":"integer","maximum":9},{"type":"null"}]}`
	for _, revision := range []string{modern, legacy} {
		for _, content := range []map[string]any{nil, {"x": "7"}, {"x": json.Number("10")}} {
			wantIn(t, answerForm(t, revision, optionalNumber, content), "elicitation result content does not match")
		}
	}
}

func TestAnAnswerIsSentAsItWasGiven(t *testing.T) {
	handler := mcpserve.Handler(workServer(), nil)
	answers := make(chan string, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if bytes.Contains(body, []byte(`"action"`)) {
			answers <- string(body)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(site.Close)
	for _, revision := range []string{modern, legacy} {
		session := connect(t, host.Server{URL: site.URL + "/mcp"}, &host.Options{Revision: revision, Elicitation: true})
		for want, content := range map[string]map[string]any{
			`"content":{}`:                          nil,
			`"content":{"x":123456789012345678901}`: {"x": json.Number("123456789012345678901")},
		} {
			wantIn(t, callTool(acceptWith(t.Context(), content), session, "work", job{Ask: true}), "accept")
			wantIn(t, <-answers, want)
		}
	}
}

func TestAQuestionWithAFieldOfTheOtherModeIsAsked(t *testing.T) {
	session := connect(t, quirky("raw"), &host.Options{Revision: modern, Elicitation: true})
	asked := errors.New("it was asked")
	ctx := host.WithCallbacks(t.Context(), host.Callbacks{
		Elicit: func(context.Context, *mcp.ElicitParams) (*mcp.ElicitResult, error) { return nil, asked },
	})
	for _, mode := range []string{"url", "form"} {
		question := `{"method":"elicitation/create","params":{"mode":"` + mode + `","url":"https://a.example","requestedSchema":{}}}`
		result := `{"jsonrpc":"2.0","id":ID,"result":{"resultType":"input_required","inputRequests":{"q":` + question + `}}}`
		wantIn(t, callTool(ctx, session, "echo", map[string]string{"reply": result}), asked.Error())
	}
}

func TestAQuestionWithoutParamsDoesNoHarm(t *testing.T) {
	session := connect(t, quirky("raw"), &host.Options{Revision: legacy, Elicitation: true})
	for _, params := range []string{"", `,"params":null`} {
		question := `{"jsonrpc":"2.0","id":"qID","method":"elicitation/create"` + params + "}\n"
		result := `{"jsonrpc":"2.0","id":ID,"result":{"content":[{"type":"text","text":"alive"}]}}`
		wantIn(t, callTool(t.Context(), session, "echo", map[string]string{"reply": question + result}), "alive")
	}

	session = connect(t, quirky("raw"), &host.Options{Revision: modern, Elicitation: true})
	for _, params := range []string{"", `,"params":null`} {
		question := `{"method":"elicitation/create"` + params + "}"
		result := `{"jsonrpc":"2.0","id":ID,"result":{"resultType":"input_required","inputRequests":{"q":` + question + `}}}`
		wantIn(t, callTool(t.Context(), session, "echo", map[string]string{"reply": result}), "error: ")
	}
}
