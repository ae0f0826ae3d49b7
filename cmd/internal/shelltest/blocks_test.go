package shelltest

import (
	"slices"
	"strings"
	"testing"
)

func TestBlocks(t *testing.T) {
	markdown := strings.ReplaceAll(`
Python：

<!-- server -->

~sh
a
~

Go:

~sh
b
~

~output
both
~

Go:

~text
not run
~

<!-- fails -->

~sh
c
~
`, "~", "```")
	want := []Block{
		{Script: "a\n", Language: Python, IsServer: true, Output: "both\n"},
		{Script: "b\n", Language: Go, Output: "both\n"},
		{Script: "c\n", MustFail: true},
	}
	got := Blocks(markdown)
	if !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}
