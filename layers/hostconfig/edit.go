package hostconfig

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// The parser, hujson, keeps the spaces and comments around each name and value.
// It calls them BeforeExtra and AfterExtra. An object has a trailing comma when
// the AfterExtra of its last value is not nil.

// Entries returns the servers listed at a path of keys, as plain JSON.
func (f *File) Entries(path ...string) map[string]json.RawMessage {
	var entries map[string]json.RawMessage
	f.decode(&entries, path...)
	return entries
}

// valueAt returns the value at a path of keys, or nil.
func (f *File) valueAt(path ...string) *hujson.Value {
	value := &f.root
	for _, key := range path {
		value = member(value, key)
	}
	return value
}

// decode reads the value at a path of keys into target. If it is missing or of
// another type, target stays as it is.
func (f *File) decode(target any, path ...string) {
	value := f.valueAt(path...)
	if value != nil {
		plain := value.Clone()
		plain.Standardize()
		_ = json.Unmarshal(plain.Pack(), target)
	}
}

// Set puts value at a path of keys, such as "mcpServers", "calculator", and
// indents it as the file is indented.
func (f *File) Set(value any, path ...string) error {
	target := &f.root
	for depth, key := range path {
		object, ok := target.Value.(*hujson.Object)
		if !ok {
			return fmt.Errorf("%s: %q must be a JSON object, {…}", f.Path, path[depth-1])
		}
		child := member(target, key)
		if child == nil {
			child = f.appendMember(object, key, depth)
		}
		if child.Value.Kind() == 'n' { // null
			child.Value = &hujson.Object{}
		}
		target = child
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(f.indent(len(path)), f.indent(1))
	if err := encoder.Encode(value); err != nil {
		return err
	}
	parsed, err := hujson.Parse([]byte(strings.ReplaceAll(text.String(), "\n", f.newline)))
	if err != nil {
		return err
	}
	target.Value = parsed.Value
	f.Edited = true
	return nil
}

// Remove deletes the value at a path of keys. The comments around it stay.
func (f *File) Remove(path ...string) {
	parent := f.valueAt(path[:len(path)-1]...)
	key := path[len(path)-1]
	for index(parent, key) >= 0 { // The key may be there more than once.
		f.removeMember(parent.Value.(*hujson.Object), index(parent, key))
		f.Edited = true
	}
}

func (f *File) removeMember(object *hujson.Object, i int) {
	before := object.Members[i].Name.BeforeExtra
	after := object.Members[i].Value.AfterExtra
	object.Members = slices.Delete(object.Members, i, i+1)

	// The comments move to the start of whatever follows.
	following := &object.AfterExtra
	if i < len(object.Members) {
		following = &object.Members[i].Name.BeforeExtra
	} else if i > 0 {
		// The new last member gets a trailing comma only if the old one had it.
		last := &object.Members[i-1].Value
		before = slices.Concat(last.AfterExtra, before)
		last.AfterExtra = after[:0] // This is nil if after is nil.
	}
	*following = f.joinComments(before, f.joinComments(after, *following))
	if len(object.Members) == 0 && len(bytes.TrimSpace(object.AfterExtra)) == 0 {
		object.AfterExtra = nil
	}
}

// appendMember adds key, with the value null, on a line of its own.
func (f *File) appendMember(object *hujson.Object, key string, depth int) *hujson.Value {
	lineStart := []byte(f.newline + f.indent(depth+1))
	added := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: f.joinComments(object.AfterExtra, lineStart), Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: []byte(" "), Value: hujson.Literal("null")},
	}
	count := len(object.Members)
	if count > 0 && object.Members[count-1].Value.AfterExtra != nil {
		added.Value.AfterExtra = []byte{} // Keep the trailing comma.
	}
	if count == 0 {
		object.AfterExtra = []byte(f.newline + f.indent(depth))
	} else { // The comments have moved, and the space before the } stays.
		object.AfterExtra = object.AfterExtra[len(bytes.TrimRight(object.AfterExtra, " \t\r\n")):]
	}
	object.Members = append(object.Members, added)
	return &object.Members[count].Value
}

// joinComments puts the comments of first, if it has any, before second.
func (f *File) joinComments(first, second hujson.Extra) hujson.Extra {
	comments := bytes.TrimRight(first, " \t\r\n")
	if len(comments) > 0 && !bytes.HasPrefix(second, []byte(f.newline)) {
		return slices.Concat(comments, hujson.Extra(f.newline), second) // A // comment needs its line to end.
	}
	return slices.Concat(comments, second)
}

// indent repeats the indentation of the file's first key, or two spaces.
func (f *File) indent(depth int) string {
	unit := "  "
	members := f.root.Value.(*hujson.Object).Members
	if len(members) > 0 {
		lines := strings.Split(string(members[0].Name.BeforeExtra), "\n")
		lastLine := lines[len(lines)-1]
		if len(lines) > 1 && strings.TrimSpace(lastLine) == "" {
			unit = lastLine
		}
	}
	return strings.Repeat(unit, depth)
}

// member returns the value of key in object, or nil.
func member(object *hujson.Value, key string) *hujson.Value {
	i := index(object, key)
	if i < 0 {
		return nil
	}
	return &object.Value.(*hujson.Object).Members[i].Value
}

// index finds the last member called key, which is the one that hosts use. It
// returns -1 if there is none.
func index(value *hujson.Value, key string) int {
	if value == nil || value.Value.Kind() != '{' {
		return -1
	}
	for i, m := range slices.Backward(value.Value.(*hujson.Object).Members) {
		if m.Name.Value.(hujson.Literal).String() == key {
			return i
		}
	}
	return -1
}
