package host

// A question usually comes with a form: a JSON Schema of the answer. The SDK checks
// the user's answer against it. We tried giving the SDK each form as it is. It then
// refuses an optional field of the Python SDK, a pattern of the JavaScript SDK and an
// exact number, and a form that refers to itself crashes it. See TestSDKNeedsAcceptRealForms.

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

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
		checkable := *request.Params
		checkable.RequestedSchema = checkableForm(checkable.RequestedSchema)
		ctx = context.WithValue(ctx, exchangeKey{}, original)
		if _, err := next(ctx, method, &mcp.ElicitRequest{Session: request.Session, Params: &checkable}); err != nil {
			return nil, err
		}
		isAcceptedForm := original.answer.Action == "accept" && checkable.Mode != "url"
		hasHandshake := callFrom(ctx) == nil // On 2026-07-28 the question comes in the call's own result.
		if isAcceptedForm && hasHandshake && len(original.answer.Content) == 0 {
			return emptyForm{ElicitResult: original.answer}, nil
		}
		return original.answer, nil
	}
}

// checkableForm returns a schema that asks for the same as form, or nil if the SDK
// cannot check an answer against it. Inside allOf, the SDK accepts any kind of field.
func checkableForm(form any) any {
	text := JSONText(form)
	if form == nil || strings.Contains(text, `"$ref"`) || strings.Contains(text, `"$dynamicRef"`) {
		return nil
	}
	wrapped := json.RawMessage(`{"allOf":[` + text + `]}`)
	var schema jsonschema.Schema
	if err := json.Unmarshal(wrapped, &schema); err != nil {
		return nil
	}
	if _, err := schema.Resolve(nil); err != nil { // It has a pattern that Go cannot compile, for example.
		return nil
	}
	return wrapped
}

// checkableAnswer returns a copy of an answer that has only plain JSON values.
// The SDK would take a json.Number for a string, and would not check no content at all.
func checkableAnswer(answer *mcp.ElicitResult) (*mcp.ElicitResult, error) {
	data, err := json.Marshal(answer)
	if err != nil {
		return nil, err
	}
	copied := &mcp.ElicitResult{Content: map[string]any{}}
	return copied, json.Unmarshal(data, copied)
}

// An emptyForm is the answer "accept" to a form with no values. The SDK would leave
// out "content", and the Python SDK 1.x takes that for a wrong answer.
type emptyForm struct {
	*mcp.ElicitResult
	Content struct{} `json:"content"`
}
