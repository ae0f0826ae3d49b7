package checkcmd

import (
	"slices"
	"strings"
	"testing"

	"example.com/protocols/layers/check"
)

func TestABaselineMayComeFromAnyEditor(t *testing.T) {
	want := []finding{{id: "mcp.origin", verdict: check.Fail}, {id: "mcp.read", verdict: check.Fail, place: "notes://a b"}}
	for _, text := range []string{
		"mcp.origin fail\nmcp.read fail notes://a b",
		"\uFEFF# known\r\n\r\n  mcp.origin\tfail # for now\r\nmcp.read  fail  notes://a b \r\n",
		"\xff\xfe" + strings.Join(strings.Split("mcp.origin fail\nmcp.read fail notes://a b", ""), "\x00") + "\x00", // UTF-16
	} {
		b, err := parseBaseline("known.txt", []byte(text))
		if err != nil || !slices.Equal(b.findings, want) {
			t.Errorf("%q: got %v, %v", text, b.findings, err)
		}
	}
	for _, text := range []string{"mcp.origin", "mcp.origin pass", "origin fail", "# known\rmcp.origin fail\r", "\xff\xfem\x00"} {
		if _, err := parseBaseline("known.txt", []byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

// Whatever a server puts in a path, the baseline that we write accepts that result and no other.
func FuzzBaseline(f *testing.F) {
	for _, path := range []string{"", "result.tools[3].name", "a\nmcp.origin fail", "a #b", "\x1b[2J\r\u2028"} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		result := check.Result{ID: "mcp.read", Verdict: check.Fail, Evidence: check.Evidence{Path: path}}
		written := baseline{}.updated([]check.Result{result}, nil)
		read, err := parseBaseline("known.txt", []byte(strings.Join(written.lines, "\n")))
		if err != nil || len(read.findings) != 1 || !read.accepts(result) {
			t.Errorf("wrote %q, read %v, %v", written.lines, read.findings, err)
		}
	})
}
