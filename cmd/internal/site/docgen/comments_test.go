package docgen

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

// A program is a file or an excerpt, as the readers of each language get it.
type program struct{ name, english, chinese string }

func newProgram(name, english string) program {
	return program{name: name, english: english, chinese: docs.TranslateComments("zh", name, english)}
}

// programs returns all the code that a reader gets.
func programs(t *testing.T) []program {
	t.Helper()
	var all []program
	files := []string{"mcp/cmd/hello/main.go", "a2a/cmd/hello/main.go"}
	files = append(files, filesIn(t, source.FS, "docs/examples")...)
	files = append(files, filesIn(t, source.FS, "docs/exercises/kit")...)
	for _, name := range files {
		all = append(all, newProgram(name, read(t, source.FS, name)))
	}
	for _, e := range grade.All() {
		for _, l := range []workspace.Language{workspace.Go, workspace.Python} {
			name := "docs/exercises/" + l.File(e)
			starter := program{name: name, english: l.Starter(e, "en"), chinese: l.Starter(e, "zh")}
			all = append(all, newProgram(name, l.Solution(e)), starter)
		}
	}
	for _, name := range filesIn(t, docs.FS, "zh") {
		for _, part := range page.Split(read(t, docs.FS, name)) {
			if part.Directive != "code" {
				continue
			}
			code, err := excerpt(source.FS, part.Args)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, newProgram(part.Args[0], code))
		}
	}
	return all
}

func filesIn(t *testing.T, files fs.FS, folder string) []string {
	t.Helper()
	var names []string
	err := fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func read(t *testing.T, files fs.FS, name string) string {
	t.Helper()
	data, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEachCommentIsTranslated(t *testing.T) {
	unused := docs.CommentTranslations("zh")
	for _, p := range programs(t) {
		inChinese := docs.Comments(p.name, p.chinese)
		for _, english := range docs.Comments(p.name, p.english) {
			delete(unused, english)
			if slices.Contains(inChinese, english) {
				t.Errorf("for %s, add to a file in docs/zh/comments:\n? %q\n: \"\"", p.name, english)
			}
		}
	}
	for english := range unused {
		t.Errorf("no program has this comment, so delete it from docs/zh/comments: %q", english)
	}
}

// An interop test does the same for Python.
func TestTranslatedGoIsTheSameProgram(t *testing.T) {
	for _, p := range programs(t) {
		if path.Ext(p.name) == ".go" && !slices.Equal(goTokens(t, p.english), goTokens(t, p.chinese)) {
			t.Errorf("the code of %s has changed:\n%s", p.name, p.chinese)
		}
	}
}

// goTokens returns the tokens of code, without its comments.
func goTokens(t *testing.T, code string) []string {
	t.Helper()
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, scanner.ScanComments)
	var tokens []string
	for {
		_, kind, text := s.Scan()
		switch {
		case kind == token.EOF:
			return tokens
		case kind != token.COMMENT:
			tokens = append(tokens, kind.String()+text)
		case strings.HasPrefix(text, "/*"):
			t.Errorf("only // comments are translated, so rewrite %s", text)
		}
	}
}
