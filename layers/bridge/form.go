package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/arguments"
	"example.com/protocols/mcp/limit"
)

// A form collects values from the caller's messages: a tool's arguments, or the
// answers to its question.
type form struct {
	fields []arguments.Field
	values map[string]any
}

// readRequest returns the tool that a task's first message names, and the arguments that it gives.
func (t *Tools) readRequest(message *a2a.Message) (*tool, *form, error) {
	data, hasData := dataOf(message)
	name, rest := splitTool(tasks.Text(message))
	if hasData {
		name, _ = data["tool"].(string)
	}
	if hasData && name == "" {
		return nil, nil, errors.New(`a data part must name its tool, as in {"tool": "add", "arguments": {"a": 1}}`)
	}
	tool, err := t.find(name)
	if err != nil {
		return nil, nil, err
	}
	f := &form{fields: tool.fields, values: map[string]any{}}
	if !hasData {
		return tool, f, f.fillFromText(rest)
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
	maps.Copy(f.values, values)
	return tool, f, nil
}

// dataOf returns the object in a message's first data part, if it has such a part.
func dataOf(message *a2a.Message) (map[string]any, bool) {
	for _, part := range message.Parts {
		if data, ok := part.Content.(a2a.Data); ok {
			object, _ := data.Value.(map[string]any)
			return object, true
		}
	}
	return nil, false
}

// fill takes values from an answer, which is a data part with an object, or text.
// After an error the form is unchanged.
func (f *form) fill(message *a2a.Message) error {
	data, hasData := dataOf(message)
	if !hasData {
		return f.fillFromText(strings.TrimSpace(tasks.Text(message)))
	}
	if data == nil {
		return errors.New(`a data part must be an object, as in {"city": "Paris"}`)
	}
	for name := range data {
		if _, err := f.field(name); err != nil {
			return err
		}
	}
	maps.Copy(f.values, data)
	return nil
}

// fillFromText reads NAME=VALUE pairs, or a bare value where only one can be
// meant. After an error the form is unchanged.
func (f *form) fillFromText(text string) error {
	typed, err := parseArguments(text)
	if errors.Is(err, errNotNamed) {
		open := f.missing()
		if len(open) == 0 {
			open = f.fields
		}
		if len(open) == 1 {
			typed = map[string]string{open[0].Name: text}
			err = nil
		}
	}
	if err != nil {
		return err
	}
	values := map[string]any{}
	for name, text := range typed {
		field, err := f.field(name)
		if err != nil {
			return err
		}
		// The server checked the depth of the request, but this JSON was inside a string.
		if err := limit.CheckDepth([]byte(text)); err != nil {
			return fmt.Errorf("the value of %.100q: %w", name, err)
		}
		values[name], err = field.Read(text)
		if err != nil {
			return fmt.Errorf("%w; give %s", err, describe(field))
		}
	}
	maps.Copy(f.values, values)
	return nil
}

// field refuses a name that the schema lacks, since a server would silently ignore a mistyped one.
func (f *form) field(name string) (arguments.Field, error) {
	var names []string
	for _, field := range f.fields {
		if field.Name == name {
			return field, nil
		}
		names = append(names, field.Name)
	}
	if len(names) == 0 { // The schema names none, so it may take any.
		return arguments.Field{Name: name}, nil
	}
	return arguments.Field{}, fmt.Errorf("no argument %.100q; the arguments are: %s", name, strings.Join(names, ", "))
}

func (f *form) has(field arguments.Field) bool {
	_, ok := f.values[field.Name]
	return ok
}

// missing returns the required fields that have no value yet.
func (f *form) missing() []arguments.Field {
	var missing []arguments.Field
	for _, field := range f.fields {
		if field.Required && !f.has(field) {
			missing = append(missing, field)
		}
	}
	return missing
}

// prompt asks for the fields that have no value yet, and says what was wrong with the last answer.
func (f *form) prompt(request string, mistake error) string {
	var lines []string
	if mistake != nil {
		lines = append(lines, mistake.Error())
	}
	lines = append(lines, request)
	for _, field := range f.fields {
		if !f.has(field) {
			lines = append(lines, "  "+describe(field))
		}
	}
	return strings.Join(lines, "\n")
}

// describe shows how to give a field, as in "unit=c|f (optional): The unit".
func describe(field arguments.Field) string {
	choices := field.Types
	if len(field.Enum) > 0 {
		choices = nil
		for _, choice := range field.Enum {
			choices = append(choices, arguments.Format(choice))
		}
	}
	text := field.Name + "=<" + cmp.Or(strings.Join(choices, "|"), "value") + ">"
	if !field.Required {
		text += " (optional)"
	}
	if field.Description != "" {
		text += ": " + field.Description
	}
	return text
}
