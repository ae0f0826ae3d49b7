package story

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
)

// gists are where a reply keeps what it has to say, the most telling first.
var gists = []string{
	"error.code",
	"result.content.0.text",                // an MCP tool's result
	"result.task.artifacts.0.parts.0.text", // a finished A2A task
	"result.artifactUpdate.artifact.parts.0.text",
	"result.task.status.state",
	"result.statusUpdate.status.state",
	"result.status.state",
	"result.answer", // an ANP method of ours
}

// label returns a few words for a frame's arrow, taken from the frame itself.
func label(frame wire.Frame) string {
	_, data := payload(frame.Body)
	if frame.Kind != wire.Reply {
		return strings.TrimSpace(frame.Name + " " + gjson.Get(data, "params.name").String())
	}
	for _, gist := range gjson.GetMany(data, gists...) {
		if gist.Exists() {
			return shorten(strings.TrimPrefix(gist.String(), "TASK_STATE_"))
		}
	}
	status, _, _ := strings.Cut(frame.Line, " ")
	return cmp.Or(status, "result")
}

// Heading returns what to print beside a message's arrow: its HTTP line, or
// else its method.
func (m Message) Heading() string {
	if m.Line == "" && m.Kind != wire.Reply {
		return m.Name
	}
	return shorten(m.Line)
}
