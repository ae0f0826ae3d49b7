package story

import (
	"strings"
	"testing"

	"example.com/protocols/layers/wire"
)

func TestTheReasonForAFailureIsShown(t *testing.T) {
	const status = `"status":{"state":"TASK_STATE_FAILED","message":{"parts":[{"text":"no luck"}]}}`
	for _, body := range []string{
		`{"error":{"code":1,"message":"no luck"}}`,
		`{"result":{"task":{` + status + `}}}`,
		`{"result":{` + status + `}}`,
		`data:{"result":{"statusUpdate":{` + status + `}}}`,
		"event: message\ndata: {\"result\":\ndata: {" + status + "}}\nid: 7",
	} {
		notes := newAnnotations(map[string]map[string]string{"m reply": {}})
		lines, _ := notes.frameWithFailure(wire.Frame{Name: "m", Kind: wire.Reply, Body: body})
		if len(lines) == 0 || !strings.Contains(lines[len(lines)-1].Text, "no luck") {
			t.Errorf("%s is shown as %+v", body, lines)
		}
	}
}

func TestAModelsMessagesAreLabelled(t *testing.T) {
	for body, want := range map[string]string{
		`{"choices":[{"message":{"tool_calls":[{"function":{"name":"add"}},{"function":{"name":"divide"}}]}}]}`: "tool_calls add, divide",

		`{"choices":[{"message":{"content":"It is\n579."},"finish_reason":"stop"}]}`: "It is 579.",
		`{"choices":[{"message":{"content":"It is 5"},"finish_reason":"length"}]}`:   "length",
		`data: {"choices":[{"delta":{"content":"579"}}]}`:                            "579",
		`data: {"choices":[{"delta":{},"finish_reason":"stop"}]}`:                    "stop",
		`data: [DONE]`:                     "chunk",
		`{"error":"no such model"}`:        "no such model",
		`{"data":[{"id":"a"},{"id":"b"}]}`: "a, b",
	} {
		got := Label(wire.Frame{Link: wire.Link{Protocol: wire.Model}, Kind: wire.Reply, Body: body})
		if got != want {
			t.Errorf("%s is labelled %q, want %q", body, got, want)
		}
	}
}
