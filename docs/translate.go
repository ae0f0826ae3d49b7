package docs

import (
	"cmp"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Help texts and errors are written in English in the source, where learners read
// them, and the protocol modules know nothing of this catalogue. So these two are
// translated afterwards, by their English text, from LANG/translations/*.yaml.
//
// A key there is the English text, or the format string that made it. In the
// translation, {1} stands for the value of the first verb, {2} for the second.

// Translations returns the translations into lang, by their English text.
func Translations(lang string) map[string]string {
	all := map[string]string{}
	files, _ := fs.Glob(FS, lang+"/translations/*.yaml") // The pattern is well formed.
	for _, file := range files {
		Decode(file, &all)
	}
	return all
}

// TranslateHelp translates a help text, one paragraph at a time. A paragraph
// that has no translation stays as it is.
func TranslateHelp(lang, text string) string {
	paragraphs := strings.Split(text, "\n\n")
	for i, paragraph := range paragraphs {
		oneLine := strings.Join(strings.Fields(paragraph), " ")
		translated := translate(lang, oneLine)
		if translated != oneLine {
			paragraphs[i] = strings.TrimSuffix(translated, "\n")
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// TranslateError returns the text of err in lang. What we did not write, such as
// the words of a peer or of the operating system, stays as it is.
func TranslateError(lang string, err error) string {
	text := err.Error()
	if lang == "en" {
		return text
	}
	// Put a marker in place of each wrapped error, so that each is matched on its own.
	var markers []string
	for i, cause := range causes(err) {
		marker := "\x00" + strconv.Itoa(i) + "\x00"
		at := strings.LastIndex(text, cause.Error())
		if at >= 0 && cause.Error() != "" {
			text = text[:at] + marker + text[at+len(cause.Error()):]
			markers = append(markers, marker, TranslateError(lang, cause))
		}
	}
	return strings.NewReplacer(markers...).Replace(translate(lang, text))
}

func causes(err error) []error {
	switch err := err.(type) { //nolint:errorlint // Only this one level is wanted.
	case interface{ Unwrap() []error }:
		return err.Unwrap()
	case interface{ Unwrap() error }:
		if err.Unwrap() != nil {
			return []error{err.Unwrap()}
		}
	}
	return nil
}

// maxTranslated bounds the time spent on a text that holds a peer's long message.
const maxTranslated = 8 << 10

// translate returns the translation of the most specific format that could have
// made text, or text itself if there is none.
func translate(lang, text string) string {
	if len(text) > maxTranslated {
		return text
	}
	for _, format := range formatsOf(lang) {
		if !strings.Contains(text, format.longestPart) {
			continue
		}
		match := regexp.MustCompile(format.pattern).FindStringSubmatch(text)
		if match == nil {
			continue
		}
		var values []string
		for i, value := range match[1:] {
			// A value is often another of our errors, put in with %v or %s.
			values = append(values, "{"+strconv.Itoa(i+1)+"}", translate(lang, value))
		}
		return strings.NewReplacer(values...).Replace(format.translation)
	}
	return text
}

type format struct {
	pattern     string // a regular expression with one group for each verb
	longestPart string // the longest text between verbs, to rule a format out cheaply
	fixedLength int    // of all the text between verbs
	translation string
}

// Verb matches a verb of a format string, such as %s or %.20q.
var Verb = regexp.MustCompile(`%[-+#0-9.]*[a-zA-Z]`)

var formats sync.Map // language → []format; made on first use, to keep start-up quick

func formatsOf(lang string) []format {
	if made, ok := formats.Load(lang); ok {
		return made.([]format)
	}
	var list []format
	for english, translation := range Translations(lang) {
		list = append(list, parseFormat(english, translation))
	}
	slices.SortFunc(list, func(a, b format) int {
		return cmp.Or(b.fixedLength-a.fixedLength, strings.Compare(a.pattern, b.pattern))
	})
	formats.Store(lang, list)
	return list
}

func parseFormat(english, translation string) format {
	f := format{pattern: `(?s)^`, translation: translation}
	verbs := Verb.FindAllString(english, -1)
	for i, part := range Verb.Split(english, -1) {
		f.pattern += regexp.QuoteMeta(part)
		f.fixedLength += len(part)
		if len(part) > len(f.longestPart) {
			f.longestPart = part
		}
		if i < len(verbs) {
			f.pattern += verbPattern(verbs[i])
		}
	}
	f.pattern += "$"
	return f
}

func verbPattern(verb string) string {
	switch verb[len(verb)-1] {
	case 'd':
		return `(-?\d+)`
	case 'q':
		return `(["'\[].*?["'\]])`
	}
	return `(.*?)`
}
