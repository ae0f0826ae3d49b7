package rules

// This file knows where our validator may refuse a value that others accept.

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// isDoubtful reports whether we cannot be sure what one keyword of a schema says of a value.
func isDoubtful(keyword string, argument, value any) bool {
	switch keyword {
	case "pattern":
		text, _ := value.(string)
		return dependsOnDialect(text)
	case "patternProperties", "propertyNames":
		fields, _ := value.(map[string]any)
		return slices.ContainsFunc(slices.Collect(maps.Keys(fields)), dependsOnDialect)
	case "type":
		number, _ := value.(float64)
		return math.IsInf(number, 0)
	case "multipleOf": // In float64, 19.99 is no multiple of 0.01.
		step, _ := argument.(float64)
		return step != math.Trunc(step) || hasRoundedNumber(argument) || hasRoundedNumber(value)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "const", "enum", "uniqueItems":
		return hasRoundedNumber(argument) || hasRoundedNumber(value)
	}
	return false
}

// dependsOnDialect reports whether text has more than printable ASCII. On such text,
// Go, Python and JavaScript disagree about \s, \w, \d and $.
func dependsOnDialect(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// hasRoundedNumber reports whether value holds a number so large that float64 may have changed it.
func hasRoundedNumber(value any) bool {
	if number, ok := value.(float64); ok {
		return math.Abs(number) >= 1<<53
	}
	return slices.ContainsFunc(childrenOf(value), hasRoundedNumber)
}
