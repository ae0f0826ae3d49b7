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
	"math/big"
	"slices"
	"strings"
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

// Convert is like [ForSchema], given a schema for each name.
func Convert(values map[string]string, schemas map[string]any) map[string]any {
	return ForSchema(values, map[string]any{"properties": schemas})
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

// Read is like [Field.Convert], and also refuses a value of the wrong type, or
// one that is not among the field's choices.
func (f Field) Read(text string) (any, error) {
	value := f.Convert(text)
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if len(f.Types) > 0 && !f.Allows(typeOfLiteral(string(encoded))) {
		return nil, fmt.Errorf("%s must be of type %s", f.Name, strings.Join(f.Types, "|"))
	}
	if len(f.Enum) == 0 || string(encoded) == "null" {
		return value, nil
	}
	for _, choice := range f.Enum {
		if Format(choice) == strings.TrimSpace(text) {
			return choice, nil
		}
	}
	return nil, errors.New("that is not one of the choices")
}

// Allows reports whether the field names a JSON type, such as "string", as one of its own.
func (f Field) Allows(jsonType string) bool {
	if jsonType == "integer" && slices.Contains(f.Types, "number") {
		return true
	}
	return slices.Contains(f.Types, jsonType)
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
	// 3.0 and 1e3 are integers too. The precision is enough to keep every digit.
	number, _, err := big.ParseFloat(literal, 10, uint(4*len(literal)+64), big.ToNearestEven)
	if err == nil && number.IsInt() {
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
