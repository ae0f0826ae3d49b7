package bridge

// This file writes the lines that show a caller how to say what they mean.

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/host"
)

// exampleCall returns a call of a tool, with a value for each required argument.
func exampleCall(name string, fields []arguments.Field) string {
	words := []string{name}
	for _, field := range fields {
		if field.Required {
			words = append(words, arguments.Quote(field.Name)+"="+arguments.Quote(field.Example()))
		}
	}
	return strings.Join(words, " ")
}

// examples returns one call of a tool, as words and as JSON. It returns none if we
// can make up no value that a required argument allows.
func (t *tool) examples() []string {
	form := t.newForm()
	if err := form.fillFromText(strings.TrimPrefix(t.example, t.Name)); err != nil {
		return nil
	}
	for _, field := range t.fields {
		pattern, _ := field.Rules["pattern"].(string)
		text, isText := form.values[field.Name].(string)
		matches, _ := regexp.MatchString(pattern, text) // A pattern that Go cannot read matches nothing.
		if isText && !matches {
			return nil
		}
	}
	asJSON := `{"tool":` + host.JSONText(t.Name) + `,"arguments":` + host.JSONText(form.values) + `}`
	if strings.ContainsFunc(t.Name, unicode.IsSpace) { // Words cannot name such a tool.
		return []string{asJSON}
	}
	return []string{t.example, asJSON}
}

// nextName matches spaces or separators, and then NAME=. It is compiled on first use, so that other
// commands start sooner.
var nextName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\s\p{Zs}` + arguments.Separators + `]+[^\s\p{Zs}'"` + arguments.Separators + arguments.EqualsSigns + `]+[` + arguments.EqualsSigns + `]`)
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
		end := f.endOfValue(text)
		name, value, hasName := arguments.CutName(text[:end])
		if !hasName {
			return "", false
		}
		unquoted, err := arguments.SplitWords(value)
		if err == nil && len(unquoted) == 1 {
			value = unquoted[0]
		} else if strings.IndexAny(value, `'"“‘`) == 0 {
			return "", false // It has quotes already, so the mistake is another.
		}
		field, err := f.field(name)
		if err != nil {
			return "", false
		}
		if len(unquoted) > 1 && field.Allows("string") && !isText(field, unquoted[0]) {
			return "", false // In "b=2 please", the value is a number, and the rest is no part of it.
		}
		words = append(words, name+"="+arguments.Quote(value))
		text = strings.TrimLeftFunc(text[end:], func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune(arguments.Separators, char) })
	}
	corrected = strings.Join(words, " ")
	trial := form{fields: f.fields, takesAny: f.takesAny, values: map[string]any{}}
	return corrected, trial.fillFromText(corrected) == nil
}

// endOfValue returns where the next argument starts, or the length of text. After a
// separator with no space, as in "dn=cn=a,dc=b", only the name of a field starts one.
func (f *form) endOfValue(text string) int {
	for _, match := range nextName().FindAllStringIndex(text, -1) {
		found := text[match[0]:match[1]]
		name, _, _ := arguments.CutName(strings.TrimLeft(found, arguments.Separators))
		_, err := f.field(name)
		if err == nil || strings.ContainsFunc(found, unicode.IsSpace) {
			return match[0]
		}
	}
	return len(text)
}

// describe shows how to give a field, as in "unit=<c|f> (optional): The unit".
func describe(field arguments.Field) string {
	takes := cmp.Or(strings.Join(field.Choices(), "|"), field.TypeName(), "value")
	if takes == "boolean" {
		takes = "true|false"
	}
	text := field.Name + "=<" + takes + ">"
	if !field.Required {
		text += " (optional)"
	}
	if field.Description != "" {
		text += ": " + field.Description
	}
	return text
}
