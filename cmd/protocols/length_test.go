package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark/ast"

	"example.com/protocols/cmd/internal/shelltest"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

// The method of docs/en/manual/teaching.md.
const (
	perChineseCharacter = time.Minute / 300
	perWord             = time.Minute / 200
	perLineOfCode       = 4 * time.Second
	perCommand          = time.Minute
)

// firstModelCall matches the command in which a model first calls the reader's own tool.
var firstModelCall = regexp.MustCompile(`python host\.py|go run \./chat`)

// TestTheCoreIsAsLongAsWeSay counts the core for each kind of reader. With -v it
// prints the time of each heading.
func TestTheCoreIsAsLongAsWeSay(t *testing.T) {
	for _, lang := range docs.Languages {
		for _, language := range []string{shelltest.Python, shelltest.Go} {
			t.Run(lang+"-"+language, func(t *testing.T) {
				reader := &coreReader{t: t, language: language}
				for _, name := range shelltest.CoursePages {
					reader.readPage(readRepo(t, "docs/"+lang+"/"+name))
				}
				exercises := coreExerciseTime(t, lang)
				total := reader.time + exercises
				if reader.toFirstModelCall == 0 || reader.toFirstModelCall > 45*time.Minute || total > 3*time.Hour {
					t.Errorf("a model calls the reader's tool after %v, and the core takes %v", reader.toFirstModelCall, total)
				}

				names := map[string]string{"en": "English", "zh": "中文"}
				row := fmt.Sprintf("| %s | %s | %.0f | %.0f | %.0f | %.0f |", names[lang], language,
					reader.toFirstModelCall.Minutes(), reader.time.Minutes(), exercises.Minutes(), total.Minutes())
				for _, page := range []string{"docs/en/manual/teaching.md", "docs/zh/manual/teaching.md"} {
					if !strings.Contains(readRepo(t, page), row) {
						t.Errorf("%s should have the row: %s", page, row)
					}
				}
			})
		}
	}
}

// coreExerciseTime adds up the minutes that the manual gives the core exercises.
func coreExerciseTime(t *testing.T, lang string) time.Duration {
	manual := readRepo(t, "docs/"+lang+"/manual/exercises.md")
	var total time.Duration
	for _, e := range grade.All() {
		row := regexp.MustCompile("(?m)^\\| ★ `" + e.Name() + "` .* (\\d+) \\|$").FindStringSubmatch(manual)
		if (row != nil) != e.Core {
			t.Fatalf("the manual and the grader disagree on whether %s is in the core", e.Name())
		}
		if e.Core {
			minutes, _ := strconv.Atoi(row[1]) // The pattern matches only digits.
			total += time.Duration(minutes) * time.Minute
		}
	}
	return total
}

// A coreReader goes through the core in one programming language, and keeps the time.
type coreReader struct {
	t                *testing.T
	language         string
	time             time.Duration
	toFirstModelCall time.Duration
}

// readPage reads the part of a page that is in the core.
func (r *coreReader) readPage(markdown string) {
	source := []byte(markdown)
	label := "" // the last paragraph, which may say "Python:" or "Go:"
	for _, node := range shelltest.Core(source) {
		content := shelltest.Text(node, source)
		if node.Kind() == ast.KindHeading {
			r.t.Logf("%5.1f  %s", r.time.Minutes(), content)
		}
		code, isCode := node.(*ast.FencedCodeBlock)
		switch {
		case isCode:
			r.readCode(label, string(code.Language(source)), content)
			label = ""
		case node.Kind() != ast.KindHTMLBlock:
			r.time += proseTime(content)
			label = strings.TrimRight(content, ":：")
		}
	}
}

var (
	notRead          = regexp.MustCompile(`!\[.*?\]\(.*?\)|\]\(.*?\)`) // a picture, or a link's address
	chineseCharacter = regexp.MustCompile(`\p{Han}`)
	word             = regexp.MustCompile(`[A-Za-z0-9][!-~]*`)
	commandLine      = regexp.MustCompile(`^(protocols|python3?|go|cd|source|curl) `)
)

func proseTime(prose string) time.Duration {
	prose = notRead.ReplaceAllString(prose, "")
	characters := len(chineseCharacter.FindAllString(prose, -1))
	words := len(word.FindAllString(prose, -1))
	return time.Duration(characters)*perChineseCharacter + time.Duration(words)*perWord
}

// readCode reads a block of code, traffic or commands, unless it is for the other language.
// A block for PowerShell is typed in place of another, so it adds no time.
func (r *coreReader) readCode(label, kind, content string) {
	other := shelltest.Go
	if r.language == shelltest.Go {
		other = shelltest.Python
	}
	if label == other || kind == strings.ToLower(other) || kind == "powershell" {
		return
	}
	for line := range strings.Lines(content) {
		switch {
		case strings.TrimSpace(line) == "":
		case commandLine.MatchString(line):
			r.time += perCommand
		default:
			r.time += perLineOfCode
		}
		if r.toFirstModelCall == 0 && commandLine.MatchString(line) && firstModelCall.MatchString(line) {
			r.toFirstModelCall = r.time
		}
	}
}
