package workspace

import (
	"go/format"
	"io/fs"
	"path"
	"strings"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

// A Language is the programming language of a folder's exercises.
type Language string

// The languages that have starters. A program in any other is graded by its command line.
const (
	Go     Language = "go"
	Python Language = "python"
)

// File returns the one file to edit, from the top of the folder.
func (l Language) File(e grade.Exercise) string {
	switch {
	case l == Go:
		return path.Join(e.Name(), e.ID+".go")
	case e.ID == "http":
		// A file named http.py would hide Python's own http module.
		return path.Join(e.Name(), "http_server.py")
	}
	return path.Join(e.Name(), e.ID+".py")
}

func (l Language) commentMark() string {
	if l == Go {
		return "//"
	}
	return "#"
}

// Solution returns the finished program of an exercise.
func (l Language) Solution(e grade.Exercise) string {
	var out strings.Builder
	for _, b := range l.blocks(e) {
		if b.kind != starterBlock {
			out.WriteString(b.text)
		}
	}
	return l.tidy(out.String())
}

// Starter returns the program that the learner starts from. It opens with the
// task and has a TODO at each place to edit. All its comments are in lang.
func (l Language) Starter(e grade.Exercise, lang string) string {
	var out strings.Builder
	footer := docs.Text(lang, "exercise.footer", "name", e.Name())
	out.WriteString(l.comment("", Task(e, lang)+"\n\n"+footer) + "\n")
	for _, b := range l.blocks(e) {
		if b.todo != "" {
			out.WriteString(l.comment(b.indent, "TODO: "+docs.Text(lang, "exercises."+e.ID+"."+b.todo)))
		}
		if b.kind != solutionBlock {
			out.WriteString(docs.TranslateComments(lang, l.File(e), b.text))
		}
	}
	return l.tidy(out.String())
}

// Task returns what the exercise asks for, and the contract that a program in
// any language has to keep.
func Task(e grade.Exercise, lang string) string {
	text := func(key string) string { return docs.Text(lang, "exercises."+e.ID+"."+key) }
	contract := docs.Text(lang, "exercise.contract", "contract", text("contract"))
	return e.Name() + ": " + text("title") + "\n\n" + text("task") + "\n\n" + contract
}

// A block is a run of lines in an exercise's file. The file itself is the
// solution, and has the starter's lines in comments:
//
//	// >>> solution
//	return a + b
//	// >>> starter todo
//	// return 0
//	// <<<
//
// The word after "starter", if there is one, is the key of a TODO's message.
type block struct {
	kind   string // solutionBlock, starterBlock, or empty for lines that both have
	todo   string
	indent string
	text   string // for a starter block, without the comment marks
}

const (
	solutionBlock = "solution"
	starterBlock  = "starter"
)

func (l Language) blocks(e grade.Exercise) []block {
	mark := l.commentMark()
	var blocks []block
	var current block
	for line := range strings.Lines(importHostFromKit(embedded(docs.Exercises, "exercises/"+l.File(e)))) {
		text := strings.TrimLeft(line, " \t")
		indent := strings.TrimSuffix(line, text)
		header, opens := strings.CutPrefix(strings.TrimSpace(text), mark+" >>> ")
		switch {
		case opens:
			blocks = append(blocks, current)
			kind, todo, _ := strings.Cut(header, " ")
			current = block{kind: kind, todo: todo, indent: indent}
		case strings.HasPrefix(text, mark+" <<<"):
			blocks = append(blocks, current)
			current = block{}
		case current.kind == starterBlock:
			uncommented := strings.TrimPrefix(strings.TrimPrefix(text, mark), " ")
			current.text += indent + uncommented
		default:
			current.text += line
		}
	}
	return append(blocks, current)
}

// comment turns a text into comment lines.
func (l Language) comment(indent, text string) string {
	var out strings.Builder
	for _, line := range term.Wrap(text, 76-len(indent)) {
		out.WriteString(strings.TrimRight(indent+l.commentMark()+" "+line, " ") + "\n")
	}
	return out.String()
}

// tidy formats Go, which removes the blank lines that stood around a block.
func (l Language) tidy(source string) string {
	if l != Go {
		return source
	}
	formatted, err := format.Source([]byte(source))
	if err != nil {
		panic(err) // The files are part of the build, and a test formats each.
	}
	return string(formatted)
}

// embedded returns a file that is part of the build.
func embedded(files fs.FS, name string) string {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		panic(err) // The tests read each of these files.
	}
	return string(data)
}
