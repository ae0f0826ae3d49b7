package bridge

// This file reads a task's first message, which says what to call.

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

var (
	errFilePart = errors.New("a tool cannot be given a file part; put the content or its URL in an argument")
	errBadJSON  = errors.New("the text starts like a JSON object, but is not valid JSON or is nested too deeply")
)

// readRequest returns the tool that a message names, and the arguments that it
// gives. Its error ends with a line that would work.
func (t *Tools) readRequest(message *a2a.Message) (*tool, *form, error) {
	part, err := t.findCall(message)
	if err != nil {
		return nil, nil, withExample(err, t.exampleFor(message))
	}
	if data, ok := asData(part); ok {
		tool, form, err := t.readData(data)
		if err != nil {
			return nil, nil, withExample(err, t.exampleFor(message))
		}
		return tool, form, nil
	}

	name, rest := cutFirstWord(part.Text())
	if strings.HasPrefix(name, "{") {
		return nil, nil, withExample(errBadJSON, t.exampleFor(message))
	}
	tool, err := t.find(name)
	if err != nil {
		return nil, nil, withExample(err, t.exampleFor(message))
	}
	form := tool.newForm()
	if err := form.fillFromText(rest); err != nil {
		if corrected, ok := form.withQuotes(rest); ok {
			return nil, nil, withCorrection(err, name+" "+corrected)
		}
		return nil, nil, withExample(err, tool.example)
	}
	return tool, form, nil
}

// asData returns the value of a data part, or of a text part that is one JSON object.
// Most models can send only text.
func asData(part *a2a.Part) (value any, ok bool) {
	if data, ok := part.Content.(a2a.Data); ok {
		return data.Value, true
	}
	text := strings.TrimSpace(part.Text())
	if !strings.HasPrefix(text, "{") || limit.CheckDepth([]byte(text)) != nil {
		return nil, false
	}
	err := decode.JSON([]byte(text), &value)
	return value, err == nil
}

func withExample(err error, example string) error {
	return fmt.Errorf("%w\nFor example, send: %s", err, example)
}

func withCorrection(err error, corrected string) error {
	return fmt.Errorf("%w\nIf this is what you mean, send: %s", err, corrected)
}

// findCall returns the one part of a message that is a call: a data part, or a text
// that names a tool. Parts are never joined. Other text is ignored,
// because Google's ADK, for one, sends the conversation so far along with a call.
func (t *Tools) findCall(message *a2a.Message) (*a2a.Part, error) {
	var calls []*a2a.Part
	for _, part := range message.Parts {
		switch content := part.Content.(type) {
		case a2a.Data:
			calls = append(calls, part)
		case a2a.Text:
			if t.toolNamedBy(part) != nil {
				calls = append(calls, part)
			} else if len(message.Parts) > 1 && arguments.StartsWithArgument(string(content)) {
				return nil, errors.New("the arguments must be in the same part as the tool's name")
			}
		default:
			return nil, errFilePart
		}
	}
	switch len(calls) {
	case 0:
		return message.Parts[0], nil // Reading it gives the error that lists the tools.
	case 1:
		return calls[0], nil
	}
	return nil, fmt.Errorf("the message has %d calls; send one at a time", len(calls))
}

// toolNamedBy returns the tool that a part names, or nil.
func (t *Tools) toolNamedBy(part *a2a.Part) *tool {
	name, _ := cutFirstWord(part.Text())
	data, _ := asData(part)
	if object, ok := data.(map[string]any); ok {
		name, _ = object["tool"].(string)
	}
	return t.byName[name]
}

// exampleFor shows how to call the tool that a message names, or else the first tool.
func (t *Tools) exampleFor(message *a2a.Message) string {
	for _, part := range message.Parts {
		tool := t.toolNamedBy(part)
		if tool != nil {
			return tool.example
		}
	}
	return t.list[0].example
}

// cutFirstWord returns the first word of a text, and the rest.
func cutFirstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// readData reads a call such as {"tool": "add", "arguments": {"a": 1}}. The
// values go to the server unchanged.
func (t *Tools) readData(value any) (*tool, *form, error) {
	data, _ := value.(map[string]any)
	name, _ := data["tool"].(string)
	if name == "" {
		return nil, nil, errors.New(`a data part must name its tool, as in {"tool": "add", "arguments": {"a": 1}}`)
	}
	tool, err := t.find(name)
	if err != nil {
		return nil, nil, err
	}
	for key := range data {
		if key != "tool" && key != "arguments" {
			return nil, nil, fmt.Errorf(`the data part has %.100q, and may have only "tool" and the object "arguments"`, key)
		}
	}
	values, isObject := data["arguments"].(map[string]any)
	if !isObject && data["arguments"] != nil {
		return nil, nil, errors.New(`"arguments" must be an object, as in {"a": 1}`)
	}
	form := tool.newForm()
	if err := form.checkNames(maps.Keys(values)); err != nil {
		return nil, nil, err
	}
	maps.Copy(form.values, values)
	return tool, form, nil
}
