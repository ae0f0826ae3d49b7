package bridge

import "testing"

// FuzzWithQuotes wants a corrected text to be one that the form accepts.
func FuzzWithQuotes(f *testing.F) {
	for _, seed := range []string{"", "a=x y b=2", `a="x" b=[1`, "a='", "a＝“b”", `it's "a" \`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		form := &form{takesAny: true, values: map[string]any{}}
		corrected, ok := form.withQuotes(text)
		if ok && form.fillFromText(corrected) != nil {
			t.Errorf("%q is refused", corrected)
		}
	})
}
