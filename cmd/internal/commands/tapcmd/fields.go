package tapcmd

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
	"example.com/protocols/layers/tap"
	"example.com/protocols/layers/wire"
)

const (
	lineWidth  = 72  // A field is cut to fit in this many columns.
	valueWidth = 60  // So is a name or a header's value.
	bodyWidth  = 280 // A text, a payload or a whole body may be this long.
	maxMembers = 30  // of one object or array
)

// ownData lists the fields whose content is the program's own. A key inside them
// is not a standard field, even if it is called "name" or "id".
var ownData = []string{
	"arguments", "structuredContent", "inputSchema", "outputSchema", "requestedSchema", "schema",
	"inputRequests", "inputResponses", "experimental", "extensions", "securitySchemes",
	"securityDefinitions", "data", "metadata", "parameters",
}

// payloads lists the fields that say what a call was about, or what came of it.
var payloads = []string{"arguments", "content", "structuredContent", "parts", "status", "error"}

// A fieldGuide explains the standard fields of messages, each only the first time.
// The notes are in the catalogue under field.PROTOCOL.KEY. A key that means
// different things in different places is listed as PARENT.KEY, and a note for one
// value as KEY=VALUE.
type fieldGuide struct {
	notes     map[string]string
	explained map[string]bool
}

func newFieldGuide(lang string) *fieldGuide {
	return &fieldGuide{notes: docs.Messages(lang, "field"), explained: map[string]bool{}}
}

// lines returns the lines that show a frame. A body with fields that are not yet
// explained gets a line for each field, and any other body is shown in short.
func (g *fieldGuide) lines(e tap.Entry) []story.Line {
	var lines []story.Line
	for _, name := range slices.Sorted(maps.Keys(e.Header)) {
		note := g.takeNote(g.noteID("header", "", name))
		if note != "" {
			lines = append(lines, story.Line{Text: name + ": " + cut(e.Header.Get(name), valueWidth), Field: name, Note: note})
		}
	}
	if e.Body == "" {
		return lines
	}
	body := gjson.Parse(e.Data)
	// The tap takes any request that it does not know for MCP, so make sure.
	isKnown := body.IsObject() && (e.Protocol != wire.MCP || body.Get("jsonrpc").Exists())
	if isKnown && g.hasNewFields(e.Protocol, "", body, 0) && e.IsJSON() {
		return append(lines, g.members(e.Protocol, "", body, "")...)
	}
	return append(lines, shortLines(e)...)
}

// failureLines shows a frame in short, and explains only its error code.
func (g *fieldGuide) failureLines(e tap.Entry) []story.Line {
	if e.Body == "" {
		return nil
	}
	lines := shortLines(e)
	code := gjson.Get(e.Data, "error.code")
	if id := g.noteForValue(e.Protocol, "error", "code", code); strings.Contains(id, "=") {
		lines[0].Field = "error.code"
		lines[0].Note = g.takeNote(id)
	}
	return lines
}

func shortLines(e tap.Entry) []story.Line {
	if e.Protocol == wire.Model {
		return chatLines(e.Data)
	}
	return []story.Line{{Text: cut(withoutMeta(e.Data), bodyWidth)}}
}

// chatLines shows in short what is new in a request to a model, or in its reply. A
// request repeats the whole conversation, so its start is the same every time.
func chatLines(data string) []story.Line {
	var lines []story.Line
	show := func(path string, value gjson.Result) {
		lines = append(lines, story.Line{Text: path + ": " + cut(value.Raw, bodyWidth)})
	}
	for i, message := range gjson.Get(data, "messages").Array() {
		if message.Get("role").Str == "assistant" {
			lines = []story.Line{{Text: "…"}} // The model has seen all up to here.
		} else {
			show(fmt.Sprintf("messages[%d]", i), message)
		}
	}
	for _, key := range []string{"message", "delta", "finish_reason"} {
		value := gjson.Get(data, "choices.0."+key)
		if value.Type != gjson.Null {
			show(key, value)
		}
	}
	if len(lines) == 0 {
		return []story.Line{{Text: cut(data, bodyWidth)}}
	}
	return lines[max(0, len(lines)-maxMembers):]
}

// withoutMeta folds away the _meta field, which is long and the same in every message.
func withoutMeta(message string) string {
	for _, path := range []string{"params._meta", "result._meta"} {
		meta := gjson.Get(message, path)
		if meta.IsObject() {
			return message[:meta.Index] + "{…}" + message[meta.Index+len(meta.Raw):]
		}
	}
	return message
}

// noteID returns the id of the note for a key, or "" if it has none.
func (g *fieldGuide) noteID(protocol wire.Protocol, parent, key string) string {
	for _, id := range []string{
		"field." + string(protocol) + "." + parent + "." + key,
		"field.rpc." + parent + "." + key,
		"field." + string(protocol) + "." + key,
	} {
		if g.notes[id] != "" {
			return id
		}
	}
	return ""
}

// noteForValue returns the id of the note that fits a key with this value, or "". A
// key's own note says what it means when it is set, so it does not fit one that is not.
func (g *fieldGuide) noteForValue(protocol wire.Protocol, parent, key string, value gjson.Result) string {
	if value.Type == gjson.JSON {
		return g.noteID(protocol, parent, key)
	}
	id := g.noteID(protocol, parent, key+"="+value.Raw[:min(len(value.Raw), valueWidth)])
	isUnset := value.Type == gjson.Null || value.Type == gjson.False || value.Raw == `""`
	if id != "" || isUnset {
		return id
	}
	return g.noteID(protocol, parent, key)
}

// takeNote returns the note with that id, unless it was returned before.
func (g *fieldGuide) takeNote(id string) string {
	if g.explained[id] {
		return ""
	}
	g.explained[id] = true
	return g.notes[id]
}

// place returns the name under which the members of value are looked up.
func place(parent string, value gjson.Result) string {
	switch {
	case parent != "":
		return parent
	case value.Get("jsonrpc").Exists():
		return "envelope"
	}
	return "document"
}

// canOpen reports whether a field of an object may have standard fields inside it.
func (g *fieldGuide) canOpen(protocol wire.Protocol, parent, key string, object gjson.Result) bool {
	isFilledForm := key == "content" && object.Get("action").Exists() // The server names a form's fields.
	return g.noteID(protocol, parent, key) != "" && !slices.Contains(ownData, key) && !isFilledForm
}

// hasNewFields reports whether an object, or an array of them, has a field whose
// note has not been shown. parent is the key that value is under.
func (g *fieldGuide) hasNewFields(protocol wire.Protocol, parent string, value gjson.Result, depth int) bool {
	const maxDepth = 12 // No standard field lies deeper.
	if value.Type != gjson.JSON || depth > maxDepth {
		return false
	}
	parent = place(parent, value)
	count := 0
	for key, child := range value.ForEach {
		count++
		if count > maxMembers {
			break
		}
		if value.IsArray() {
			if g.hasNewFields(protocol, parent, child, depth+1) {
				return true
			}
			continue
		}
		id := g.noteForValue(protocol, parent, key.Str, child)
		if id != "" && !g.explained[id] {
			return true
		}
		if g.canOpen(protocol, parent, key.Str, value) && g.hasNewFields(protocol, key.Str, child, depth+1) {
			return true
		}
	}
	return false
}

// members returns the lines for the members of an object or array.
func (g *fieldGuide) members(protocol wire.Protocol, parent string, value gjson.Result, indent string) []story.Line {
	parent = place(parent, value)
	var lines []story.Line
	count := 0
	for key, child := range value.ForEach {
		count++
		if count > maxMembers {
			return append(lines, story.Line{Text: indent + "…"})
		}
		line := story.Line{Text: fmt.Sprintf("%s[%d]", indent, count-1)}
		childParent := parent
		canOpen := true
		if value.IsObject() {
			note := g.takeNote(g.noteForValue(protocol, parent, key.Str, child))
			line = story.Line{Text: indent + cut(key.Str, valueWidth), Field: key.Str, Note: note}
			childParent = key.Str
			canOpen = g.canOpen(protocol, parent, key.Str, value)
		}
		if canOpen && g.hasNewFields(protocol, childParent, child, 0) {
			line.Text += ":"
			lines = append(lines, line)
			lines = append(lines, g.members(protocol, childParent, child, indent+"  ")...)
		} else {
			width := max(len("{...}"), lineWidth-term.Width(line.Text))
			if child.Type != gjson.JSON || slices.Contains(payloads, key.Str) || protocol == wire.Model {
				width = bodyWidth
			}
			line.Text += ": " + cut(child.Raw, width)
			lines = append(lines, line)
		}
	}
	return lines
}

// cut puts text on one line of at most width columns.
func cut(text string, width int) string {
	const maxBytesPerColumn = 8
	if len(text) > width*maxBytesPerColumn { // Measuring all of a long text would be slow.
		text = strings.ToValidUTF8(text[:width*maxBytesPerColumn], "") + "…"
	}
	return term.Truncate(term.OneLine(text), width)
}
