package bridge

import (
	"encoding/json"
	"maps"
	"testing"
	"unicode/utf8"
)

// FuzzParseArguments wants any text to be read without a panic, and any value in
// JSON quotes to come back as it was.
func FuzzParseArguments(f *testing.F) {
	for _, seed := range []string{"", "a=1 b=2", `a="x" b=[1`, "a='", "a＝“b”", " x=y ", `"\`, "a={} b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = parseArguments(text)
		if !utf8.ValidString(text) {
			return
		}
		quoted, _ := json.Marshal(text)
		got, err := parseArguments("a=" + string(quoted) + " b=2")
		if want := (map[string]string{"a": text, "b": "2"}); err != nil || !maps.Equal(got, want) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}
