package arguments

// This file makes up a value that fits a field, to show a person what to type.

import (
	"math"
	"slices"
)

// An example is for reading, so it is kept small.
const (
	maxExampleDepth  = 4  // of arrays and objects
	maxExampleItems  = 4  // of one array
	maxExampleLength = 64 // of one string
)

// formatExamples has a value for each of JSON Schema's common formats.
var formatExamples = map[string]any{
	"email": "ada@example.com", "uri": "https://example.com", "uuid": "123e4567-e89b-42d3-a456-426614174000",
	"date": "2030-01-31", "time": "12:00:00Z", "date-time": "2030-01-31T12:00:00Z",
}

// Example returns a text that [Field.Read] accepts, or "…" if it finds none.
func (f Field) Example() string {
	value := f.exampleValue(0)
	if value == nil {
		return "…"
	}
	return Format(value)
}

// exampleValue returns the first of a few values that the field allows, or nil.
func (f Field) exampleValue(depth int) any {
	format, _ := f.Rules["format"].(string)
	candidates := slices.Concat(f.Enum, []any{f.Default}, f.examples, []any{formatExamples[format]})
	if !f.Allows("integer") {
		candidates = append(candidates, f.exampleText())
	}
	candidates = append(candidates, f.exampleNumbers()...)
	candidates = append(candidates, false)
	if f.Allows("array") && depth < maxExampleDepth {
		candidates = append(candidates, f.exampleArray(depth))
	}
	if f.Allows("object") && depth < maxExampleDepth {
		candidates = append(candidates, f.exampleObject(depth))
	}
	candidates = append(candidates, []any{})

	for _, candidate := range candidates {
		if candidate != nil && f.Check(candidate) == nil {
			return candidate
		}
	}
	return nil
}

// exampleText returns "text", made as long or as short as the field requires.
func (f Field) exampleText() string {
	text := "text"
	for float64(len(text)) < f.bound("minLength") && len(text) < maxExampleLength {
		text += "x"
	}
	for float64(len(text)) > f.bound("maxLength") && text != "" {
		text = text[:len(text)-1]
	}
	return text
}

// exampleNumbers returns 1, and some numbers at or near the ends of the field's range.
func (f Field) exampleNumbers() []any {
	above, below := f.bound("exclusiveMinimum"), f.bound("exclusiveMaximum")
	var numbers []any
	for _, number := range []float64{1, f.bound("minimum"), f.bound("maximum"), above + 1, below - 1, (above + below) / 2} {
		if !math.IsNaN(number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (f Field) exampleArray(depth int) []any {
	itemField, _ := f.Items() // The zero Field allows anything.
	item := itemField.exampleValue(depth + 1)
	if item == nil {
		return []any{}
	}
	items := []any{item}
	for float64(len(items)) < f.bound("minItems") && len(items) < maxExampleItems {
		items = append(items, item)
	}
	return items
}

// exampleObject returns an object with the required properties, or nil if one of them has no example.
func (f Field) exampleObject(depth int) any {
	object := map[string]any{}
	for _, field := range f.Fields() {
		if !field.Required {
			continue
		}
		object[field.Name] = field.exampleValue(depth + 1)
		if object[field.Name] == nil {
			return nil
		}
	}
	return object
}
