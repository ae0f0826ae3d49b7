package planner

import (
	"regexp"
	"sync"
	"unicode/utf8"
)

// doubts lists forms that the grammar could read, but perhaps not as the writer
// meant them, each with its reason. A pattern's group is the part to name.
var doubts = sync.OnceValue(func() []doubt {
	const year, small = `(?:19|20)\d\d`, `[0-3]?\d`
	date := func(s string) string { return year + s + small + s + small + `|` + small + s + small + s + year }
	return []doubt{
		{regexp.MustCompile(`\b(` + date("-") + `|` + date("/") + `)\b`), "it looks like a date; for a sum, put spaces around the signs"},
		{regexp.MustCompile(`(?:[÷➗∕]|除以|\bby|\bover| /|/ )[ -]*([\d.,]+/ ?[\d.]*\d)`), "bracket the divisor, as in 6 ÷ (1/2)"},
		{regexp.MustCompile(`[\d)](!)`), "it could be a factorial"},
		{regexp.MustCompile(`(?:^|\PL)(i) *(?:[^\pL'’ ]|$)`), "it could be an imaginary number"},
		{regexp.MustCompile(`(\bit|\bthat|\bresult|\banswer|结果|答案|_) *(?:[-−+]|minus)`), "write the number that it stands for"},
		{regexp.MustCompile(`(\d+，[1-9]\d\d)`), "it could be two numbers; leave the comma out, or put a space after it"},
		{regexp.MustCompile(`\pL(\.\d+)`), "put a space or a 0 before it"}, // "Thanks.5 + 1"
	}
})

type doubt struct {
	pattern *regexp.Regexp
	reason  string
}

// findDoubt returns a doubtful part of a question, if it has one.
func findDoubt(text string) (token, bool) {
	for _, d := range doubts() {
		if match := d.pattern.FindStringSubmatchIndex(text); match != nil {
			start, end := utf8.RuneCountInString(text[:match[2]]), utf8.RuneCountInString(text[:match[3]])
			return token{unknown, d.reason, start, end}, true
		}
	}
	return token{}, false
}
