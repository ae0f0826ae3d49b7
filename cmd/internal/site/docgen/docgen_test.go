package docgen_test

import (
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/protocols/cmd/internal/site/docgen"
	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/docs"
	"example.com/protocols/layers/scenario"
	"example.com/protocols/layers/wire"
)

const goFile = `package p

// T is a type.
type T struct{ n int } // trailing

// Get gets.
func (t *T) Get() int {
	if t != nil {
		return t.n // "n"
	}
	return 0
}

var Fence = "` + "```" + `"
`

func refresh(t *testing.T, markdown string) (string, error) {
	t.Helper()
	name := page.RecordingFile("11.1", "errors")
	recording, err := fs.ReadFile(docs.FS, name)
	if err != nil {
		t.Fatal(err)
	}
	return docgen.Refresh(fstest.MapFS{
		"docs/zh/a.md": {Data: []byte(markdown)}, "p/p.go": {Data: []byte(goFile)}, "docs/" + name: {Data: recording},
	}, "docs/zh/a.md")
}

func TestRefresh(t *testing.T) {
	for directive, want := range map[string]string{
		`code p/p.go`:                          "[`p/p.go`](../../p/p.go)\n\n````go\n" + goFile + "````\n",
		`code p/p.go T T.Get`:                  "```go\n// T is a type.\ntype T struct{ n int }\n\n// Get gets.\nfunc (t *T) Get",
		`code p/p.go from "if t" to "}"`:       "```go\nif t != nil {\n\treturn t.n // \"n\"\n}\n```",
		`code p/p.go from "// ""n""" to "n"`:   "```go\nreturn t.n // \"n\"\n```",
		`scene 11.1 errors`:                    "**2.** ",
		`frame 11.1 errors tool tools/call`:    `"name": "divide"`,
		`frame 11.1 errors tool tools/call id`: "host ──▶ calculator  tools/call\n│ {\"id\": 2 …}\n",
		`figure task`:                          "](../../docs/zh/figures/task.svg)",
		`hero 11.1 errors`:                     "```\n\n✓ **",
		`choose`:                               "| 问题 | 是 | 否 |",
	} {
		comment := "<!-- " + directive + " -->\n"
		got, err := refresh(t, "Before.\n\n"+comment+"\nAfter.\n")
		if err != nil || !strings.Contains(got, want) || !strings.HasSuffix(got, page.End+"\n\nAfter.\n") {
			t.Errorf("%s: %v\n%s", directive, err, got)
		}
		if again, _ := refresh(t, strings.Replace(got, comment, comment+"stale\n", 1)); again != got {
			t.Errorf("%s: a stale block became\n%s", directive, again)
		}
	}
}

func TestRefreshLeavesProseAlone(t *testing.T) {
	const markdown = "<!-- a remark -->\n<!-- columns -->\n````text\n```\n<!-- code gone.go -->\n````\n<!-- end -->\nno newline"
	if got, err := refresh(t, markdown); got != markdown {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRefreshNamesWhatIsGone(t *testing.T) {
	for directive, want := range map[string]string{
		`code`:                                   "want FILE",
		`code gone.go`:                           "gone.go",
		`code p/p.go Get`:                        "does not declare Get",
		`code p/p.go from return to }`:           "2 times",
		`code p/p.go from Fence to package`:      `no "package" after`,
		`figure gone`:                            "no figure",
		`scene 11.1 gone`:                        "no such scene",
		`frame 11.1 errors tool tools/call gone`: `"tool: tools/call reply"`,
		`frame 11.1 errors tool tools/call id=9`: "no such frame",
	} {
		if _, err := refresh(t, "<!-- "+directive+" -->\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", directive, err, want)
		}
	}
}

func TestNormalize(t *testing.T) {
	normalized := func(texts ...string) []string {
		transcript := &scenario.Transcript{Steps: []scenario.Step{{ID: "s"}}}
		for i, text := range texts {
			transcript.Frames = append(transcript.Frames, wire.Frame{Seq: i, Step: "s", Body: text, Header: http.Header{"X": {text}}})
		}
		return docgen.Normalize(transcript)
	}
	if !slices.Equal(normalized("a", "b"), normalized("b", "a")) {
		t.Error("the order of a step's frames counts")
	}
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{a: "2027-01-02T07:01:18.5Z", b: "2028-11-12T17:11:19+08:00", same: true},
		{a: "created=1798873308", b: "created=1798879999", same: true},
		{a: "019b7d5e-1c3a-7e11-8a2b-3c4d5e6f7a8b", b: "019b7d5f-aaaa-7e11-8a2b-000000000000", same: true},
		{a: "WEueTU+TKl/PaP2fiZR9sQ==", b: "Rjcf3CFOv0b56y5VeWDlQQ==", same: true},
		{a: "1.2ms", b: "870µs", same: true},
		{a: `"text":"579"`, b: `"text":"580"`, same: false},
		{a: "9007199254740992", b: "9007199254740993", same: false},
		{a: "2026-07-28", b: "2025-11-25", same: false},
		{a: "TASK_STATE_INPUT_REQUIRED", b: "TASK_STATE_AUTH_REQUIRED", same: false},
		{a: "invalid_verification_method", b: "invalid_content_digest", same: false},
		{a: "CreateTaskPushNotificationConfig", b: "DeleteTaskPushNotificationConfig", same: false},
	} {
		if slices.Equal(normalized(test.a), normalized(test.b)) != test.same {
			t.Errorf("%s and %s: the same should be %v", test.a, test.b, test.same)
		}
	}
}
