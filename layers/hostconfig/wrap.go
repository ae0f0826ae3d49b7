package hostconfig

// This file puts an entry's command behind another program, such as the tap, and
// takes it out again. It moves the values that are there and rewrites none, so
// afterwards the file is as it was, with its comments and its layout.

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// addedArgsEnd comes before the "]" of an "args" that [File.Wrap] has added. That
// is how [File.Unwrap] tells it from one that was there and was empty.
const addedArgsEnd = " "

// Wrap makes the server called name, under a top-level key, start program with
// args. The entry's own command and arguments follow those. The entry's command
// must be a string, and its arguments a list.
func (f *File) Wrap(key, name, program string, args []string) {
	entry := member(member(&f.root, key), name)
	if member(entry, "args") == nil {
		f.addArgsMember(entry)
	}
	listValue := member(entry, "args")
	if listValue.Value.Kind() != '[' { // null
		listValue.Value = &hujson.Array{}
	}
	list := listValue.Value.(*hujson.Array)
	command := member(entry, "command")

	space := hujson.Extra(" ")
	if len(list.Elements) > 0 {
		space = f.spaceLike(list.Elements[0].BeforeExtra)
	}
	var added []hujson.ArrayElement
	for _, arg := range args {
		added = append(added, hujson.Value{BeforeExtra: space, Value: hujson.String(arg)})
	}
	added = append(added, hujson.Value{BeforeExtra: space, Value: command.Value})
	list.Elements = append(added, list.Elements...)
	command.Value = hujson.String(program)
	f.Edited = true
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

// Unwrap undoes [File.Wrap], which was given this number of args.
func (f *File) Unwrap(key, name string, args int) {
	entry := member(member(&f.root, key), name)
	list := member(entry, "args").Value.(*hujson.Array)
	member(entry, "command").Value = list.Elements[args].Value

	// Comments that the user has put among the added values move to what follows.
	following := &list.AfterExtra
	if len(list.Elements) > args+1 {
		following = &list.Elements[args+1].BeforeExtra
	}
	for _, removed := range slices.Backward(list.Elements[:args+1]) {
		*following = f.joinComments(removed.BeforeExtra, f.joinComments(removed.AfterExtra, *following))
	}
	list.Elements = list.Elements[args+1:]
	if len(list.Elements) == 0 && string(list.AfterExtra) == addedArgsEnd {
		f.removeMember(entry.Value.(*hujson.Object), index(entry, "args"))
	}
	f.Edited = true
}
