package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/option"
	"github.com/openai/openai-go/v4/packages/respjson"
)

// Tool is a short name for the SDK's type, as are the next two.
type Tool = openai.ChatCompletionToolUnionParam
type message = openai.ChatCompletionMessageParamUnion
type functionCall = openai.ChatCompletionMessageFunctionToolCallFunctionParam

// Unless you set these three variables, the model is "protocols model".
var (
	baseURL = cmp.Or(os.Getenv("OPENAI_BASE_URL"), "http://127.0.0.1:8011/v1")
	apiKey  = cmp.Or(os.Getenv("OPENAI_API_KEY"), "none")
	model   = cmp.Or(os.Getenv("OPENAI_MODEL"), "stand-in")
)

// The last option allows plain HTTP, but only to this machine.
var provider = openai.NewClient(option.WithBaseURL(baseURL), option.WithAPIKey(apiKey), option.WithUnsafeAllowHTTP())

// askModel sends one request, and returns the model's message.
func askModel(ctx context.Context, messages []message, tools []Tool) (*openai.ChatCompletionAssistantMessageParam, error) {
	request := openai.ChatCompletionNewParams{Model: model, Messages: messages, Tools: tools}
	completion, err := provider.Chat.Completions.New(ctx, request)
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("no reply from %s. For the stand-in, run: protocols model --addr 127.0.0.1:8011", baseURL)
	}
	if refusal, ok := errors.AsType[*openai.Error](err); ok {
		err = fmt.Errorf("%w: %s", err, refusal.RawJSON()) // The SDK's own text leaves out the reason.
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the model at %s: %w", baseURL, err)
	}
	if len(completion.Choices) == 0 {
		return nil, fmt.Errorf("the model sent no message: %s", completion.RawJSON())
	}
	choice := completion.Choices[0]
	finished := choice.FinishReason == "stop" || choice.FinishReason == "tool_calls"
	isEmpty := choice.Message.Content == "" && len(choice.Message.ToolCalls) == 0
	if !finished || isEmpty {
		return nil, fmt.Errorf("the model's message is empty or cut short: %s", choice.RawJSON())
	}
	return forNextRequest(choice.Message), nil
}

// forNextRequest copies the model's message. The SDK's ToParam would drop the fields
// that a provider adds and wants back, such as DeepSeek's reasoning_content.
func forNextRequest(received openai.ChatCompletionMessage) *openai.ChatCompletionAssistantMessageParam {
	reply := &openai.ChatCompletionAssistantMessageParam{}
	reply.Content.OfString = openai.String(received.Content)
	reply.SetExtraFields(asJSON(received.JSON.ExtraFields))
	for _, receivedCall := range received.ToolCalls {
		function := functionCall{Name: receivedCall.Function.Name, Arguments: receivedCall.Function.Arguments}
		call := &openai.ChatCompletionMessageFunctionToolCallParam{ID: receivedCall.ID, Function: function}
		call.SetExtraFields(asJSON(receivedCall.AsFunction().JSON.ExtraFields))
		reply.ToolCalls = append(reply.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{OfFunction: call})
	}
	return reply
}

func asJSON(fields map[string]respjson.Field) map[string]any {
	values := map[string]any{}
	for name, field := range fields {
		values[name] = json.RawMessage(field.Raw())
	}
	return values
}
