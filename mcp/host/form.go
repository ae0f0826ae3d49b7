package host

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A question usually comes with a form: a JSON Schema of the answer. The SDK checks
// the user's answer against it. We tried giving the SDK each form as it is. It then
// refuses an optional field of the Python SDK, a pattern of the JavaScript SDK, an exact
// number, and 19.99 as a multiple of 0.01. A form that refers to itself crashes it.
// See TestSDKNeedsAcceptRealForms.

// An exchange is a question as the server sent it, and the answer as the user gave it.
type exchange struct {
	question *mcp.ElicitParams
	answer   *mcp.ElicitResult
}

type exchangeKey struct{}

// acceptRealForms is middleware for the requests that the client receives. It gives the
// SDK a copy of each question that the SDK can check. The handler finds the original in ctx.
func acceptRealForms(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		request, ok := req.(*mcp.ElicitRequest)
		if !ok {
			return next(ctx, method, req)
		}
		original := &exchange{question: request.Params}
		checkable := checkableQuestion(request.Params)
		ctx = context.WithValue(ctx, exchangeKey{}, original)
		if _, err := next(ctx, method, &mcp.ElicitRequest{Session: request.Session, Params: checkable}); err != nil {
			return nil, err
		}
		isAcceptedForm := original.answer.Action == "accept" && checkable.Mode != "url"
		if isAcceptedForm && len(original.answer.Content) == 0 {
			return emptyForm{ElicitResult: original.answer}, nil
		}
		return original.answer, nil
	}
}

// checkableQuestion returns a question whose form has only the fields that the SDK
// checks as the server would. Inside allOf, the SDK accepts any kind of field.
func checkableQuestion(question *mcp.ElicitParams) *mcp.ElicitParams {
	if question.Mode == "url" {
		return &mcp.ElicitParams{Mode: question.Mode, URL: question.URL}
	}
	var form struct {
		Properties map[string]json.RawMessage `json:"properties,omitempty"`
		Required   []string                   `json:"required,omitempty"`
	}
	_ = json.Unmarshal([]byte(JSONText(question.RequestedSchema)), &form) // What cannot be read is not checked.
	maps.DeleteFunc(form.Properties, isLeftToServer)
	return &mcp.ElicitParams{Mode: question.Mode, RequestedSchema: map[string]any{"allOf": []any{form}}}
}

// isLeftToServer reports whether a field has a rule that the SDK cannot check, or may
// check wrongly. In Go's patterns, for example, \w matches no Chinese character.
func isLeftToServer(_ string, field json.RawMessage) bool {
	// These are the starts of keywords, so they also find "patternProperties" and "$ref".
	for _, start := range []string{`"pattern`, `"multipleOf"`, `"$`} {
		if bytes.Contains(field, []byte(start)) {
			return true
		}
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(field, &schema); err != nil {
		return true
	}
	_, err := schema.Resolve(nil)
	return err != nil
}

// checkableAnswer returns a copy of an answer that has only plain JSON values.
// The SDK would take a json.Number for a string. It also skips the check if Content
// is nil, so the copy always has a map there.
func checkableAnswer(answer *mcp.ElicitResult) (*mcp.ElicitResult, error) {
	data, err := json.Marshal(answer)
	if err != nil {
		return nil, err
	}
	copied := &mcp.ElicitResult{Content: map[string]any{}}
	return copied, json.Unmarshal(data, copied)
}

// An emptyForm is the answer "accept" to a form with no values. The SDK would leave
// out "content", and the Python SDK takes that for a wrong answer.
type emptyForm struct {
	*mcp.ElicitResult
	Content struct{} `json:"content"`
}
