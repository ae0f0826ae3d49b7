package rules

// This file makes sure that validating a value with a peer's schema will end.

import (
	"maps"
	"slices"

	"example.com/protocols/layers/arguments"
)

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
	hasDoubt   bool // see isDoubtful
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
	c.hasDoubt = c.hasDoubt || isDoubtful(keyword, argument, value)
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
