//go:build interop

package interop

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"

	"example.com/protocols/cmd/internal/shelltest"
	"example.com/protocols/docs"
)

// A passage is what a reader sees at once: a message, or the text under one heading.
type passage struct {
	where        string
	commands     []string
	windowsForms []string
}

// exerciseFolders are names that a reader may give to "protocols exercise init".
var exerciseFolders = []string{"my-exercises", "我的 练习", "Li's,2026", "$5 “course”"}

// corePassages finds the commands in the pages of the core, in the comments of the
// examples and exercises, and in all that the protocols command may say.
func corePassages(t *testing.T) []*passage {
	passages := append(pagePassages(t, "README.md"), pagePassages(t, "docs/zh/README.md")...)
	for _, lang := range docs.Languages {
		for _, name := range shelltest.CoursePages {
			passages = append(passages, pagePassages(t, "docs/"+lang+"/"+name)...)
		}
		passages = append(passages, messagePassages(t, lang)...)
		passages = append(passages, commentPassages(t, lang)...)
	}
	return append(passages, outputPassages(t)...)
}

const commandStart = `(?:[A-Z_]+=\S+ )*(?:protocols|python3?|pip|go (?:run|build|test|install|env)|make install|curl|export|source)\b`

var (
	startsAsCommand = regexp.MustCompile(`^` + commandStart + `(?: |$)`)
	codeSpan        = regexp.MustCompile("`([^`]+)`")
	description     = regexp.MustCompile(` {2,}.*`) // what a list of commands says about each
)

func pagePassages(t *testing.T, name string) []*passage {
	source := []byte(readFromRoot(t, name))
	var passages []*passage
	var p *passage
	for _, node := range shelltest.Core(source) {
		content := shelltest.Text(node, source)
		if node.Kind() == ast.KindHeading {
			p = &passage{where: name + ", " + content}
			passages = append(passages, p)
		}
		if code, ok := node.(*ast.FencedCodeBlock); ok {
			p.addBlock(string(code.Language(source)), content)
			continue
		}
		for _, span := range codeSpan.FindAllStringSubmatch(content, -1) {
			if strings.HasPrefix(span[1], "$env:") {
				p.windowsForms = append(p.windowsForms, span[1])
			} else if startsAsCommand.MatchString(span[1]) && strings.Contains(span[1], " ") {
				p.commands = append(p.commands, span[1])
			}
		}
	}
	return passages
}

func (p *passage) addBlock(language, content string) {
	switch {
	case language == "powershell":
		p.windowsForms = append(p.windowsForms, content)
	case language == "sh":
		p.commands = append(p.commands, content)
	case language == "text" && startsAsCommand.MatchString(content):
		p.commands = append(p.commands, description.ReplaceAllString(content, ""))
	}
}

var placeholder = regexp.MustCompile(`\{[a-z_]+\}`)

func messagePassages(t *testing.T, lang string) []*passage {
	files, err := fs.Glob(docs.FS, lang+"/messages/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no messages: %v", err)
	}
	var passages []*passage
	for _, file := range files {
		for id, message := range docs.Messages(lang, strings.TrimSuffix(path.Base(file), ".yaml")) {
			if !strings.HasPrefix(id, "exercise.notebook.") { // It is not in the core, and has its own note on Windows.
				passages = append(passages, prosePassage(lang+" message "+id, placeholder.ReplaceAllString(message, "VALUE")))
			}
		}
	}
	return passages
}

func commentPassages(t *testing.T, lang string) []*passage {
	var passages []*passage
	for _, pattern := range []string{"examples/*.py", "examples/*/*.go", "exercises/11.*/*/*.*"} {
		files, err := filepath.Glob("../../docs/" + pattern)
		if err != nil || len(files) == 0 {
			t.Fatalf("found no %s: %v", pattern, err)
		}
		for _, file := range files {
			name := strings.TrimPrefix(file, "../../")
			for _, comment := range docs.Comments(name, docs.TranslateComments(lang, name, readFromRoot(t, name))) {
				passages = append(passages, prosePassage(lang+" comment in "+name, comment))
			}
		}
	}
	return passages
}

// outputPassages has the commands that are put together in code. It leaves out those
// of "exercise init --python", which prints other ones on Windows.
func outputPassages(t *testing.T) []*passage {
	runs := [][]string{{}, {"run", "11.1"}, {"example"}}
	for _, folder := range exerciseFolders {
		runs = append(runs, []string{"exercise", "init", folder})
	}
	var passages []*passage
	for _, args := range runs {
		cmd := command(t, append([]string{installed(t, "PROTOCOLS")}, args...)...)
		cmd.Dir = t.TempDir()
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, output)
		}
		passages = append(passages, prosePassage("the output of protocols "+strings.Join(args, " "), string(output)))
	}
	return passages
}

// The ways in which a message gives a command.
var (
	afterPowerShell = regexp.MustCompile(`PowerShell: +(.*)`)
	commandInProse  = []*regexp.Regexp{
		// On a line of its own.
		regexp.MustCompile(`^\s*(?:sh: +)?(` + commandStart + ` .*)`),
		regexp.MustCompile(`^\s+(cd .*)`),
		// In quotation marks.
		regexp.MustCompile(`["“](` + commandStart + `[^"”]*)["”]`),
		// After a colon or a bracket, up to the end of the sentence.
		regexp.MustCompile(`(?:: +|：|\(|（)(` + commandStart + ` .*?)(?:\. [A-Z]|[,;] | \(|[)（），。；]|$)`),
	}
)

func prosePassage(where, prose string) *passage {
	p := &passage{where: where}
	for line := range strings.SplitSeq(prose, "\n") {
		if match := afterPowerShell.FindStringSubmatch(line); match != nil {
			p.windowsForms = append(p.windowsForms, match[1])
			continue
		}
		for _, pattern := range commandInProse {
			for _, match := range pattern.FindAllStringSubmatch(line, -1) {
				p.commands = append(p.commands, description.ReplaceAllString(match[1], ""))
			}
		}
	}
	return p
}

func readFromRoot(t *testing.T, name string) string {
	content, err := os.ReadFile("../../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
