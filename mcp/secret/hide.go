package secret

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// This file finds the values of a set in a text.

// Hide replaces each value of the set in text.
func (s *Set) Hide(text string) string {
	values := s.snapshot()
	for _, v := range values {
		text = v.hide(text)
	}
	for _, v := range values { // This comes second, or it could cut into another value.
		text = v.hideStart(text)
	}
	return hidePieces(text, values)
}

// HideCertain is [Set.Hide] for data that a program will use, such as a tool's
// result. A mistake would damage that data, so it replaces only the values whose
// name and looks both say that they are credentials.
func (s *Set) HideCertain(text string) string {
	for _, v := range s.snapshot() {
		if v.isCertain {
			text = v.hideWhole(text)
		}
	}
	return text
}

// hideWhole hides the value, but not as the start of a longer word: the password
// "postgres1" is not hidden in "postgres16".
func (v *value) hideWhole(text string) string {
	if !strings.Contains(text, v.longestPlainPart) {
		return text
	}
	var shown strings.Builder
	copied := 0
	for _, match := range v.pattern().FindAllStringIndex(text, -1) {
		next, _ := utf8.DecodeRuneInString(text[match[1]:])
		if isNotLetterOrDigit(next) {
			shown.WriteString(text[copied:match[0]] + Redacted)
			copied = match[1]
		}
	}
	return shown.String() + text[copied:]
}

// jsonString matches a string in valid JSON.
var jsonString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })

func (v *value) hide(text string) string {
	if !strings.Contains(text, v.longestPlainPart) {
		return text
	}
	isNumber := strings.Trim(v.text, "0123456789.-") == ""
	couldBeInAWord := len(v.text) < minRandomLength && !hasLetterAndDigit(v.text)
	switch {
	case isNumber && json.Valid([]byte(text)): // Hiding a JSON number would break the message.
		return jsonString().ReplaceAllStringFunc(text, v.hideWhole)
	case couldBeInAWord:
		return v.hideWhole(text)
	}
	return v.pattern().ReplaceAllLiteralString(text, Redacted)
}

// hidePieces hides each long run of letters and digits that is a piece of a value.
// A log may wrap a key across lines, and an error may leave out its middle.
func hidePieces(text string, values []*value) string {
	if !slices.ContainsFunc(values, func(v *value) bool { return v.looksLikeAKey }) {
		return text
	}
	var shown strings.Builder
	copied := 0
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && isInNames(text[end]) {
			end++
		}
		run := text[start:end]
		isPiece := func(v *value) bool { return v.looksLikeAKey && strings.Contains(v.text, run) }
		isLong := len(run) >= minRandomLength || (len(run) >= minRandomRun && hasLetterAndDigit(run))
		if isLong && slices.ContainsFunc(values, isPiece) {
			shown.WriteString(text[copied:start] + Redacted)
			copied = end
		}
		start = end
	}
	return shown.String() + text[copied:]
}

// hideStart hides what is left of a long value in a text that was shortened.
func (v *value) hideStart(text string) string {
	const minStart = 16 // bytes
	if len(v.text) <= minStart || !strings.Contains(text, v.text[:minStart]) {
		return text
	}
	var shown strings.Builder
	for {
		before, after, found := strings.Cut(text, v.text[:minStart])
		shown.WriteString(before)
		if !found {
			return shown.String()
		}
		shown.WriteString(Redacted)
		text = after
		for rest := v.text[minStart:]; rest != "" && strings.HasPrefix(text, rest[:1]); rest = rest[1:] {
			text = text[1:]
		}
	}
}
