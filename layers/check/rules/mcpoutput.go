package rules

// This file compares the result of a tool with the tool's output schema.

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// matchesOutputSchema holds a successful result to its tool's output schema.
func matchesOutputSchema(r probe.Reply, schema string) error {
	if isError(r) || !r.Get("result").IsObject() {
		return nil
	}
	want := "result.structuredContent ∈ " + schema
	structured := r.Get("result.structuredContent")
	if !structured.Exists() {
		return r.Expect(false, want)
	}
	value := structured.Value()
	validator, ok := newValidator(schema, value)
	if !ok {
		return check.CouldNotCheck(check.NotValidated, r.Sent, schema)
	}
	return r.Expect(validator.Validate(value) == nil, want)
}

// newValidator prepares a schema for one value. It returns false if the library
// cannot use the schema, or if validating that value might never end.
func newValidator(schemaJSON string, value any) (*jsonschema.Resolved, bool) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(schemaJSON), &schema); err != nil {
		return nil, false
	}
	// The library knows draft-07 and its default dialect, and refuses any other name.
	if strings.Contains(schema.Schema, "draft-07") {
		schema.Schema = "http://json-schema.org/draft-07/schema#"
	} else {
		schema.Schema = ""
	}
	schema.ID = "" // Here it changes nothing. So any $id that is left is inside the schema.

	encoded := probe.Encode(&schema)
	counter := stepCounter{document: gjson.Parse(encoded).Value(), hasInnerID: strings.Contains(encoded, `"$id":"`)}
	if !counter.fits(counter.document, value, 0) {
		return nil, false
	}
	// An $id may be a relative URL, which needs some base. Nothing is fetched from it.
	validator, err := schema.Resolve(&jsonschema.ResolveOptions{BaseURI: "https://protocols-check.invalid/"})
	return validator, err == nil
}

// The limits on one validation. A step applies one schema to one value.
const (
	maxSteps     = 1_000_000
	maxStepDepth = 1000 // Only references that go in a circle get this deep.
)

// A stepCounter walks a schema and a value together, as a validator would at
// worst. The library has no limit of its own, and a $ref can make it loop for ever.
type stepCounter struct {
	document   any  // the whole schema, in which a $ref is looked up
	hasInnerID bool // such an $id changes where a $ref leads, and we do not follow that
	steps      int
}

// fits reports whether applying the schema to the value stays within the limits.
func (c *stepCounter) fits(schema, value any, depth int) bool {
	c.steps++
	if c.steps > maxSteps || depth > maxStepDepth {
		return false
	}
	keywords, _ := schema.(map[string]any) // The schemas true and false have none.
	for keyword, argument := range keywords {
		if !c.keywordFits(keyword, argument, value, depth+1) {
			return false
		}
	}
	return true
}

func (c *stepCounter) keywordFits(keyword string, argument, value any, depth int) bool {
	same := []any{value}
	switch keyword {
	case "$dynamicRef":
		return false
	case "$ref":
		ref, _ := argument.(string)
		target := arguments.Resolve(c.document, ref)
		return target != nil && !c.hasInnerID && c.fits(target, value, depth)
	case "allOf", "anyOf", "oneOf", "not", "if", "then", "else":
		return c.allFit(oneOrMany(argument), same, depth)
	case "dependentSchemas", "dependencies":
		return c.allFit(childrenOf(argument), same, depth)
	case "items", "prefixItems", "additionalItems", "unevaluatedItems", "contains",
		"additionalProperties", "unevaluatedProperties", "propertyNames":
		return c.allFit(oneOrMany(argument), childrenOf(value), depth)
	case "patternProperties":
		return c.allFit(childrenOf(argument), childrenOf(value), depth)
	case "properties":
		schemas, _ := argument.(map[string]any)
		fields, _ := value.(map[string]any)
		for name, schema := range schemas {
			field, ok := fields[name]
			if ok && !c.fits(schema, field, depth) {
				return false
			}
		}
	}
	return true
}

// allFit applies each of the schemas to each of the values.
func (c *stepCounter) allFit(schemas, values []any, depth int) bool {
	for _, schema := range schemas {
		for _, value := range values {
			if !c.fits(schema, value, depth) {
				return false
			}
		}
	}
	return true
}

// oneOrMany returns the schemas of a keyword that takes one, or an array of them.
func oneOrMany(argument any) []any {
	if schemas, ok := argument.([]any); ok {
		return schemas
	}
	return []any{argument}
}

// childrenOf returns the elements of an array, or the values in an object.
func childrenOf(value any) []any {
	if fields, ok := value.(map[string]any); ok {
		return slices.Collect(maps.Values(fields))
	}
	elements, _ := value.([]any)
	return elements
}
