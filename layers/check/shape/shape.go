// Package shape says which fields each MCP and A2A message has, and finds the
// places where a message differs.
//
// A shape describes one JSON value. Small shapes such as text and boolean are
// put together with object, arrayOf and a few more:
//
//	var prompt = object(
//		required("name", text),
//		optional("arguments", arrayOf(promptArgument)),
//	)
//
// Read mcp.go and a2a.go for the shapes, and this file for how they are applied.
// Fields that a shape does not name are allowed, as they are in both specs.
// The package sends nothing, and knows only the bytes that it is given.
package shape

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/mcp/mcpserve/revision"
)

// A Report has an entry for each rule that applied to a message, by the rule's
// id. The entry lists the places that break the rule, and is empty if none does.
type Report map[string][]*check.Problem

// maxProblems is how many failures, and how many warnings, are kept for one rule.
// A fault that repeats in each element of an array counts once.
const maxProblems = 200

// maxWrongValues ends the walk through a long array or map. By then the message
// has failed many times over, and millions of tiny values would take seconds.
const maxWrongValues = 100_000

// A shape looks at a value, and reports what is wrong with it.
type shape func(v *value)

// A value is one part of a message, with what we know about its place.
type value struct {
	gjson.Result

	parent *value
	key    string // in the parent object
	index  int    // in the parent array, or -1
	place  int    // a number for its path, which ignores array indexes

	rule      string      // the id under which its problems are reported
	onlyWarns bool        // the spec does not require this part to be right
	cause     check.Cause // given to its problems
	walk      *walk
}

// A walk is one pass over one message.
type walk struct {
	revision string
	report   Report
	places   map[step]int // gives each path its number
	reported map[fault]bool
	counts   map[string]int // of problems, by rule and verdict

	wrongValues int // that break a MUST, including those that repeat a fault

	// A2A 1.0 is defined in Protocol Buffers, whose JSON form allows null for any
	// field that may be left out.
	protoJSON bool
}

// A step leads from a place to one of its fields.
type step struct {
	from int
	key  string
}

// A fault is one kind of problem at one place.
type fault struct {
	place int
	want  string
}

// apply applies a shape to a whole message, which must be valid JSON.
func apply(s shape, message string, w walk) Report {
	w.report = Report{}
	w.places = map[step]int{}
	w.reported = map[fault]bool{}
	w.counts = map[string]int{}
	s(&value{Result: gjson.Parse(message), index: -1, walk: &w})
	return w.report
}

// child returns the value of a field. It need not exist.
func (v *value) child(key string, result gjson.Result) *value {
	child := *v
	child.Result = result
	child.parent = v
	child.key = key
	child.index = -1
	next := step{from: v.place, key: key}
	if _, ok := v.walk.places[next]; !ok {
		v.walk.places[next] = len(v.walk.places) + 1
	}
	child.place = v.walk.places[next]
	return &child
}

// fields returns the fields of an object. Of two with the same key, the last
// counts, as it does in JavaScript and Python.
func (v *value) fields() map[string]gjson.Result {
	fields := map[string]gjson.Result{}
	if v.IsObject() {
		v.ForEach(func(key, field gjson.Result) bool {
			fields[key.Str] = field
			return true
		})
	}
	return fields
}

var plainKey = regexp.MustCompile(`^[A-Za-z$_][\w$-]*$`)

// path writes the place of the value, such as result.tools[0].name.
func (v *value) path() string {
	if v.parent == nil {
		return ""
	}
	if v.index >= 0 {
		return fmt.Sprintf("%s[%d]", v.parent.path(), v.index)
	}
	return FieldPath(v.parent.path(), v.key)
}

// FieldPath writes the path of a field of the object at parent.
func FieldPath(parent, key string) string {
	const maxKey = 100
	if len(key) > maxKey || !plainKey.MatchString(key) {
		return fmt.Sprintf("%s[%.*q]", parent, maxKey, key)
	}
	return strings.TrimPrefix(parent+"."+key, ".")
}

// expect reports the value as wrong unless ok, and returns ok.
func (v *value) expect(ok bool, want string) bool {
	if ok {
		return true
	}
	if !v.onlyWarns {
		v.walk.wrongValues++
	}
	this := fault{place: v.place, want: want}
	if v.walk.reported[this] {
		return false
	}
	v.walk.reported[this] = true

	var verdict check.Verdict
	if v.onlyWarns {
		verdict = check.Warning
	}
	kind := v.rule + string(verdict)
	v.walk.counts[kind]++
	if v.walk.counts[kind] > maxProblems {
		return false
	}
	got := v.Raw
	if !v.Exists() && v.parent != nil { // Show the object that lacks the field.
		got = v.parent.Raw
	}
	evidence := check.Evidence{Path: v.path(), Got: got, Want: want, Cause: v.cause}
	v.walk.report[v.rule] = append(v.walk.report[v.rule], &check.Problem{Verdict: verdict, Evidence: evidence})
	return false
}

// under returns the value with its problems reported under another rule.
func (v *value) under(rule string) *value {
	changed := *v
	changed.rule = rule
	if _, ok := v.walk.report[rule]; !ok {
		v.walk.report[rule] = nil
	}
	return &changed
}

// asWarning returns the value with its problems reported as warnings.
func (v *value) asWarning() *value {
	changed := *v
	changed.onlyWarns = true
	return &changed
}

// withCause returns the value with a cause for its problems.
func (v *value) withCause(cause check.Cause) *value {
	changed := *v
	changed.cause = cause
	return &changed
}

// A field is one field of an object.
type field struct {
	name       string
	shape      shape
	isRequired bool
	addedIn    string // the MCP revision that added it
	isRemoved  bool   // MCP 2026-07-28 removed it
}

func required(name string, s shape) field { return field{name: name, shape: s, isRequired: true} }
func optional(name string, s shape) field { return field{name: name, shape: s} }

// since marks a field that an MCP revision added. An earlier revision allows
// any value there, but today's clients still read it, so a bad one is a warning.
func (f field) since(revision string) field {
	f.addedIn = revision
	return f
}

// removedIn2026 marks a field that MCP 2026-07-28 no longer describes.
func (f field) removedIn2026() field {
	f.isRemoved = true
	return f
}

// object is an object with these fields.
func object(fields ...field) shape {
	return func(v *value) {
		if !v.expect(v.IsObject(), "object") {
			return
		}
		present := v.fields()
		for _, f := range fields {
			f.apply(v, present)
		}
	}
}

func (f field) apply(parent *value, present map[string]gjson.Result) {
	v := parent.child(f.name, present[f.name])
	switch {
	case f.isRemoved && v.walk.revision >= revision.July2026:
	case v.walk.revision < f.addedIn:
		if v.Exists() && !f.isRequired {
			f.shape(v.asWarning().withCause(check.LaterField))
		}
	case v.walk.protoJSON && !v.Exists() && present[snakeCase(f.name)].Exists():
		v.withCause(check.SnakeCase).expect(false, f.name)
	case f.isRequired:
		f.shape(v) // If it is missing, the shape says what should be there.
	case v.walk.protoJSON && v.Type == gjson.Null:
	case v.Exists():
		f.shape(v)
	}
}

var capitalLetter = regexp.MustCompile(`[A-Z]`)

func snakeCase(name string) string {
	return strings.ToLower(capitalLetter.ReplaceAllString(name, "_$0"))
}

// arrayOf is an array whose elements all have one shape.
func arrayOf(element shape) shape {
	return func(v *value) {
		if !v.expect(v.IsArray(), "array") {
			return
		}
		index := 0
		v.ForEach(func(_, result gjson.Result) bool {
			item := v.child("", result)
			item.index = index
			element(item)
			index++
			return v.walk.wrongValues < maxWrongValues
		})
	}
}

// nonEmptyArrayOf is arrayOf with at least one element.
func nonEmptyArrayOf(element shape) shape {
	return func(v *value) {
		if v.expect(v.IsArray() && v.Get("0").Exists(), "array, length ≥ 1") {
			arrayOf(element)(v)
		}
	}
}

// mapOf is an object with any keys, whose values all have one shape.
func mapOf(element shape) shape {
	return func(v *value) {
		if !v.expect(v.IsObject(), "object") {
			return
		}
		v.ForEach(func(key, result gjson.Result) bool {
			element(v.child(key.Str, result))
			return v.walk.wrongValues < maxWrongValues
		})
	}
}

// A variant is one of the shapes that an object can have.
type variant = field

func when(name string, s shape) variant { return variant{name: name, shape: s} }

// taggedBy is an object that names its own variant in a field, such as "type".
func taggedBy(tag string, variants ...variant) shape {
	return func(v *value) {
		if !v.expect(v.IsObject(), "object") {
			return
		}
		name := v.child(tag, v.fields()[tag])
		var names []string
		for _, candidate := range variants {
			if v.walk.revision < candidate.addedIn {
				continue
			}
			if name.Str == candidate.name {
				candidate.shape(v)
				return
			}
			names = append(names, candidate.name)
		}
		oneOf(names...)(name)
	}
}

// exactlyOne is an object that has exactly one of these fields.
func exactlyOne(variants ...variant) shape {
	return func(v *value) {
		if !v.expect(v.IsObject(), "object") {
			return
		}
		present := v.fields()
		var names []string
		var found []variant
		for _, candidate := range variants {
			names = append(names, candidate.name)
			result := present[candidate.name]
			isUnset := v.walk.protoJSON && result.Type == gjson.Null
			if result.Exists() && !isUnset {
				found = append(found, candidate)
			}
		}
		if v.expect(len(found) == 1, strings.Join(names, " XOR ")) {
			found[0].shape(v.child(found[0].name, present[found[0].name]))
		}
	}
}

// allOf is an object that has all of these shapes.
func allOf(shapes ...shape) shape {
	return func(v *value) {
		if !v.expect(v.IsObject(), "object") {
			return
		}
		for _, s := range shapes {
			s(v)
		}
	}
}

// rule reports the problems of a shape under the id of a check.
func rule(id string, s shape) shape {
	return func(v *value) { s(v.under(id)) }
}

// oneOf is a string with one of these values.
func oneOf(values ...string) shape {
	want := `"` + strings.Join(values, `" | "`) + `"`
	return func(v *value) {
		v.expect(v.Type == gjson.String && slices.Contains(values, v.Str), want)
	}
}
