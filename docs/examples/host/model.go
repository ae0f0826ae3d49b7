package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/option"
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
	if err != nil {
		return nil, fmt.Errorf("cannot use the model at %s: %w", baseURL, err)
	}
	if len(completion.Choices) == 0 {
		return nil, fmt.Errorf("the model sent no message: %s", completion.RawJSON())
	}
	choice := completion.Choices[0]
	if choice.FinishReason != "stop" && choice.FinishReason != "tool_calls" {
		return nil, fmt.Errorf("the model's message was cut short: %s", choice.FinishReason)
	}

	reply := choice.Message.ToAssistantMessageParam()
	// DeepSeek wants its reasoning back in the next request, and the SDK would drop it.
	if reasoning, ok := choice.Message.JSON.ExtraFields["reasoning_content"]; ok {
		reply.SetExtraFields(map[string]any{"reasoning_content": json.RawMessage(reasoning.Raw())})
	}
	return &reply, nil
}
