package arguments

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzSplitWords wants any text to be read without a panic, and any value to come
// back from Quote as it was.
func FuzzSplitWords(f *testing.F) {
	for _, seed := range []string{"", "a=1 b=2", `a="x" b=[1`, "a='", "a＝“b”", " x=y ", `"\`, "a={} b", `it's "a" \`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = SplitWords(text)
		if !utf8.ValidString(text) {
			return
		}
		got, err := SplitWords("a=" + Quote(text) + " b=2")
		if err != nil || !slices.Equal(got, []string{"a=" + text, "b=2"}) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestTextIsReadAsAShellReadsItOrIsRefused(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh to compare with")
	}
	pieces := []string{"a", "b=", "=", " ", " ", "'", "'", `"`, `"`, `\`, "北"}
	random := rand.New(rand.NewPCG(21, 0))
	var script, want strings.Builder
	for accepted := 0; accepted < 2000; {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		words, err := SplitWords(text.String())
		if err == nil {
			accepted++
			script.WriteString("printf '<%s>' x " + text.String() + "\necho\n")
			want.WriteString("<" + strings.Join(append([]string{"x"}, words...), "><") + ">\n")
		}
	}
	shell := exec.Command("sh")
	shell.Stdin = strings.NewReader(script.String())
	output, err := shell.Output()
	if err != nil {
		t.Fatal(err)
	}
	wanted := strings.Split(want.String(), "\n")
	for i, line := range strings.Split(string(output), "\n") {
		if line != wanted[i] {
			t.Fatalf("the shell reads %s, and we read %s", line, wanted[i])
		}
	}
}
