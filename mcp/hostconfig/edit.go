package hostconfig

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Entries returns the servers listed under a top-level key, as plain JSON.
func (f *File) Entries(key string) map[string]json.RawMessage {
	var entries map[string]json.RawMessage
	if servers := member(&f.root, key); servers != nil {
		plain := servers.Clone()
		plain.Standardize()
		_ = json.Unmarshal(plain.Pack(), &entries) // anything but an object lists no servers
	}
	return entries
}

// Set puts value at a path of keys, such as "mcpServers", "calculator", and
// indents it as the file is indented.
func (f *File) Set(value any, path ...string) error {
	parent := &f.root
	for depth, key := range path {
		object, ok := parent.Value.(*hujson.Object)
		if !ok {
			return fmt.Errorf("%s: %q must be a JSON object, {…}", f.Path, path[depth-1])
		}
		child := member(parent, key)
		if child == nil {
			child = f.appendMember(object, key, depth)
		}
		if child.Value.Kind() == 'n' { // null
			child.Value = &hujson.Object{}
		}
		parent = child
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(f.indent(len(path)), f.indent(1))
	if err := encoder.Encode(value); err != nil {
		return err
	}
	parsed, err := hujson.Parse([]byte(strings.ReplaceAll(text.String(), "\n", f.newline)))
	parent.Value, f.Edited = parsed.Value, true
	return err
}

// Remove deletes the server called name from under a top-level key. The
// comments around it stay.
func (f *File) Remove(key, name string) {
	servers := member(&f.root, key)
	for i := index(servers, name); i >= 0; i = index(servers, name) {
		object := servers.Value.(*hujson.Object)
		gone := object.Members[i]
		object.Members, f.Edited = slices.Delete(object.Members, i, i+1), true
		following := &object.AfterExtra
		if i < len(object.Members) {
			following = &object.Members[i].Name.BeforeExtra
		} else if i > 0 { // the new last member gets a trailing comma only if the old one had it
			previous := &object.Members[i-1].Value
			gone.Name.BeforeExtra, previous.AfterExtra = slices.Concat(previous.AfterExtra, gone.Name.BeforeExtra), gone.Value.AfterExtra[:0]
		}
		*following = f.join(gone.Name.BeforeExtra, f.join(gone.Value.AfterExtra, *following))
		if len(object.Members) == 0 && len(bytes.TrimSpace(object.AfterExtra)) == 0 {
			object.AfterExtra = nil
		}
	}
}

// appendMember adds key, with the value null, on a line of its own.
func (f *File) appendMember(object *hujson.Object, key string, depth int) *hujson.Value {
	added := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: f.join(object.AfterExtra, []byte(f.newline+f.indent(depth+1))), Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: []byte(" "), Value: hujson.Literal("null")},
	}
	if n := len(object.Members); n > 0 && object.Members[n-1].Value.AfterExtra != nil {
		added.Value.AfterExtra = []byte{} // hujson's mark of a trailing comma
	}
	object.AfterExtra = []byte(f.newline + f.indent(depth))
	object.Members = append(object.Members, added)
	return &object.Members[len(object.Members)-1].Value
}

// join puts the comments of first, if it has any, before second.
func (f *File) join(first, second hujson.Extra) hujson.Extra {
	comments := bytes.TrimRight(first, " \t\r\n")
	if len(comments) > 0 && !bytes.HasPrefix(second, []byte(f.newline)) {
		return slices.Concat(comments, hujson.Extra(f.newline), second) // a // comment runs to the line's end
	}
	return slices.Concat(comments, second)
}

// indent repeats the indentation of the file's first key, or two spaces.
func (f *File) indent(depth int) string {
	unit := "  "
	if members := f.root.Value.(*hujson.Object).Members; len(members) > 0 {
		before := string(members[0].Name.BeforeExtra)
		if i := strings.LastIndexByte(before, '\n'); i >= 0 && strings.TrimSpace(before[i:]) == "" {
			unit = before[i+1:]
		}
	}
	return strings.Repeat(unit, depth)
}

func member(object *hujson.Value, key string) *hujson.Value {
	if i := index(object, key); i >= 0 {
		return &object.Value.(*hujson.Object).Members[i].Value
	}
	return nil
}

// index finds the last member called key, which is the one that hosts obey, or returns -1.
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
