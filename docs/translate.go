package docs

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Help texts and errors are written in English in the source, where learners read
// them, and the protocol modules know nothing of this catalogue. So these two are
// translated afterwards, by their English text, from LANG/translations/*.yaml.
// format.go says how a key there is written and matched.

// Translations returns the translations into lang, by their English text.
func Translations(lang string) map[string]string { return readTables(lang + "/translations") }

// readTables joins the YAML files of a folder into one table.
func readTables(folder string) map[string]string {
	all := map[string]string{}
	files, _ := fs.Glob(FS, folder+"/*.yaml") // The pattern is well formed.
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
		translated := TranslateError(lang, errors.New(oneLine), error.Error)
		if translated != oneLine {
			paragraphs[i] = strings.TrimSuffix(translated, "\n")
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// TranslateError returns the text of err in lang. It translates the words of our
// formats, and each wrapped error on its own. It never changes a value, such as
// a file's name or a peer's message. If it cannot tell which words are ours, they
// stay in English.
//
// english returns an error's text. It is error.Error, or a function that also
// hides credentials. The translation shows nothing that english(err) hides.
func TranslateError(lang string, err error, english func(error) string) string {
	text := english(err)
	if lang == "en" {
		return text
	}
	var wrapped []wrappedError
	for _, cause := range unwrap(err) {
		wrapped = append(wrapped, wrappedError{english(cause), TranslateError(lang, cause, english)})
	}
	errorType := fmt.Sprintf("%T", err)
	if translated, ok := translate(formatsOf(lang)[errorType], text, wrapped); ok {
		return translated
	}
	// Only these types are sure to show what they wrap. In another, such as an
	// error from a peer, the same words may be part of the peer's message.
	if errorType == wrapsOne || errorType == wrapsSeveral || errorType == joined {
		return replaceWrapped(text, wrapped)
	}
	return text
}

// The types of the errors that errors.New, fmt.Errorf and errors.Join return.
const (
	wrapsNone    = "*errors.errorString"
	wrapsOne     = "*fmt.wrapError"
	wrapsSeveral = "*fmt.wrapErrors"
	joined       = "*errors.joinError"
)

type wrappedError struct{ english, translated string }

func unwrap(err error) []error {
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

// translate translates text if exactly one of formats could have made it, and in
// only one way. With a second way, we could take a value for our own words.
func translate(formats []format, text string, wrapped []wrappedError) (string, bool) {
	if len(text) > maxTranslated {
		return "", false
	}
	var found []string
	for _, f := range formats {
		for _, values := range f.split(text, wrapped) {
			found = append(found, f.fill(values, wrapped))
		}
	}
	if len(found) != 1 {
		return "", false
	}
	return found[0], true
}

// replaceWrapped translates only the wrapped errors in text. It skips one whose
// words are there twice, because one of the two may be a value.
func replaceWrapped(text string, wrapped []wrappedError) string {
	var pairs []string
	for _, w := range wrapped {
		if strings.Index(text, w.english) == strings.LastIndex(text, w.english) {
			pairs = append(pairs, w.english, w.translated)
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
