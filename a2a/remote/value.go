package remote

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/internal/exactjson"
)

// A value is a piece of a peer's JSON, with the path that leads to it. Its
// methods never fail: a missing field, or one of the wrong type, reads as empty.
type value struct {
	data any
	path string // such as "task.artifacts[0]", for error messages
}

func parseJSON(text []byte) (value, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var data any
	if err := decoder.Decode(&data); err != nil {
		return value{}, fmt.Errorf("it is not JSON: %.80q", text)
	}
	if decoder.More() {
		return value{}, errors.New("it has more text after its JSON")
	}
	return value{data: data}, nil
}

func trimBOM(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }

// get returns a field of an object. A2A's JSON follows the rules of Protocol
// Buffers, so "contextId" may also be written "context_id".
func (v value) get(name string) value {
	object := v.object()
	data := object[name]
	if data == nil {
		data = object[snakeCase(name)]
	}
	return value{data: data, path: strings.TrimPrefix(v.path+"."+name, ".")}
}

func snakeCase(name string) string {
	var snake strings.Builder
	for _, letter := range name {
		if unicode.IsUpper(letter) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(letter))
	}
	return snake.String()
}

// exists is false for null too.
func (v value) exists() bool { return v.data != nil }

func (v value) isTrue() bool { return v.data == true }

func (v value) isString() bool {
	_, ok := v.data.(string)
	return ok
}

func (v value) isList() bool {
	_, ok := v.data.([]any)
	return ok
}

func (v value) object() map[string]any {
	object, _ := v.data.(map[string]any)
	return object
}

// text returns a string, or the digits of a number.
func (v value) text() string {
	switch data := v.data.(type) {
	case string:
		return data
	case json.Number:
		return data.String()
	}
	return ""
}

// items returns the items of a list that are not null.
func (v value) items() []value {
	list, _ := v.data.([]any)
	var items []value
	for i, item := range list {
		if item != nil {
			items = append(items, value{data: item, path: fmt.Sprintf("%s[%d]", v.path, i)})
		}
	}
	return items
}

func (v value) texts() []string {
	var texts []string
	for _, item := range v.items() {
		texts = append(texts, item.text())
	}
	return texts
}

// copyTo fills target with as much of the value as fits its type.
func (v value) copyTo(target any) {
	encoded, _ := json.Marshal(v.data) // It has just been decoded.
	_ = json.Unmarshal(encoded, target)
}

// content returns the value as an agent's code expects data: a number is a
// float64, unless that would round it.
func (v value) content() any { return withFloats(v.data) }

func (v value) metadata() map[string]any {
	object, _ := v.get("metadata").content().(map[string]any)
	return object
}

func withFloats(data any) any {
	switch data := data.(type) {
	case json.Number:
		if exactjson.FitsFloat(data.String()) {
			number, _ := data.Float64() // FitsFloat has parsed it.
			return number
		}
	case []any:
		for i, item := range data {
			data[i] = withFloats(item)
		}
	case map[string]any:
		for key, item := range data {
			data[key] = withFloats(item)
		}
	}
	return data
}

// invalid marks err as the fault of the agent's reply.
func invalid(err error) error {
	return fmt.Errorf("%w: %w", a2a.ErrInvalidAgentResponse, err)
}
