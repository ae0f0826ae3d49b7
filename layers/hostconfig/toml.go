package hostconfig

// A TOML file is read into the same tree as a JSON file, and edited there. To save
// it, we compare the tree with the file's text, and change only the text that differs.

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"

	"example.com/protocols/mcp/decode"
)

func parseTOML(text string) (hujson.Value, error) {
	settings := map[string]any{}
	err := toml.Unmarshal([]byte(text), &settings)
	if problem, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := problem.Position()
		err = decode.Verbatim(fmt.Sprintf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: ")))
	}
	if err != nil {
		return hujson.Value{}, err
	}
	asJSON, err := json.Marshal(settings)
	if err != nil {
		return hujson.Value{}, err
	}
	return hujson.Parse(asJSON)
}

// editedTOML returns the file's text with the edits in it. It reads the new text
// back, and refuses it unless it means exactly what the tree does.
func (f *File) editedTOML() ([]byte, error) {
	old, err := parseTOML(f.toml)
	if err != nil {
		return nil, err
	}
	text := newTOMLText(f.toml)
	text.update(nil, &old, &f.root)
	result, err := parseTOML(text.String())
	if err != nil || !reflect.DeepEqual(meaning(&result), meaning(&f.root)) {
		return nil, fmt.Errorf("%s is written in a form that cannot be edited safely; give the server a [mcp_servers.NAME] table of its own, or edit the file by hand", f.Path)
	}
	return []byte(text.String()), nil
}

// meaning returns a value without its layout. It leaves out empty tables, since
// [a.b] makes a table a, which goes away with b.
func meaning(value *hujson.Value) any {
	var plain any
	_ = decode.JSON(value.Pack(), &plain) // The tree of a TOML file has no comments.
	isEmptyTable(plain)
	return plain
}

// isEmptyTable deletes the empty tables in value, and reports whether it is then one itself.
func isEmptyTable(value any) bool {
	table, ok := value.(map[string]any)
	maps.DeleteFunc(table, func(_ string, child any) bool { return isEmptyTable(child) })
	return ok && len(table) == 0
}

// update changes the value at path from old to wanted. Either is nil if there is none.
func (t *tomlText) update(path []string, old, wanted *hujson.Value) {
	switch {
	case wanted == nil:
		t.remove(path)
	case old != nil && reflect.DeepEqual(meaning(old), meaning(wanted)): // It has not changed.
	case old == nil && len(path) > 1:
		t.add(path, wanted.Value)
	case wanted.Value.Kind() == '{' && (old == nil || old.Value.Kind() == '{'):
		t.updateTable(path, old, wanted)
	case old != nil && old.Value.Kind() == '[' && wanted.Value.Kind() == '[':
		t.updateList(path, old.Value.(*hujson.Array).Elements, wanted.Value.(*hujson.Array).Elements)
	default:
		t.replace(path, wanted.Value)
	}
}

// updateTable updates each value that the old table or the wanted one has. old may be nil.
func (t *tomlText) updateTable(path []string, old, wanted *hujson.Value) {
	oldKeys, oldValues := membersOf(old)
	wantedKeys, wantedValues := membersOf(wanted)
	removedKeys := slices.DeleteFunc(oldKeys, func(key string) bool { return wantedValues[key] != nil })
	for _, key := range slices.Concat(wantedKeys, removedKeys) {
		t.update(slices.Concat(path, []string{key}), oldValues[key], wantedValues[key])
	}
}

// updateList changes the start of a list, which is where our edits are.
func (t *tomlText) updateList(path []string, old, wanted []hujson.Value) {
	for len(old) > 0 && len(wanted) > 0 && reflect.DeepEqual(meaning(&old[len(old)-1]), meaning(&wanted[len(wanted)-1])) {
		old = old[:len(old)-1]
		wanted = wanted[:len(wanted)-1]
	}
	for range old {
		t.removeFirstElement(path)
	}
	for _, element := range slices.Backward(wanted) {
		t.addFirstElement(path, element.Value)
	}
}

// membersOf returns the keys of an object in order, and its values by key. object may be nil.
func membersOf(object *hujson.Value) (keys []string, values map[string]*hujson.Value) {
	if object == nil {
		return nil, nil
	}
	values = map[string]*hujson.Value{}
	members := object.Value.(*hujson.Object).Members
	for i := range members {
		key := members[i].Name.Value.(hujson.Literal).String()
		keys = append(keys, key)
		values[key] = &members[i].Value
	}
	return keys, values
}

// isAddedInTOML reports whether the file is TOML, and [Slot.Wrap] has added the list at path.
func (f *File) isAddedInTOML(path []string) bool {
	list, ok := findItem(scanTOML(f.toml), path)
	return ok && len(list.elements) > 0 && f.toml[list.elements[len(list.elements)-1].end:list.end] == addedArgsEnd+"]"
}
