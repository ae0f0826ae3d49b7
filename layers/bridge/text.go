package bridge

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// splitTool cuts the first word, which names a tool, off a text.
func splitTool(text string) (tool, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// nameAndEquals matches the start of an argument, such as "city=". A Chinese
// keyboard may type the equals sign in full width.
const nameAndEquals = `([\pL\pN_.-]+)[=＝]`

// These are compiled on first use, so that other commands start sooner.
var (
	firstName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + nameAndEquals) })
	nextName  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\s\p{Zs}]` + nameAndEquals) })
)

var errNotNamed = errors.New("write each argument as NAME=VALUE, such as city=Paris")

// parseArguments reads text such as `city=New York days=3`. A value runs up to
// the next NAME=, unless it is in quotes or is a JSON object or array.
func parseArguments(text string) (map[string]string, error) {
	values := map[string]string{}
	for text != "" {
		match := firstName().FindStringSubmatch(text)
		if match == nil {
			return nil, errNotNamed
		}
		name := match[1]
		if _, ok := values[name]; ok {
			return nil, fmt.Errorf("the argument %.100q is given twice", name)
		}
		value, rest, err := cutValue(text[len(match[0]):])
		if err != nil {
			return nil, fmt.Errorf("the value of %.100q: %w", name, err)
		}
		values[name] = value
		text = strings.TrimSpace(rest)
	}
	return values, nil
}

// closingQuotes has the quotes other than JSON's. Nothing in them is escaped.
var closingQuotes = map[string]string{"'": "'", "“": "”", "‘": "’"}

// cutValue returns the value that text starts with, and what follows it.
func cutValue(text string) (value, rest string, err error) {
	for opening, closing := range closingQuotes {
		if quoted, ok := strings.CutPrefix(text, opening); ok {
			value, rest, closed := strings.Cut(quoted, closing)
			if !closed {
				return "", "", errors.New("its quote is never closed")
			}
			return value, rest, nil
		}
	}
	if strings.IndexAny(text, `"{[`) == 0 {
		return cutJSON(text)
	}
	next := nextName().FindStringIndex(text)
	if next == nil {
		return strings.TrimSpace(text), "", nil
	}
	return strings.TrimSpace(text[:next[0]]), text[next[0]:], nil
}

// cutJSON returns a JSON string without its quotes, and an object or array as it is written.
func cutJSON(text string) (value, rest string, err error) {
	var raw json.RawMessage
	if err := json.NewDecoder(strings.NewReader(text)).Decode(&raw); err != nil {
		return "", "", errors.New("it starts like JSON and is not; put it in single quotes if it is text")
	}
	if json.Unmarshal(raw, &value) != nil {
		value = string(raw)
	}
	return value, text[len(raw):], nil
}
