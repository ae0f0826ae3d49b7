package wire

// This file reads the messages of Chat Completions, the API with which a host
// asks a model. It is plain JSON over HTTP, and not JSON-RPC.

import (
	"github.com/tidwall/gjson"

	"example.com/protocols/mcp/model"
)

// FinishReason is the path of the field that says why the model stopped. In a
// stream, it is empty until the model's last chunk.
const FinishReason = "choices.0.finish_reason"

// ChatMessage returns the model's message in a reply, or the piece of it in a chunk.
func ChatMessage(reply gjson.Result) gjson.Result {
	piece := reply.Get("choices.0.delta")
	if piece.Exists() {
		return piece
	}
	return reply.Get("choices.0.message")
}

// ChatText returns the text of a message. Its content is a string, or a list of parts.
func ChatText(message gjson.Result) string {
	content := message.Get("content")
	if content.IsArray() {
		return content.Get(`#(type=="text").text`).Str
	}
	return content.Str
}

// ChatFailure is like [Failure], for a model's reply or one chunk of it. The status
// is not enough, because a provider may fail after it has sent 200 OK.
func ChatFailure(reply gjson.Result) (path string, failed bool) {
	for _, path := range []string{"error.message", "error", "choices.0.message.refusal"} {
		if reply.Get(path).String() != "" {
			return path, true
		}
	}
	if !model.IsFinished(reply.Get(FinishReason).Str) {
		return FinishReason, true
	}
	return "", false
}
