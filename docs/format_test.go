package docs

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// cause stands for every wrapped error in these tests.
var cause = wrappedError{english: "CAUSE", translated: "原因"}

// sample returns the English that f makes with value for each %s, %v and %q, and
// the right translation of it.
func sample(f format, value string) (english, translated string, wrapped []wrappedError) {
	var text strings.Builder
	var pairs []string
	for i, verb := range f.verbs {
		written := wrappedError{english: value, translated: value}
		switch verb[len(verb)-1] {
		case 'd':
			written = wrappedError{english: "7", translated: "7"}
		case 'q':
			written = wrappedError{english: strconv.Quote(value), translated: strconv.Quote(value)}
		case 'w':
			written = cause
			wrapped = append(wrapped, cause)
		}
		text.WriteString(f.words[i] + written.english)
		pairs = append(pairs, "{"+strconv.Itoa(i+1)+"}", written.translated)
	}
	text.WriteString(f.words[len(f.verbs)])
	return text.String(), strings.NewReplacer(pairs...).Replace(f.translation), wrapped
}

// A text that two formats can make stays in English. So a loose format, such as
// "%s: %s", would stop the translation of many others.
func TestEachFormatCanBeToldFromTheOthers(t *testing.T) {
	for _, formats := range formatsOf("zh") {
		for _, f := range formats {
			english, want, wrapped := sample(f, "X")
			got, _ := translate(formats, english, wrapped)
			if got != want {
				t.Errorf("another format also makes %q; give one of the two more words", english)
			}
		}
	}
}

func TestNoValueIsChanged(t *testing.T) {
	hostile := []string{
		"", "failed", "calculator", cause.english, "{1}", "{2}", "%s", "\x00", "\xff", `" "`, "a: b\nc",
		"the server has no tools", "x is not a regular file", "there is no file x",
	}
	for _, formats := range formatsOf("zh") {
		for _, f := range formats {
			ownText, _, _ := sample(f, "x")
			for _, value := range slices.Concat(hostile, f.words, []string{ownText}) {
				english, want, wrapped := sample(f, value)
				got, ok := translate(formats, english, wrapped)
				if ok && got != want {
					t.Errorf("%q became %q, want %q", english, got, want)
				}
			}
		}
	}
}

func TestWordsThatMayBeAValueStayInEnglish(t *testing.T) {
	for _, err := range []error{
		fmt.Errorf("there is no file %s", "x is not a regular file"),
		fmt.Errorf("cannot convert %s to %s", "a to b", "c"),
		fmt.Errorf("a library's %s: %w", "failed", errors.New("failed")),
	} {
		got := TranslateError("zh", err, error.Error)
		if got != err.Error() {
			t.Errorf("%q became %q", err, got)
		}
	}
}
