// Package arguments turns the NAME=VALUE words that a person types into the JSON
// arguments of a call, guided by the JSON Schema of the tool.
package arguments

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Parse reads NAME=VALUE words.
func Parse(args []string) (map[string]string, error) {
	values := map[string]string{}
	for _, arg := range args {
		name, value, ok := strings.Cut(arg, "=")
		if _, twice := values[name]; twice {
			return nil, fmt.Errorf("one argument too many: %q", arg)
		} else if !ok || name == "" {
			return nil, fmt.Errorf("write the argument %q as NAME=VALUE, such as a=1", arg)
		}
		values[name] = value
	}
	return values, nil
}

// Convert turns values into those of a call, given the JSON Schema of each name.
func Convert(values map[string]string, schemas map[string]any) map[string]any {
	arguments := map[string]any{}
	for name, value := range values {
		arguments[name] = typed(value, TypesOf(schemas[name]))
	}
	return arguments
}

// typed decides between JSON and text by the argument's schema, so that
// zip=10001 stays a string where one is wanted. JSON goes digit for digit.
func typed(value string, types []string) any {
	literal := strings.TrimSpace(value)
	if !json.Valid([]byte(literal)) {
		return value
	}
	kinds, ok := map[byte]string{'{': "object", '[': "array", 't': "boolean", 'f': "boolean", 'n': "null", '"': ""}[literal[0]]
	if !ok {
		kinds = "number integer"
	}
	fits := slices.ContainsFunc(strings.Fields(kinds), func(kind string) bool { return slices.Contains(types, kind) })
	if !fits && slices.Contains(types, "string") {
		return value
	}
	return json.RawMessage(literal)
}

// TypesOf returns the types that a schema names, in "type" or in its alternatives.
func TypesOf(schema any) (types []string) {
	switch schema := schema.(type) {
	case string:
		return []string{schema}
	case []any:
		for _, each := range schema {
			types = append(types, TypesOf(each)...)
		}
	case map[string]any:
		return TypesOf([]any{schema["type"], schema["anyOf"], schema["oneOf"]})
	}
	return types
}
