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

// A Language is what a folder's exercises are written in.
type Language string

// The languages that have starters. Any other is graded by its command line.
const (
	Go     Language = "go"
	Python Language = "python"
)

// File returns the one file to edit, from the top of the folder.
func (l Language) File(e grade.Exercise) string {
	return path.Join(e.Name(), e.ID+map[Language]string{Go: ".go", Python: ".py"}[l])
}

// Has reports whether the exercise has a starter in this language.
func (l Language) Has(e grade.Exercise) bool { return l == Go || e.Core }

// A Variant is one of the programs that an exercise's file holds. The file
// itself is the solution, and has the others in comments:
//
//	// >>> solution
//	return a + b
//	// >>> starter
//	// return 0
//	// >>> wrong
//	// return a - b
//	// <<<
type Variant string

// The variants.
const (
	Starter  Variant = "starter"
	Wrong    Variant = "wrong" // a plausible answer that the grader must catch
	Solution Variant = "solution"
)

// Source returns a variant of an exercise. A starter opens with its task and
// has a TODO at the place to edit, both in the reader's language, lang.
func (l Language) Source(e grade.Exercise, variant Variant, lang string) string {
	mark := map[Language]string{Go: "//", Python: "#"}[l]
	var out strings.Builder
	comment := func(indent, text string) {
		for _, line := range term.Wrap(text, 76-len(indent)) {
			out.WriteString(strings.TrimRight(indent+mark+" "+line, " ") + "\n")
		}
	}
	if variant == Starter {
		comment("", Task(e, lang)+"\n\n"+docs.Text(lang, "exercise.footer", "name", e.Name()))
		out.WriteString("\n")
	}

	file, _ := fs.ReadFile(docs.Exercises, "exercises/"+l.File(e)) // The tests read each.
	var block Variant
	for line := range strings.Lines(string(file)) {
		text := strings.TrimLeft(line, " \t")
		indent := line[:len(line)-len(text)]
		name, opens := strings.CutPrefix(strings.TrimSpace(text), mark+" >>> ")
		switch {
		case opens:
			if block = Variant(name); block == Starter && variant == Starter {
				comment(indent, "TODO: "+docs.Text(lang, "exercises."+e.ID+".todo"))
			}
		case strings.HasPrefix(text, mark+" <<<"):
			block = ""
		case block == "" || block == variant && variant == Solution:
			out.WriteString(line)
		case block == variant:
			out.WriteString(indent + strings.TrimPrefix(strings.TrimPrefix(text, mark), " "))
		}
	}
	if tidy, err := format.Source([]byte(out.String())); l == Go && err == nil {
		return string(tidy) // without the blank lines that stood around a block
	}
	return out.String()
}

// Task returns what the exercise asks for, and the contract that a program in
// any language has to keep.
func Task(e grade.Exercise, lang string) string {
	text := func(key string) string { return docs.Text(lang, "exercises."+e.ID+"."+key) }
	return e.Name() + ": " + text("title") + "\n\n" + text("task") + "\n\n" + docs.Text(lang, "exercise.contract", "contract", text("contract"))
}
