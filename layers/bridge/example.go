package bridge

// This file writes the lines that show a caller how to say what they mean.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/protocols/mcp/arguments"
)

// example returns a call of the tool, with a value for each required argument.
func (t *tool) example() string {
	words := []string{t.Name}
	for _, field := range t.fields {
		if field.Required {
			words = append(words, quote(field.Name)+"="+quote(exampleValue(field)))
		}
	}
	return strings.Join(words, " ")
}

// formatExamples has a value for each of JSON Schema's common formats.
var formatExamples = map[string]string{
	"email": "ada@example.com", "uri": "https://example.com", "uuid": "123e4567-e89b-42d3-a456-426614174000",
	"date": "2030-01-31", "time": "12:00:00Z", "date-time": "2030-01-31T12:00:00Z",
}

// exampleValue returns the first of a few values that the field allows.
func exampleValue(field arguments.Field) string {
	var candidates []string
	for _, value := range slices.Concat(field.Enum, []any{field.Default}) {
		if value != nil {
			candidates = append(candidates, arguments.Format(value))
		}
	}
	format, _ := field.Rules["format"].(string)
	if formatExamples[format] != "" {
		candidates = append(candidates, formatExamples[format])
	}
	if !field.Allows("integer") && (field.Allows("string") || len(field.Types) == 0) {
		candidates = append(candidates, "text")
	}
	candidates = append(candidates, "1", arguments.Format(field.Rules["minimum"]), arguments.Format(field.Rules["maximum"]))
	candidates = append(candidates, "false", `["text"]`, "[1]", "[]", "{}")
	for _, candidate := range candidates {
		if _, err := field.Read(candidate); err == nil && candidate != "null" {
			return candidate
		}
	}
	return "…"
}

// nextName matches a space and then NAME=. It is compiled on first use, so that other
// commands start sooner.
var nextName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\s\p{Zs}]+[^\s\p{Zs}'"` + equalsSigns + `]+[` + equalsSigns + `]`)
})

// maxCorrected is the length of the longest text that [form.withQuotes] corrects, in bytes.
const maxCorrected = 2000

// withQuotes returns text with quotes around the values that need them, if that
// makes it valid. It takes each value to run up to the next NAME=. That is a guess,
// so the result is only ever shown to the caller.
func (f *form) withQuotes(text string) (corrected string, ok bool) {
	if len(text) > maxCorrected {
		return "", false
	}
	var words []string
	for text != "" {
		end := len(text)
		match := nextName().FindStringIndex(text)
		if match != nil {
			end = match[0]
		}
		name, value, hasName := cutName(text[:end])
		if !hasName {
			return "", false
		}
		unquoted, err := splitWords(value)
		if err == nil && len(unquoted) == 1 {
			value = unquoted[0]
		} else if strings.IndexAny(value, `'"“‘`) == 0 {
			return "", false // It has quotes already, so the mistake is another.
		}
		words = append(words, name+"="+quote(value))
		text = strings.TrimSpace(text[end:])
	}
	corrected = strings.Join(words, " ")
	trial := form{fields: f.fields, takesAny: f.takesAny, values: map[string]any{}}
	return corrected, trial.fillFromText(corrected) == nil
}

// describe shows how to give a field, as in "unit=<c|f> (optional): The unit".
func describe(field arguments.Field) string {
	choices := field.Types
	if slices.Equal(choices, []string{"boolean"}) {
		choices = []string{"true", "false"}
	}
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
