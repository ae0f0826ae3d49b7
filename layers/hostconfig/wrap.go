package hostconfig

// This file puts an entry's command behind another program, such as the tap, and
// takes it out again. It moves the values that are there and rewrites none, so
// afterwards the file is as it was, with its comments and its layout.

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// addedArgsEnd comes before the "]" of an "args" that [Slot.Wrap] has added. That
// is how [Slot.Unwrap] tells it from one that was there and was empty.
const addedArgsEnd = " "

// IsPlainCommand reports whether the entry is a command with a list of strings as
// its arguments. The other methods in this file need that.
func (s Slot) IsPlainCommand() bool {
	entry, _ := s.Entry()
	if entry.Command == "" {
		return false
	}
	if s.host.commandIsList {
		return isListOfStrings(s.File.valueAt(s.field("command")...))
	}
	args := s.File.valueAt(s.field("args")...)
	hasNoArgs := len(entry.Args) == 0 && (args == nil || args.Value.Kind() == 'n') // null
	return s.File.valueAt(s.field("command")...) != nil && (hasNoArgs || isListOfStrings(args))
}

func isListOfStrings(value *hujson.Value) bool {
	if value == nil {
		return false
	}
	list, ok := value.Value.(*hujson.Array)
	return ok && !slices.ContainsFunc(list.Elements, func(v hujson.Value) bool { return v.Value.Kind() != '"' })
}

// SetCommand changes the entry's program, and keeps its arguments.
func (s Slot) SetCommand(program string) {
	command := s.File.valueAt(s.field("command")...)
	if s.host.commandIsList {
		command = &command.Value.(*hujson.Array).Elements[0]
	}
	command.Value = hujson.String(program)
	s.File.Edited = true
}

// Wrap makes the entry start program with args. The entry's own command and
// arguments follow those.
func (s Slot) Wrap(program string, args []string) {
	f := s.File
	f.Edited = true
	entry := f.valueAt(s.path...)
	var added []hujson.ValueTrimmed
	for _, arg := range args {
		added = append(added, hujson.String(arg))
	}
	if s.host.commandIsList {
		words := member(entry, "command").Value.(*hujson.Array)
		f.insertElements(words, 1, append(added, words.Elements[0].Value))
		s.SetCommand(program)
		return
	}

	if member(entry, "args") == nil {
		f.addArgsMember(entry)
	}
	list := member(entry, "args")
	if list.Value.Kind() != '[' { // null
		list.Value = &hujson.Array{}
	}
	f.insertElements(list.Value.(*hujson.Array), 0, append(added, member(entry, "command").Value))
	s.SetCommand(program)
}

// insertElements puts values into list at index i, spaced as its first element is.
func (f *File) insertElements(list *hujson.Array, i int, values []hujson.ValueTrimmed) {
	space := hujson.Extra(" ")
	if len(list.Elements) > 0 {
		space = f.spaceLike(list.Elements[0].BeforeExtra)
	}
	var added []hujson.ArrayElement
	for _, value := range values {
		added = append(added, hujson.Value{BeforeExtra: space, Value: value})
	}
	if i > 0 && i == len(list.Elements) && list.Elements[i-1].AfterExtra != nil {
		added[len(added)-1].AfterExtra = []byte{} // Keep the trailing comma.
	}
	list.Elements = slices.Insert(list.Elements, i, added...)
}

// addArgsMember adds an empty "args" after the entry's "command".
func (f *File) addArgsMember(entry *hujson.Value) {
	object := entry.Value.(*hujson.Object)
	i := index(entry, "command")
	added := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: f.spaceLike(object.Members[i].Name.BeforeExtra), Value: hujson.String("args")},
		Value: hujson.Value{BeforeExtra: []byte(" "), Value: &hujson.Array{AfterExtra: []byte(addedArgsEnd)}},
	}
	if object.Members[i].Value.AfterExtra != nil {
		added.Value.AfterExtra = []byte{} // Keep the trailing comma.
	}
	object.Members = slices.Insert(object.Members, i+1, added)
}

// spaceLike returns the space to put before a value, given what is before its
// neighbour: a new line with the same indentation, or else one space.
func (f *File) spaceLike(before hujson.Extra) hujson.Extra {
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	if lineStart == 0 {
		return hujson.Extra(" ")
	}
	line := before[lineStart:]
	indentation := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	return slices.Concat(hujson.Extra(f.newline), indentation)
}

// Unwrap undoes [Slot.Wrap], which was given this number of args.
func (s Slot) Unwrap(args int) {
	f := s.File
	f.Edited = true
	entry := f.valueAt(s.path...)
	if s.host.commandIsList {
		words := member(entry, "command").Value.(*hujson.Array)
		words.Elements[0].Value = words.Elements[args+1].Value
		f.removeElements(words, 1, args+2)
		return
	}

	list := member(entry, "args").Value.(*hujson.Array)
	member(entry, "command").Value = list.Elements[args].Value
	f.removeElements(list, 0, args+1)
	wasAdded := string(list.AfterExtra) == addedArgsEnd || f.isAddedInTOML(s.field("args"))
	if len(list.Elements) == 0 && wasAdded {
		f.Remove(s.field("args")...)
	}
}

// removeElements deletes the elements of list from start up to end. Comments
// that the user has put among them move to what follows.
func (f *File) removeElements(list *hujson.Array, start, end int) {
	following := &list.AfterExtra
	if end < len(list.Elements) {
		following = &list.Elements[end].BeforeExtra
	}
	for _, removed := range slices.Backward(list.Elements[start:end]) {
		*following = f.joinComments(removed.BeforeExtra, f.joinComments(removed.AfterExtra, *following))
	}
	endsInComma := end == len(list.Elements) && list.Elements[end-1].AfterExtra != nil
	if endsInComma && start > 0 && list.Elements[start-1].AfterExtra == nil {
		list.Elements[start-1].AfterExtra = []byte{} // Keep the trailing comma.
	}
	list.Elements = slices.Delete(list.Elements, start, end)
}
