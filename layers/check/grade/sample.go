package grade

// This file makes up arguments that fit a tool's input schema.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/check/probe"
)

// A sample says which values to use when we make up the arguments of one call.
type sample struct {
	text   string
	number float64 // for an integer, its whole part
	items  int     // the length of an array
	step   float64 // if not 0, each argument gets a new text, and a number this much larger

	useExamples bool // prefer the examples in the schema
	choice      int  // which of several examples or enum values to take
	root        any  // the whole schema, decoded, for $ref
}

func ordinarySample(round int) sample {
	return sample{
		text:        strings.Repeat(randomWord()+" ", round) + randomWord(),
		number:      float64(2 + 3*round + rand.N(3)),
		items:       2 + round%3,
		step:        float64(1 + round),
		useExamples: round < 2, // The later rounds have new values even if there is only one example.
		choice:      round,
	}
}

// next returns the sample for the next argument or element. With equal values,
// a right tool such as subtract would give the same answer every time.
func (s sample) next() sample {
	if s.step != 0 {
		s.number += s.step
		s.text += " " + randomWord()
	}
	return s
}

// maxSchemaDepth ends the walk through a schema that refers to itself.
const maxSchemaDepth = 6

// object returns an object with the properties that the schema requires.
func (s sample) object(schema gjson.Result, depth int) probe.Object {
	object := probe.Object{}
	properties := schema.Get("properties").Map()
	for _, name := range schema.Get("required").Array() {
		object[name.Str] = s.value(properties[name.Str], depth+1)
		s = s.next()
	}
	return object
}

// value returns a value of the type that the schema describes.
func (s sample) value(schema gjson.Result, depth int) any {
	choices := schema.Get("enum").Array()
	if len(choices) == 0 && s.useExamples {
		choices = schema.Get("examples").Array()
	}
	switch {
	case depth > maxSchemaDepth:
		return nil
	case len(choices) > 0:
		return choices[s.choice%len(choices)].Value()
	case schema.Get("const").Exists():
		return schema.Get("const").Value()
	case schema.Get("anyOf.0").Exists():
		return s.value(schema.Get("anyOf.0"), depth+1)
	case schema.Get("$ref").Exists():
		target := arguments.Resolve(s.root, schema.Get("$ref").Str)
		return s.value(gjson.Parse(probe.Encode(target)), depth+1)
	}

	switch typeOf(schema) {
	case "integer":
		return int(s.numberFor(schema, 1))
	case "number":
		return s.numberFor(schema, 0.001)
	case "boolean":
		return s.choice%2 == 0
	case "object":
		return s.object(schema, depth)
	case "array":
		return s.array(schema, depth)
	}
	return s.textFor(schema)
}

// array returns an array. For a tuple, the schema describes each position.
func (s sample) array(schema gjson.Result, depth int) []any {
	positions := schema.Get("prefixItems").Array()
	if len(positions) == 0 {
		for range fitLength(s.items, schema.Get("minItems"), schema.Get("maxItems")) {
			positions = append(positions, schema.Get("items"))
		}
	}
	items := []any{}
	for _, position := range positions {
		items = append(items, s.value(position, depth+1))
		s = s.next()
	}
	return items
}

// fitLength returns the length nearest to n that a schema's two limits allow.
func fitLength(n int, least, most gjson.Result) int {
	const longest = 100 // We do not fill a larger minimum.
	n = max(n, int(min(least.Int(), longest)))
	if most.Exists() {
		n = min(n, int(most.Uint()))
	}
	return max(n, 0)
}

// numberFor moves the sample's number into the range that the schema allows.
// Margin is how far it stays from a limit that is itself not allowed.
func (s sample) numberFor(schema gjson.Result, margin float64) float64 {
	low := math.Inf(-1)
	if schema.Get("minimum").Exists() {
		low = schema.Get("minimum").Num
	} else if schema.Get("exclusiveMinimum").Exists() {
		low = schema.Get("exclusiveMinimum").Num + margin
	}
	high := math.Inf(1)
	if schema.Get("maximum").Exists() {
		high = schema.Get("maximum").Num
	} else if schema.Get("exclusiveMaximum").Exists() {
		high = schema.Get("exclusiveMaximum").Num - margin
	}

	size := math.Abs(s.number)
	switch {
	case low <= s.number && s.number <= high:
		return s.number
	case math.IsInf(high, 1):
		return low + size
	case math.IsInf(low, -1):
		return high - size
	}
	const places = 17 // Different samples land on different places in the range.
	return low + (high-low)*math.Mod(size, places)/places
}

// textFor returns a text of the format and the length that the schema asks for.
func (s sample) textFor(schema gjson.Result) string {
	n := int(math.Abs(s.number))
	moment := time.Date(2027, time.January, 1+n, n, 0, 0, 0, time.UTC)
	switch schema.Get("format").Str {
	case "date":
		return moment.Format(time.DateOnly)
	case "date-time":
		return moment.Format(time.RFC3339)
	case "time":
		return moment.Format(time.TimeOnly) + "Z"
	case "duration":
		return fmt.Sprintf("PT%dM", n)
	case "email":
		return randomWord() + "@example.com"
	case "uuid":
		return fmt.Sprintf("00000000-0000-4000-8000-%012d", n)
	}
	letters := []rune(s.text)
	length := fitLength(len(letters), schema.Get("minLength"), schema.Get("maxLength"))
	if length <= len(letters) {
		return string(letters[:length])
	}
	return s.text + strings.Repeat("x", length-len(letters))
}

// typeOf returns a schema's type. Of a list such as ["null", "array"], it takes the one that is not null.
func typeOf(schema gjson.Result) string {
	for _, name := range schema.Get("type").Array() {
		if name.Str != "null" {
			return name.Str
		}
	}
	return ""
}
