package remote

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/protocols/mcp/decode"
)

// An object is a decoded JSON object.
type object = map[string]any

func parseJSON(text []byte) (any, error) {
	var value any
	if err := decode.JSON(text, &value); err != nil {
		return nil, fmt.Errorf("it is not JSON: %.80q", text)
	}
	return value, nil
}

// fieldsOf returns a copy of an object without its null fields. Any other value has
// no fields. A2A's JSON follows the rules of Protocol Buffers, so an agent may write
// "contextId" as "context_id". The copy has the first spelling.
func fieldsOf(value any) object {
	sent, _ := value.(object)
	fields := object{}
	for name, field := range sent {
		usualName := camelCase(name)
		if field != nil && (name == usualName || sent[usualName] == nil) {
			fields[usualName] = field
		}
	}
	return fields
}

func camelCase(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

// textOf returns a string, or the digits of a number. Any other value has no text.
func textOf(value any) string {
	if number, ok := value.(json.Number); ok {
		return number.String()
	}
	text, _ := value.(string)
	return text
}

// checkObject takes a string or an empty list for an empty object, as the Python
// client does. The path, such as "task.artifacts[0]", leads to the value.
func checkObject(path string, value any) error {
	switch value := value.(type) {
	case nil, object, string:
		return nil
	case []any:
		if len(value) == 0 {
			return nil
		}
	}
	return fmt.Errorf("%s is not an object", path)
}

func joinPath(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }
