package arguments

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"example.com/protocols/mcp/decode"
)

// A Field is one property of an object's JSON Schema, with each $ref followed.
type Field struct {
	Name        string
	Required    bool
	Title       string
	Description string
	Types       []string // such as "string" and "null"; none means any
	Default     any      // nil if there is none
	Enum        []any    // the only values allowed, if the schema lists them
	EnumTitles  []string // a name for each of them, or ""

	// Rules holds the schema's other demands by keyword, such as minimum and format.
	Rules map[string]any
	// Ref is the $ref that the field's schema came from, if any.
	Ref string

	examples []any // values that the schema offers as examples
	document *document
	parts    []part // the field's schema, and those that it refers to or lists as alternatives
}

// A part is one of the schemas that together describe a field.
type part struct {
	schema        map[string]any
	isAlternative bool // it is one of several under anyOf or oneOf, so a value need not match it
}

// A document is a whole schema, which a $ref points into.
type document struct {
	root any
	// workLeft ends the following of $refs. Through them a small schema could
	// describe millions of fields, so the work is limited by the schema's size.
	workLeft atomic.Int64
}

var ruleKeywords = []string{
	"format", "pattern", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
	"multipleOf", "minLength", "maxLength", "minItems", "maxItems",
}

// Fields returns the properties of an object's schema. The required ones come
// first, in the schema's order, and then the others by name. The schema may be
// any value that encodes as JSON.
func Fields(schema any) []Field {
	return Root(schema).Fields()
}

// Root returns a whole schema as a field with no name.
func Root(schema any) Field {
	var root any
	encoded, _ := json.Marshal(schema) // What cannot be encoded counts as no schema.
	_ = decode.JSON(encoded, &root)
	whole := &document{root: root}
	whole.workLeft.Store(10_000 + 10*int64(len(encoded)))
	return newField(whole, root)
}

// Fields returns the properties of a field that is an object, ordered as by [Fields].
func (f Field) Fields() []Field {
	schemas := map[string][]any{} // Several parts may describe the same property.
	var required []any
	for _, part := range f.parts {
		properties, _ := part.schema["properties"].(map[string]any)
		for name, schema := range properties {
			schemas[name] = append(schemas[name], schema)
		}
		if !part.isAlternative {
			names, _ := part.schema["required"].([]any)
			required = append(required, names...)
		}
	}

	var fields []Field
	add := func(name string, isRequired bool) {
		field := newField(f.document, map[string]any{"anyOf": schemas[name]})
		field.Name = name
		field.Required = isRequired
		fields = append(fields, field)
		delete(schemas, name)
	}
	for _, entry := range required {
		name, _ := entry.(string)
		if schemas[name] != nil {
			add(name, true)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		add(name, false)
	}
	return fields
}

// Items describes the items of a field that is an array, if the schema does.
func (f Field) Items() (items Field, ok bool) {
	for _, part := range f.parts {
		if schema, ok := part.schema["items"].(map[string]any); ok {
			return newField(f.document, schema), true
		}
	}
	return Field{}, false
}

func newField(document *document, schema any) Field {
	field := Field{document: document, Rules: map[string]any{}}
	field.addParts(schema, false, map[string]bool{})
	isOpen := false // some alternative allows values that are in no list
	for _, part := range field.parts {
		field.readWords(part.schema)
		if !part.isAlternative {
			field.readRules(part.schema)
		}
		types := field.readTypes(part.schema)
		hasChoices := field.readChoices(part.schema)
		if part.isAlternative && !hasChoices && allowsManyValues(part.schema, types) {
			isOpen = true
		}
	}
	if isOpen {
		field.Enum = nil
		field.EnumTitles = nil
	}
	return field
}

// allowsManyValues reports whether a schema names a type other than null, and
// leaves no choices to the schemas inside it.
func allowsManyValues(schema map[string]any, types []string) bool {
	for _, keyword := range []string{"$ref", "allOf", "anyOf", "oneOf"} {
		if schema[keyword] != nil {
			return false
		}
	}
	return slices.ContainsFunc(types, func(name string) bool { return name != "null" })
}

// addParts adds schema to the field's parts, and then the schemas that it refers to.
func (f *Field) addParts(value any, isAlternative bool, followed map[string]bool) {
	schema, ok := value.(map[string]any)
	if !ok {
		return
	}
	f.parts = append(f.parts, part{schema: schema, isAlternative: isAlternative})
	f.document.workLeft.Add(-int64(countEntries(schema)))

	ref, _ := schema["$ref"].(string)
	if ref != "" && !followed[ref] && f.document.workLeft.Load() > 0 {
		followed[ref] = true
		if f.Ref == "" {
			f.Ref = ref
		}
		f.addParts(Resolve(f.document.root, ref), isAlternative, followed)
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		list, _ := schema[keyword].([]any)
		hasAlternatives := keyword != "allOf" && countNotNull(list) > 1
		for _, each := range list {
			f.addParts(each, isAlternative || hasAlternatives, followed)
		}
	}
}

// countEntries measures the work of reading a schema, without the schemas inside it.
func countEntries(schema map[string]any) int {
	count := 1 + len(schema)
	for _, value := range schema {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		count += len(list) + len(object)
	}
	return count
}

// countNotNull counts the schemas other than {"type": "null"}. That one only
// makes a field optional, as in Python's "int | None".
func countNotNull(schemas []any) int {
	count := 0
	for _, each := range schemas {
		schema, _ := each.(map[string]any)
		if schema["type"] != "null" {
			count++
		}
	}
	return count
}

// Resolve returns the part of a decoded schema that a $ref such as "#/$defs/Zip"
// points to, or nil. A reference to another document is never fetched.
func Resolve(root any, ref string) any {
	if unescaped, err := url.PathUnescape(ref); err == nil { // Some servers do not escape a % in a name.
		ref = unescaped
	}
	steps := strings.Split(ref, "/")
	if steps[0] != "#" {
		return nil
	}
	value := root
	for _, step := range steps[1:] {
		step = strings.ReplaceAll(step, "~1", "/")
		step = strings.ReplaceAll(step, "~0", "~")
		switch container := value.(type) {
		case map[string]any:
			value = container[step]
		case []any:
			index, err := strconv.ParseUint(step, 10, 0)
			if err != nil || index >= uint64(len(container)) {
				return nil
			}
			value = container[index]
		default:
			return nil
		}
	}
	return value
}

// readWords takes what describes the field from schema. The first part to say
// something wins.
func (f *Field) readWords(schema map[string]any) {
	_, isChoice := schema["const"] // Its title names the choice, and not the field.
	if f.Title == "" && !isChoice {
		f.Title, _ = schema["title"].(string)
	}
	if f.Description == "" {
		f.Description, _ = schema["description"].(string)
	}
	if f.Default == nil {
		f.Default = schema["default"]
	}
	if f.examples == nil {
		f.examples, _ = schema["examples"].([]any)
	}
}

func (f *Field) readRules(schema map[string]any) {
	for _, keyword := range ruleKeywords {
		if f.Rules[keyword] == nil && schema[keyword] != nil {
			f.Rules[keyword] = schema[keyword]
		}
	}
}

// readTypes adds the types that schema names, and returns them.
func (f *Field) readTypes(schema map[string]any) []string {
	entries, isList := schema["type"].([]any)
	if !isList {
		entries = []any{schema["type"]}
	}
	var types []string
	for _, entry := range entries {
		if name, ok := entry.(string); ok {
			types = append(types, name)
			f.addType(name)
		}
	}
	return types
}

// addType ignores a name that is no type of JSON Schema, and one that f has already.
func (f *Field) addType(name string) {
	known := []string{"string", "number", "integer", "boolean", "array", "object", "null"}
	if slices.Contains(known, name) && !slices.Contains(f.Types, name) {
		f.Types = append(f.Types, name)
	}
}

// readChoices adds the values that schema lists, and reports whether it has any.
func (f *Field) readChoices(schema map[string]any) bool {
	choices, _ := schema["enum"].([]any)
	titles, _ := schema["enumNames"].([]any)
	if choice, ok := schema["const"]; ok {
		choices = []any{choice}
		titles = []any{schema["title"]}
	}
	for i, choice := range choices {
		title := ""
		if i < len(titles) {
			title, _ = titles[i].(string)
		}
		f.Enum = append(f.Enum, choice)
		f.EnumTitles = append(f.EnumTitles, title)
		if schema["type"] == nil { // The choices tell the type.
			encoded, _ := json.Marshal(choice) // It was decoded from JSON.
			f.addType(typeOfLiteral(string(encoded)))
		}
	}
	return len(choices) > 0
}
