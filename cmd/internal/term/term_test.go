package term

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestWrap(t *testing.T) {
	for _, test := range []struct {
		text  string
		width int
		want  []string
	}{
		{"ask with tools/call now", 16, []string{"ask with", "tools/call now"}},
		{"先发现，再调用。", 6, []string{"先发", "现，再", "调用。"}},
		{"abcdefgh", 3, []string{"abc", "def", "gh"}},
		{"a\n\nb", 9, []string{"a", "", "b"}},
	} {
		if got := Wrap(test.text, test.width); !slices.Equal(got, test.want) {
			t.Errorf("Wrap(%q, %d) = %q, want %q", test.text, test.width, got, test.want)
		}
	}
}

func FuzzSafe(f *testing.F) {
	for _, seed := range []string{"\x1b[2J", "\u009b31m", "a\rb", "\u202egnp", "\x9b", "你好"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsFunc(Safe(text), func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Errorf("Safe(%q) = %q", text, Safe(text))
		}
		encoded, _ := json.Marshal(text)
		var before, after string
		if json.Unmarshal(encoded, &before) != nil || json.Unmarshal([]byte(Safe(string(encoded))), &after) != nil || before != after {
			t.Errorf("Safe changed the JSON %s", encoded)
		}
	})
}

func TestSafeWriterJoinsACharacterThatArrivesInPieces(t *testing.T) {
	var out strings.Builder
	writer := SafeWriter(&out)
	for _, b := range []byte("世界\x1b[2J\u009b\n") {
		if _, err := writer.Write([]byte{b}); err != nil {
			t.Fatal(err)
		}
	}
	if want := `世界\u001b[2J\u009b` + "\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
