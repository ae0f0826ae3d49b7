package bridge

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"strings"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/limit"
)

// A form collects values from the caller's messages: a tool's arguments, or the
// answers to its question.
type form struct {
	fields   []arguments.Field
	takesAny bool // it also takes names that are not in fields
	values   map[string]any
}

func newForm(fields []arguments.Field) *form {
	return &form{fields: fields, values: map[string]any{}}
}

func (t *tool) newForm() *form {
	form := newForm(t.fields)
	form.takesAny = t.takesAny
	return form
}

// takesAny reports whether a tool's schema says that it takes arguments that it does
// not name, or has no list of them.
func takesAny(schema any, fields []arguments.Field) bool {
	encoded, _ := json.Marshal(schema) // It was decoded from JSON.
	var root struct{ Properties, AdditionalProperties, PatternProperties any }
	_ = json.Unmarshal(encoded, &root) // What is no object has no list.
	switch {
	case root.PatternProperties != nil:
		return true
	case root.AdditionalProperties != nil:
		return root.AdditionalProperties != false
	}
	return root.Properties == nil && len(fields) == 0
}

// checkNames fails if the form has no place for one of names.
func (f *form) checkNames(names iter.Seq[string]) error {
	for name := range names {
		if _, err := f.field(name); err != nil {
			return err
		}
	}
	return nil
}

// fillFromData takes the values of an object. After an error the form is unchanged.
func (f *form) fillFromData(data any) error {
	values, _ := data.(map[string]any)
	if len(values) == 0 {
		return errors.New(`a data part must be an object with values, as in {"city": "Paris"}`)
	}
	for name, value := range values {
		field, err := f.field(name)
		if err != nil {
			return err
		}
		if err := field.Check(value); err != nil {
			return fmt.Errorf("%w; give %s", err, describe(field))
		}
	}
	maps.Copy(f.values, values)
	return nil
}

// fillFromText reads NAME=VALUE words. After an error the form is unchanged.
func (f *form) fillFromText(text string) error {
	words, err := arguments.SplitWords(text)
	if err != nil {
		return err
	}
	values := map[string]any{}
	for _, word := range words {
		name, typed, ok := arguments.CutName(word)
		if !ok {
			return fmt.Errorf("%.100q is not NAME=VALUE; a value with spaces needs quotes", word)
		}
		if _, ok := values[name]; ok {
			return fmt.Errorf("the argument %.100q is given twice", name)
		}
		field, err := f.field(name)
		if err != nil {
			return err
		}
		// The server checked the depth of the request, but this JSON was inside a string.
		if err := limit.CheckDepth([]byte(typed)); err != nil {
			return fmt.Errorf("the value of %.100q: %w", name, err)
		}
		values[name], err = field.Read(typed)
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
	if f.takesAny {
		return arguments.Field{Name: name}, nil
	}
	if len(names) == 0 {
		return arguments.Field{}, fmt.Errorf("no argument %.100q; the tool takes none", name)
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
