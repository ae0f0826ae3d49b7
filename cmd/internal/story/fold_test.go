package story

import (
	"strings"
	"testing"

	"example.com/protocols/layers/wire"
)

func excerpt(body string, fields map[string]string) (string, []string) {
	notes := newAnnotations(map[string]map[string]string{"m": fields})
	lines, _ := notes.frame(wire.Frame{Name: "m", Body: body})
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line.Text+" "+line.Note, " ") + "\n")
	}
	return text.String(), notes.unused()
}

func TestFoldKeepsOrderAndDigitsAndMarksWhatItDrops(t *testing.T) {
	got, unused := excerpt(`data: {"z":9007199254740993000000000001,"x":0,"a.b":[{"n":1},{"n":2,"o":3}]}`,
		map[string]string{"a.b.*.n": "once", "z": "", "gone": "stale"})
	want := `{"z": 9007199254740993000000000001,
 "a.b": [{"n": 1}, once
  {"n": 2 …}]}
`
	if got != want || len(unused) != 1 || unused[0] != "m gone" {
		t.Errorf("got\n%s\nwant\n%s\nunused: %q", got, want, unused)
	}
}

func FuzzFoldShowsNothingThatWasNotSent(f *testing.F) {
	for _, body := range []string{`{"a":{"b":[1,"x"]}}`, `[[],{}]`, `{"a":1,"a":2}`, "data: 1", `{"a":`, `"a"`} {
		f.Add(body, "a.b.*")
		f.Add(body, "*")
	}
	f.Fuzz(func(t *testing.T, body, field string) {
		got, _ := excerpt(body, map[string]string{field: ""})
		for _, r := range got {
			if !strings.ContainsRune(body+"…: \n\ufffd", r) {
				t.Fatalf("%q folded to %q", body, got)
			}
		}
	})
}
