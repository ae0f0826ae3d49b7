// Package arguments turns the text that a person types into the JSON arguments of
// a call, guided by a JSON Schema.
//
// Typed text has no types: 94105 could be a number or a ZIP code. The schema
// decides. [Fields] reads the schema, and a [Field] converts one value.
package arguments

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Parse reads NAME=VALUE words.
func Parse(args []string) (map[string]string, error) {
	values := map[string]string{}
	for _, arg := range args {
		name, value, ok := strings.Cut(arg, "=")
		if !ok || name == "" {
			return nil, fmt.Errorf("write the argument %q as NAME=VALUE, such as a=1", arg)
		}
		if _, ok := values[name]; ok {
			return nil, fmt.Errorf("one argument too many: %q", arg)
		}
		values[name] = value
	}
	return values, nil
}

// ForSchema turns values into the arguments of a call, given the JSON Schema of
// them all, such as a tool's input schema.
func ForSchema(values map[string]string, schema any) map[string]any {
	fields := map[string]Field{}
	for _, field := range Fields(schema) {
		fields[field.Name] = field
	}
	arguments := map[string]any{}
	for name, text := range values {
		arguments[name] = fields[name].Convert(text)
	}
	return arguments
}

// Convert returns text as JSON if it is JSON, digit for digit, and else as a
// string. If the field wants a string and not that kind of JSON, it stays a string.
func (f Field) Convert(text string) any {
	literal := strings.TrimSpace(text)
	if !json.Valid([]byte(literal)) {
		return text
	}
	jsonType := typeOfLiteral(literal)
	if f.Allows("string") && (jsonType == "string" || !f.Allows(jsonType)) {
		return text // Quotes that were typed are part of the text.
	}
	return json.RawMessage(literal)
}

// Read is like [Field.Convert], and also refuses a value that the field does not
// allow. It checks the type, the choices, the range and the length. Other rules,
// such as a pattern, are left to the server.
func (f Field) Read(text string) (any, error) {
	choice := slices.Index(f.Choices(), strings.TrimSpace(text))
	if choice >= 0 {
		return f.Enum[choice], nil
	}
	value := f.Convert(text)
	if err := f.Check(value); err != nil {
		return nil, err
	}
	return value, nil
}

// Check is the check of [Field.Read], for a value that was not typed as text.
func (f Field) Check(value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return f.check(encoded)
}

func (f Field) check(value json.RawMessage) error {
	jsonType := typeOfLiteral(string(value))
	if len(f.Types) > 0 && !f.Allows(jsonType) {
		return fmt.Errorf("the value of %s must be of type %s", f.Name, f.TypeName())
	}
	text := string(value)
	_ = json.Unmarshal(value, &text) // This takes the quotes off a string, and leaves the rest alone.
	if len(f.Enum) > 0 && !slices.Contains(f.Choices(), text) && jsonType != "null" {
		return errors.New("that is not one of the choices")
	}

	switch jsonType {
	case "integer", "number":
		number, _ := strconv.ParseFloat(text, 64) // A huge number becomes infinity, which compares well.
		return f.checkRange(number)
	case "string":
		return f.checkLength(utf8.RuneCountInString(text), "minLength", "maxLength")
	case "array":
		return f.checkItems(value)
	}
	return nil
}

func (f Field) checkRange(number float64) error {
	switch {
	case number < f.bound("minimum"):
		return fmt.Errorf("the value of %s must be at least %v", f.Name, f.Rules["minimum"])
	case number > f.bound("maximum"):
		return fmt.Errorf("the value of %s must be at most %v", f.Name, f.Rules["maximum"])
	case number <= f.bound("exclusiveMinimum"):
		return fmt.Errorf("the value of %s must be more than %v", f.Name, f.Rules["exclusiveMinimum"])
	case number >= f.bound("exclusiveMaximum"):
		return fmt.Errorf("the value of %s must be less than %v", f.Name, f.Rules["exclusiveMaximum"])
	}
	return nil
}

func (f Field) checkItems(array json.RawMessage) error {
	var items []json.RawMessage
	if err := json.Unmarshal(array, &items); err != nil {
		return err
	}
	itemField, _ := f.Items() // The zero Field allows anything.
	itemField.Name = f.Name + "[]"
	for _, item := range items {
		if err := itemField.check(item); err != nil {
			return err
		}
	}
	return f.checkLength(len(items), "minItems", "maxItems")
}

func (f Field) checkLength(length int, minKeyword, maxKeyword string) error {
	if float64(length) < f.bound(minKeyword) {
		return fmt.Errorf("the length of %s must be at least %v", f.Name, f.Rules[minKeyword])
	}
	if float64(length) > f.bound(maxKeyword) {
		return fmt.Errorf("the length of %s must be at most %v", f.Name, f.Rules[maxKeyword])
	}
	return nil
}

// bound returns a rule's number. Without that rule it returns NaN, which no
// number is less or greater than.
func (f Field) bound(keyword string) float64 {
	number, err := strconv.ParseFloat(fmt.Sprint(f.Rules[keyword]), 64)
	if err != nil {
		return math.NaN()
	}
	return number
}

// Allows reports whether the field names a JSON type, such as "string", as one of its own.
func (f Field) Allows(jsonType string) bool {
	if jsonType == "integer" && slices.Contains(f.Types, "number") {
		return true
	}
	return slices.Contains(f.Types, jsonType)
}

// TypeName returns the field's types, such as "string|null", or "" if it allows any.
func (f Field) TypeName() string { return strings.Join(f.Types, "|") }

// Choices returns the values of [Field.Enum] as a person would type them.
func (f Field) Choices() []string {
	var choices []string
	for _, choice := range f.Enum {
		choices = append(choices, Format(choice))
	}
	return choices
}

// typeOfLiteral returns the JSON Schema type of valid JSON.
func typeOfLiteral(literal string) string {
	switch literal[0] {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	number, _ := strconv.ParseFloat(literal, 64) // Only its type is wanted, so rounding does no harm.
	if number == math.Trunc(number) {            // 3.0 and 1e3 are integers too.
		return "integer"
	}
	return "number"
}

// Format writes a value from a schema as a person would type it: a string as
// it is, and anything else as JSON.
func Format(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	encoded, _ := json.Marshal(value) // It was decoded from JSON.
	return string(encoded)
}
