package story

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
)

// Message is a frame, with the lines of it that are shown.
type Message struct {
	wire.Frame
	Lines []Line
	Label string // a few words for its arrow in a diagram
	Depth int    // how many calls it is nested in
	Shown bool   // false if the narration leaves it out
}

// Line is a piece of a message, with … where something is left out.
type Line struct {
	Text  string
	Field string // the header or JSON path that Note explains
	Note  string
}

// Name returns what the narration calls a frame: "tools/call", or "tools/call reply".
func Name(frame wire.Frame) string {
	if frame.Kind == wire.Reply {
		return frame.Name + " reply"
	}
	return frame.Name
}

// labelPaths lists the fields that can sum up a reply. The first one found is used.
var labelPaths = []string{
	"error.code",
	"method",                               // a notification in a reply's event stream
	"result.inputRequests.*.method",        // an MCP tool's question
	"result.content.0.text",                // an MCP tool's result
	"result.task.artifacts.0.parts.0.text", // a finished A2A task
	"result.artifactUpdate.artifact.parts.0.text",
	"result.task.status.state",
	"result.statusUpdate.status.state",
	"result.status.state",
	"result.answer", // one of our ANP methods
}

// Label returns a few words for a frame's arrow, taken from the frame itself.
func Label(frame wire.Frame) string {
	_, data := splitBody(frame.Body)
	if frame.Protocol == wire.Model {
		label := chatLabel(frame.Kind, data)
		if label != "" {
			return label
		}
	}
	if frame.Kind != wire.Reply {
		return strings.TrimSpace(frame.Name + " " + gjson.Get(data, "params.name").String())
	}
	for _, value := range gjson.GetMany(data, labelPaths...) {
		if value.Exists() {
			return shorten(strings.TrimPrefix(value.String(), "TASK_STATE_"))
		}
	}
	if frame.Line == "" && frame.Protocol == wire.Model {
		return "chunk"
	}
	if frame.Line == "" {
		return "result"
	}
	status, _, _ := strings.Cut(frame.Line, " ")
	return status
}

// failureFields returns the JSON paths that say why a reply holds no answer.
func failureFields(frame wire.Frame) []string {
	_, data := splitBody(frame.Body)
	response := gjson.Parse(data)
	failure := wire.Failure
	if frame.Protocol == wire.Model {
		failure = wire.ChatFailure
	}
	if path, ok := failure(response); ok {
		return []string{path}
	}
	if response.Get("result.task.status.state").Str == "TASK_STATE_INPUT_REQUIRED" {
		return []string{"result.task.status.message.parts.0.text"}
	}
	return nil
}

// Heading returns what to print beside a message's arrow: its HTTP line, or
// else its method.
func (m Message) Heading() string {
	if m.Line == "" && m.Kind != wire.Reply {
		return m.Name
	}
	return shorten(m.Line)
}

// Pick returns the message with these fields shown, in place of those that the
// narration picked. It also reports whether the message has them all. A field
// written PATH=VALUE must have that value. The single field "whole" shows all
// of the message's JSON.
func (m Message) Pick(fields []string) (Message, bool) {
	_, data := splitBody(m.Body)
	if slices.Equal(fields, []string{"whole"}) {
		m.Lines = nil
		for line := range strings.Lines(gjson.Get(data, "@pretty").Raw) {
			m.Lines = append(m.Lines, Line{Text: strings.TrimSuffix(line, "\n")})
		}
		m.Shown = true
		return m, data != ""
	}

	paths := map[string]string{}
	for _, field := range fields {
		path, want, hasValue := strings.Cut(field, "=")
		if hasValue && gjson.Get(data, path).String() != want {
			return m, false
		}
		paths[path] = ""
	}
	notes := newAnnotations(map[string]map[string]string{Name(m.Frame): paths})
	m.Lines, m.Shown = notes.frame(m.Frame)
	return m, len(notes.unused()) == 0
}
