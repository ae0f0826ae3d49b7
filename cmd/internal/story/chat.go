package story

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
)

// chatLabelWidth keeps a label short, since people and models may say a lot.
const chatLabelWidth = 40

// chatLabel sums up a request to a model, or its reply. It returns "" for a frame
// that has nothing to sum up.
func chatLabel(kind wire.Kind, data string) string {
	body := gjson.Parse(data)
	label := chatReplyLabel(body)
	if kind == wire.Request {
		label = chatRequestLabel(body)
	}
	return term.Truncate(term.OneLine(shorten(label)), chatLabelWidth)
}

// chatRequestLabel quotes the last message. The model has seen the others before.
func chatRequestLabel(request gjson.Result) string {
	messages := request.Get("messages").Array()
	if len(messages) == 0 {
		return ""
	}
	last := messages[len(messages)-1]
	return last.Get("role").Str + ": " + wire.ChatText(last)
}

func chatReplyLabel(reply gjson.Result) string {
	if path, failed := wire.ChatFailure(reply); failed {
		return cmp.Or(reply.Get("error.code").String(), reply.Get(path).String())
	}
	message := wire.ChatMessage(reply)
	tools := joinValues(message.Get("tool_calls.#.function.name"))
	if tools != "" {
		return "tool_calls " + tools
	}
	return cmp.Or(
		wire.ChatText(message),
		message.Get("tool_calls.0.function.arguments").Str, // a later piece of a streamed call
		reply.Get(wire.FinishReason).Str,
		joinValues(reply.Get("data.#.id")), // the list of models
	)
}

func joinValues(list gjson.Result) string {
	var values []string
	for _, value := range list.Array() {
		if value.Str != "" {
			values = append(values, value.Str)
		}
	}
	return strings.Join(values, ", ")
}
