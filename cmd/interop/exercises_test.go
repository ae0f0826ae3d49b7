//go:build interop

package interop

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/check/probe"
)

// An answer is a program for an exercise, and the verdict that it must get.
//
// The answers are in testdata/exercises/ID.txtar. Each is a list of changes to
// the solution, with blank lines between them. A change replaces the first
// place that has the text after "- " with the text after "+ ":
//
//	-- python fail divide.quotient slip.valid-refused: refuses negative divisors --
//	- b == 0
//	+ b <= 0
//	-- python pass: catches ZeroDivisionError --
//
// After "fail" come the check that must fail and, if the grader names one, the cause.
// For the project, lines that start with "> " replace the solution's calls.txt.
type answer struct {
	title  string
	source string
	calls  string
	check  string // empty if it must pass
	cause  check.Cause
}

// TestExercises grades the course itself: each starter, each solution, and
// several wrong and unusual answers. "-run Exercises/python-divide" picks one.
func TestExercises(t *testing.T) {
	for _, language := range []workspace.Language{workspace.Go, workspace.Python} {
		folder := newFolder(t, language)
		for _, e := range grade.All() {
			t.Run(string(language)+"-"+e.ID, func(t *testing.T) {
				t.Parallel()
				answers := readAnswers(t, language, e)
				prepare := preparePython
				if language == workspace.Go {
					prepare = prepareGo
				}
				for i, program := range prepare(t, folder, e, answers) {
					expectVerdict(t, e, answers[i], program)
				}
			})
		}
	}
}

func newFolder(t *testing.T, language workspace.Language) *workspace.Folder {
	t.Helper()
	folder, err := workspace.Init(t.TempDir(), language)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := folder.AddMissing("en"); err != nil {
		t.Fatal(err)
	}
	return folder
}

// failsByWaiting lists the checks that a wrong answer may fail only when a part of the timeout has passed.
var failsByWaiting = []string{"assistant.apart", "stream.progress", "stream.cancel", "team.parallel", "hub.stranger", "capstone.private"}

var solutionCalls = docs.Text("zh", "exercise.calls.example")

func expectVerdict(t *testing.T, e grade.Exercise, a answer, program probe.Program) {
	t.Helper()
	timeout := 3 * time.Minute // enough for a very busy machine
	if slices.Contains(failsByWaiting, a.check) {
		timeout = 45 * time.Second
	}
	var err error
	e.Calls, err = grade.ParseCalls([]byte(cmp.Or(a.calls, solutionCalls)))
	if err != nil {
		t.Fatalf("%s: %v", a.title, err)
	}
	results := e.Grade(t.Context(), probe.Probe{Timeout: timeout}, program)
	last := results[len(results)-1]
	asExpected := last.Verdict == check.Pass
	if a.check != "" {
		asExpected = last.Verdict == check.Fail && last.ID == a.check && last.Cause == a.cause
	}
	if !asExpected {
		t.Errorf("%s:\n%+v", a.title, last)
	}
}

// readAnswers returns the solution and the answers of the exercise's file.
func readAnswers(t *testing.T, language workspace.Language, e grade.Exercise) []answer {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "exercises", e.ID+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	answers := []answer{{title: "the solution", source: language.Solution(e)}}
	counts := map[string]int{}
	for _, file := range archive.Files {
		expected, description, _ := strings.Cut(file.Name, ": ")
		words := strings.Fields(expected)
		if words[0] != string(language) {
			continue
		}
		a := answer{title: file.Name}
		if len(words) > 2 {
			a.check = words[2]
		}
		if len(words) > 3 {
			a.cause = check.Cause(words[3])
		}
		if description == "the starter" {
			a.source = language.Starter(e, "zh")
			counts["starter"]++
		} else {
			changes, calls, _ := strings.Cut("\n"+string(file.Data), "\n> ")
			a.source = applyChanges(t, language, language.Solution(e), changes)
			a.calls = strings.ReplaceAll(calls, "\n> ", "\n")
			counts[words[1]]++
		}
		answers = append(answers, a)
	}
	if counts["starter"] != 1 || counts["fail"] < 3 || counts["pass"] < 2 {
		t.Errorf("want the starter, three wrong answers and two right ones; got %v", counts)
	}
	return answers
}

func applyChanges(t *testing.T, language workspace.Language, source, changes string) string {
	t.Helper()
	if changes == "" {
		return source
	}
	for change := range strings.SplitSeq(strings.TrimSpace(changes), "\n\n") {
		sides := map[byte][]string{}
		for line := range strings.SplitSeq(change, "\n") {
			sides[line[0]] = append(sides[line[0]], line[2:])
		}
		old := strings.Join(sides['-'], "\n")
		if !strings.Contains(source, old) {
			t.Fatalf("the solution has no %q", old)
		}
		source = strings.Replace(source, old, strings.Join(sides['+'], "\n"), 1)
	}
	if language == workspace.Go {
		return fixImports(source)
	}
	return source
}

var (
	importBlock = regexp.MustCompile(`(?s)import \((.*?)\)`)
	goComment   = regexp.MustCompile(`(?m)(^|\s)// .*`)
)

// fixImports does what an editor would: it adds the standard packages that a
// change uses, and removes the packages that are no longer used.
func fixImports(source string) string {
	block := importBlock.FindStringSubmatch(source)
	packages := strings.Fields(strings.ReplaceAll(block[1], `"`, "") + " errors fmt iter maps math net/url slices strings time")
	slices.Sort(packages)
	code := goComment.ReplaceAllString(source, "")
	var used []string
	for _, name := range slices.Compact(packages) {
		if regexp.MustCompile(`[^.\w]` + path.Base(strings.TrimSuffix(name, "-go/v4")) + `\.[A-Z]`).MatchString(code) {
			used = append(used, strconv.Quote(name))
		}
	}
	return strings.Replace(source, block[0], "import (\n"+strings.Join(used, "\n")+"\n)", 1)
}

func writeInFolder(t *testing.T, folder *workspace.Folder, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(folder.Path(name)), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(folder.Path(name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// preparePython saves each answer beside the exercise's own file.
func preparePython(t *testing.T, folder *workspace.Folder, e grade.Exercise, answers []answer) []probe.Program {
	var programs []probe.Program
	for i, a := range answers {
		name := fmt.Sprintf("%s/answer%d.py", e.Name(), i)
		writeInFolder(t, folder, name, a.source)
		programs = append(programs, workspace.Command(folder.Dir, "python3", name))
	}
	return programs
}

// prepareGo links all the answers into one program, because linking is most of
// the cost of a build. Each answer is a package, and an argument picks the one to run.
func prepareGo(t *testing.T, folder *workspace.Folder, e grade.Exercise, answers []answer) []probe.Program {
	dir := "answers/" + e.ID
	executable := folder.Path(dir + "/all.exe")
	var imports, cases string
	var programs []probe.Program
	for i, a := range answers {
		name := fmt.Sprint("answer", i)
		source := strings.Replace(a.source, "\npackage main\n", "\npackage "+name+"\n", 1)
		writeInFolder(t, folder, dir+"/"+name+"/answer.go", source+"\nfunc Main() { main() }\n")
		imports += fmt.Sprintf("import \"example.com/protocols/docs/exercises/%s/%s\"\n", dir, name)
		cases += fmt.Sprintf("case %q: %s.Main()\n", name, name)
		programs = append(programs, workspace.Command(folder.Dir, executable, name))
	}
	writeInFolder(t, folder, dir+"/main.go", "package main\nimport \"os\"\n"+imports+"func main() { switch os.Args[1] {\n"+cases+"} }\n")
	run(t, "GOWORK=off", "go", "-C", folder.Dir, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", executable, "./"+dir)
	t.Cleanup(func() { os.Remove(executable) })
	return programs
}
