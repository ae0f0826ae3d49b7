package docs

import (
	"strings"
	"testing"
)

// The tests of the real programs are in package docgen, which can list them all.

func TestReplaceComments(t *testing.T) {
	long := strings.Repeat("长", 30)
	translations := map[string]string{"old": "新", "old old": long + "，" + long + "。", "title body": "标题\n\n正文", "noqa": "新"}
	for _, test := range []struct{ file, source, want string }{
		{"a.go", "\t// old\n\t// old\nx()", "\t// " + long + "，\n\t// " + long + "。\nx()"},
		{"a.go", "x() // old\n// old\n//\n// unknown\n", "x() // 新\n// 新\n//\n// unknown\n"},
		{"a.go", "// old\n//go:embed old\n//nolint // old\n", "// 新\n//go:embed old\n//nolint // old\n"},
		{"a.go", `f('"', "\" // old") // old`, `f('"', "\" // old") // 新`},
		{"a.go", "s := `\n// old\n`", "s := `\n// old\n`"},
		{"a.py", "f('# old')  # old\ng()  # noqa", "f('# old')  # 新\ng()  # noqa"},
		{"a.py", `  """old"""`, `  """新"""`},
		{"a.py", "  \"\"\"title\n\n  body\n  \"\"\"", "  \"\"\"标题\n\n  正文\n  \"\"\""},
		{"a.py", `s = """old"""`, `s = """old"""`},
		{"a.txt", "# old", "# old"},
	} {
		got := replaceComments(test.file, test.source, func(text string) string { return translations[text] })
		if got != test.want {
			t.Errorf("%q became %q, want %q", test.source, got, test.want)
		}
	}
}
