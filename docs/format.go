package docs

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A format is one entry of LANG/translations/*.yaml.
//
// Its key is the English text, or the format string that made it. The key for an
// error type starts with that type, as in "(*host.ExitError) the server %s ...",
// and has %w where the type shows the error that it wraps. In the translation,
// {1} stands for the value of the first verb, and {2} for the second.
type format struct {
	words       []string // the text before, between and after the verbs
	verbs       []string
	translation string
}

// Verb returns the pattern for a verb of a format string, such as %s or %.20q.
var Verb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[-+#0-9.]*[a-zA-Z]`) })

var formats sync.Map // language → what formatsOf returns; made on first use, to keep start-up quick

// formatsOf returns the formats of lang, by the type of the errors that they make.
func formatsOf(lang string) map[string][]format {
	if made, ok := formats.Load(lang); ok {
		return made.(map[string][]format)
	}
	byType := map[string][]format{}
	for key, translation := range Translations(lang) {
		errorType, english := parseKey(key)
		f := format{words: Verb().Split(english, -1), verbs: Verb().FindAllString(english, -1), translation: translation}
		byType[errorType] = append(byType[errorType], f)
	}
	formats.Store(lang, byType)
	return byType
}

func parseKey(key string) (errorType, english string) {
	if rest, ok := strings.CutPrefix(key, "("); ok {
		errorType, english, _ = strings.Cut(rest, ") ")
		return errorType, english
	}
	switch countWrapVerbs(Verb().FindAllString(key, -1)) {
	case 0:
		return wrapsNone, key
	case 1:
		return wrapsOne, key
	}
	return wrapsSeveral, key
}

func isWrapVerb(verb string) bool { return strings.HasSuffix(verb, "w") }

func countWrapVerbs(verbs []string) int {
	count := 0
	for _, verb := range verbs {
		if isWrapVerb(verb) {
			count++
		}
	}
	return count
}

// split returns the lists of values with which f makes text: none, one, or two
// if there are several.
func (f format) split(text string, wrapped []wrappedError) [][]string {
	isMissing := func(words string) bool { return !strings.Contains(text, words) }
	if slices.ContainsFunc(f.words, isMissing) || countWrapVerbs(f.verbs) > len(wrapped) {
		return nil
	}
	// With the flag U each value is as short as it can be, and without it as long.
	// If both give the same values, there is no other way to split the text.
	var ways [][]string
	for _, flags := range []string{"(?sU)", "(?s)"} {
		pattern, err := regexp.Compile(flags + f.pattern(wrapped))
		if err != nil { // A wrapped error's text is not UTF-8.
			return nil
		}
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			return nil
		}
		ways = append(ways, match[1:])
	}
	return slices.CompactFunc(ways, slices.Equal)
}

// pattern returns a regular expression with one group for each verb.
func (f format) pattern(wrapped []wrappedError) string {
	var pattern strings.Builder
	for i, verb := range f.verbs {
		value := `.*`
		switch verb[len(verb)-1] {
		case 'd':
			value = `-?\d+`
		case 'q': // a string, a character or a list
			value = `"(?:[^"\\]|\\.)*"|'.+'|\[.*\]`
		case 'w':
			value = regexp.QuoteMeta(wrapped[0].english)
			wrapped = wrapped[1:]
		}
		pattern.WriteString(regexp.QuoteMeta(f.words[i]) + "(" + value + ")")
	}
	return "^" + pattern.String() + regexp.QuoteMeta(f.words[len(f.verbs)]) + "$"
}

// fill returns the translation with the values in their places.
func (f format) fill(values []string, wrapped []wrappedError) string {
	var pairs []string
	for i, value := range values {
		if isWrapVerb(f.verbs[i]) {
			value = wrapped[0].translated
			wrapped = wrapped[1:]
		}
		pairs = append(pairs, "{"+strconv.Itoa(i+1)+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(f.translation)
}
