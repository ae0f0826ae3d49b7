package tap

// This file follows the calls to a model. A reply may come as a stream of chunks,
// which means little until the chunks are joined.

import (
	"net/http"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/decode"
)

// maxJoined is how many bytes of a streamed reply are kept.
const maxJoined = 2 << 10

// isChatRequest reports whether req asks a model for a message, or asks which models there are.
func isChatRequest(req *http.Request) bool {
	target := path.Clean(req.URL.Path)
	wantsStream := strings.Contains(req.Header.Get("Accept"), "text/event-stream") // as an MCP client's GET does
	isListing := req.Method == http.MethodGet && !wantsStream && strings.Contains(target+"/", "/models/")
	return isListing || strings.HasSuffix(target, "/chat/completions")
}

// startsChatStream reports whether more chunks follow the frame. A compressed stream
// is recorded as one frame.
func (e Entry) startsChatStream() bool {
	return e.Protocol == wire.Model && decode.IsEventStream(e.Header) && e.Header.Get("Content-Encoding") == ""
}

// IsPlainChunk reports whether the frame is a later chunk of a model's stream, about
// which there is nothing to point out.
func (e Entry) IsPlainChunk() bool {
	return e.Protocol == wire.Model && e.Line == "" && len(e.Findings) == 0
}

// addChatReply handles a model's reply, or one chunk of it.
func (a *Analyzer) addChatReply(e *Entry) {
	reply := gjson.Parse(e.Data)
	if path, failed := wire.ChatFailure(reply); failed {
		e.add(Failed)
		e.Reason = reply.Get(path).String()
	}
	e.Call = a.calls.bySeq(e.ReplyTo)
	if e.Call == nil {
		return
	}
	e.Call.join(reply.Get("choices.0.delta"))
	isLast := e.Has(Failed) || reply.Get(wire.FinishReason).Str != "" || e.Data == "[DONE]"
	if isLast && a.calls.finish(e.Call) {
		e.addJoined(e.Call)
	}
}

func (e *Entry) addJoined(call *Call) {
	e.Joined = strings.TrimSpace(call.joined)
	if e.Joined != "" {
		e.add(ChunksJoined)
	}
}

// join adds what one chunk says. Only the first piece of a tool call has the tool's name.
func (c *Call) join(piece gjson.Result) {
	add := func(text string) { c.joined += text[:min(len(text), maxJoined-len(c.joined))] }
	add(wire.ChatText(piece) + piece.Get("refusal").Str)
	for _, function := range piece.Get("tool_calls.#.function").Array() {
		name := function.Get("name").Str
		if name != "" {
			add(" " + name + " ")
		}
		add(function.Get("arguments").String())
	}
}
