package planner

import (
	"errors"
	"regexp"
	"sync"
	"unicode/utf8"
)

// An ambiguity is a form that the grammar could read, but perhaps not as the
// writer meant it. The pattern's first group is the part that the error names.
type ambiguity struct {
	pattern *regexp.Regexp
	reason  error
}

var ambiguities = sync.OnceValue(func() []ambiguity {
	return []ambiguity{
		{ // 2027-1-2
			pattern: regexp.MustCompile(`\b(` + datePattern("-") + `|` + datePattern("/") + `)\b`),
			reason:  errors.New("it looks like a date; for a sum, put spaces around the signs"),
		},
		{ // 6 ÷ 1/2
			pattern: regexp.MustCompile(`(?:[÷➗∕]|除以|\bby|\bover| /|/ )[ -]*([\d.,]+/ ?[\d.]*\d)`),
			reason:  errors.New("bracket the divisor, as in 6 ÷ (1/2)"),
		},
		{ // 5!
			pattern: regexp.MustCompile(`[\d)](!)`),
			reason:  errors.New("it could be a factorial"),
		},
		{ // 2 + 3i
			pattern: regexp.MustCompile(`(?:^|\PL)(i) *(?:[^\pL'’ ]|$)`),
			reason:  errors.New("it could be an imaginary number"),
		},
		{ // the result minus 3
			pattern: regexp.MustCompile(`(\bit|\bthat|\bresult|\banswer|结果|答案|_) *(?:[-−+]|minus)`),
			reason:  errors.New("write the number that it stands for"),
		},
		{ // 1，234
			pattern: regexp.MustCompile(`(\d+，[1-9]\d\d)`),
			reason:  errors.New("it could be two numbers; leave the comma out, or put a space after it"),
		},
		{ // Thanks.5 + 1
			pattern: regexp.MustCompile(`\pL(\.\d+)`),
			reason:  errors.New("put a space or a 0 before it"),
		},
	}
})

// datePattern matches a date with the year first or last.
func datePattern(separator string) string {
	const year = `(?:19|20)\d\d`
	dayAndMonth := `[0-3]?\d` + separator + `[0-3]?\d`
	return year + separator + dayAndMonth + `|` + dayAndMonth + separator + year
}

// findAmbiguity returns an ambiguous part of a question, if it has one.
func findAmbiguity(text string) (token, bool) {
	for _, ambiguity := range ambiguities() {
		match := ambiguity.pattern.FindStringSubmatchIndex(text)
		if match == nil {
			continue
		}
		return token{
			kind:   unknown,
			reason: ambiguity.reason,
			start:  utf8.RuneCountInString(text[:match[2]]),
			end:    utf8.RuneCountInString(text[:match[3]]),
		}, true
	}
	return token{}, false
}
