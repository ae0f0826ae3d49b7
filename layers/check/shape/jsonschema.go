package shape

// This file has the shape of a JSON Schema, as a tool has for its input and output.

import (
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/check"
	"example.com/protocols/mcp/mcpserve/revision"
)

// inputSchema is the schema of a tool's arguments, which are always an object.
func inputSchema(v *value) {
	if v.expect(v.IsObject(), "object") {
		objectSchema(v)
		newSchemaWalk(v, true).schema(v)
	}
}

// outputSchema is the schema of a tool's result. Since 2026-07-28 that may be any JSON.
func outputSchema(v *value) {
	if !v.expect(v.IsObject(), "object") {
		return
	}
	if v.walk.revision < revision.July2026 {
		objectSchema(v)
	}
	newSchemaWalk(v, false).schema(v)
	dialect := v.child("$schema", v.fields()["$schema"])
	if dialect.Type == gjson.String {
		dialect.asWarning().expect(usableDialect.MatchString(dialect.Str), `"https://json-schema.org/draft/2020-12/schema"`)
	}
}

// usableDialect matches the dialects in which the TypeScript client can validate a result.
var usableDialect = regexp.MustCompile(`2020-12|2019-09|draft-0[67]`)

// IsOutputSchema reports whether a piece of JSON is a tool's output schema that breaks no MUST.
func IsOutputSchema(revision, schema string) bool {
	problems := apply(outputSchema, schema, walk{revision: revision})[""]
	return !slices.ContainsFunc(problems, func(p *check.Problem) bool { return p.Verdict != check.Warning })
}

// objectSchema is what MCP asks for beyond JSON Schema itself.
var objectSchema = object(
	required("type", oneOf("object")),
	optional("properties", mapOf(anyObject)).removedIn2026(),
)

// A schemaWalk is one pass over one schema and the schemas inside it.
type schemaWalk struct {
	root     *value
	document any              // the root, decoded, in which a $ref is looked up
	keywords map[string]shape // the shape of each keyword's value
	headers  map[string]bool  // the x-mcp-header names so far, in lower case

	// An $id inside the schema changes what a $ref means. We do not follow that.
	hasInnerID bool
}

func newSchemaWalk(root *value, isInput bool) *schemaWalk {
	w := &schemaWalk{root: root, headers: map[string]bool{}}
	_ = json.Unmarshal([]byte(root.Raw), &w.document) // A number too big for Go is left out, and no $ref points to one.
	fields := root.fields()
	ids := strings.Count(root.Raw, `"$id"`)
	w.hasInnerID = ids > 1 || ids == 1 && !fields["$id"].Exists()

	w.keywords = map[string]shape{"$ref": w.reference, "type": schemaType, "pattern": pattern}
	set := func(s shape, keywords ...string) {
		for _, keyword := range keywords {
			w.keywords[keyword] = s
		}
	}
	set(text, "$schema", "$id", "title", "description", "format")
	set(number, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
	set(count, "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
	set(boolean, "uniqueItems", "readOnly", "writeOnly", "deprecated")
	set(texts, "required")
	set(arrayOf(anything), "enum", "examples")
	set(w.schema, "items", "contains", "additionalProperties", "propertyNames", "not", "if", "then", "else",
		"unevaluatedItems", "unevaluatedProperties")
	set(nonEmptyArrayOf(w.schema), "allOf", "anyOf", "oneOf", "prefixItems")
	set(mapOf(w.schema), "properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
	if isInput && root.walk.revision >= revision.July2026 {
		set(w.headerName, "x-mcp-header")
	}

	// Since 2025-11-25, a schema that names no dialect is in the one called 2020-12.
	// The older dialects, called drafts, allow other values for three keywords.
	dialect := fields["$schema"].Str
	isCurrent := strings.Contains(dialect, "2020-12") || dialect == "" && root.walk.revision >= revision.November2025
	if !isCurrent {
		set(w.schemaOrSchemas, "items")
		set(numberOrBoolean, "exclusiveMinimum", "exclusiveMaximum")
	}
	return w
}

// schema is a schema: true, false, or an object of keywords.
func (w *schemaWalk) schema(v *value) {
	if v.IsBool() || !v.expect(v.IsObject(), "object") {
		return
	}
	v.ForEach(func(key, result gjson.Result) bool {
		keyword, ok := w.keywords[key.Str]
		if ok {
			keyword(v.child(key.Str, result))
		}
		return true
	})
}

func (w *schemaWalk) schemaOrSchemas(v *value) {
	if v.IsArray() {
		arrayOf(w.schema)(v)
	} else {
		w.schema(v)
	}
}

// brokenInAnyDialect lists the faults that are not just a feature which Go's regular expressions lack.
var brokenInAnyDialect = []syntax.ErrorCode{
	syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket,
	syntax.ErrMissingRepeatArgument, syntax.ErrTrailingBackslash,
}

// pattern should be a regular expression. The official clients refuse an output schema with a broken one.
func pattern(v *value) {
	if !v.expect(v.Type == gjson.String, "string") {
		return
	}
	_, err := syntax.Parse(v.Str, syntax.Perl)
	fault, isFault := errors.AsType[*syntax.Error](err)
	v.asWarning().expect(!isFault || !slices.Contains(brokenInAnyDialect, fault.Code), "string (RegExp)")
}

func numberOrBoolean(v *value) {
	if !v.IsBool() {
		number(v)
	}
}

var typeName = oneOf("string", "number", "integer", "boolean", "array", "object", "null")

func schemaType(v *value) {
	if v.IsArray() {
		nonEmptyArrayOf(typeName)(v)
	} else {
		typeName(v)
	}
}

// reference is a $ref, which should point to a schema in the same document.
func (w *schemaWalk) reference(v *value) {
	if !v.expect(v.Type == gjson.String, "string") || w.hasInnerID {
		return
	}
	const want = `"#/$defs/…"`
	if strings.HasPrefix(v.Str, "#/") {
		_, err := url.PathUnescape(v.Str) // A $ref is a URL, so a % in it must be escaped.
		v.withCause(check.DeadRef).expect(err == nil && arguments.Resolve(w.document, v.Str) != nil, want)
		return
	}
	isLocal := v.Str == "" || strings.HasPrefix(v.Str, "#")
	v.asWarning().withCause(check.RemoteRef).expect(isLocal, want)
}

var headerToken = regexp.MustCompile("^[A-Za-z0-9!#$%&'*+.^_`|~-]+$")

// headerName is an x-mcp-header, which asks the client to copy an argument into
// an HTTP header. A client drops a tool that breaks one of these four rules.
func (w *schemaWalk) headerName(v *value) {
	if !v.expect(headerToken.MatchString(v.Str), "string ([A-Za-z0-9-]+)") {
		return
	}
	lower := strings.ToLower(v.Str)
	v.expect(!w.headers[lower], "≠ "+v.Raw)
	w.headers[lower] = true

	property := v.parent
	kind := property.child("type", property.fields()["type"])
	if kind.Type == gjson.String {
		oneOf("string", "integer", "boolean")(kind)
	}
	v.expect(w.isProperty(property), "properties.NAME.x-mcp-header")
}

// isProperty reports whether only "properties" leads from the root to this schema.
func (w *schemaWalk) isProperty(schema *value) bool {
	if schema == w.root || schema.parent.key != "properties" {
		return false
	}
	owner := schema.parent.parent
	return owner == w.root || w.isProperty(owner)
}
