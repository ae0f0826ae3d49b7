//go:build interop

package interop

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
)

// failures gives the check at which each starter fails, and then each wrong answer.
var failures = map[string][2]string{
	"weather":  {"listed", "described"},
	"divide":   {"error", "reason"},
	"logs":     {"stdout", "stderr"},
	"context":  {"resource", "prompt"},
	"http":     {"call", "origin"},
	"client":   {"later", "first"},
	"reply":    {"string", "big"},
	"card":     {"fields", "url"},
	"task":     {"completed", "artifact"},
	"stream":   {"progress", "cancel"},
	"input":    {"asks", "apart"},
	"team":     {"skill", "parallel"},
	"did":      {"path", "port"},
	"sign":     {"post", "post"},
	"replay":   {"again", "others"},
	"crawl":    {"pages", "loop"},
	"hub":      {"answers", "stranger"},
	"choose":   {"tools", "strangers"},
	"wrap":     {"answer", "failure"},
	"capstone": {"found", "unsigned"},
}

// edits turn a Go solution into another right answer, or into one that fails with this slip or check.
var edits = []struct{ id, old, new, fails string }{
	{"weather", "+ in.City", `+ "X" + in.City[1:]`, ""},
	{"divide", "in.A / in.B", "int(in.A) / int(in.B)", "divide.quotient"},
	{"reply", "for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {", "if lines := bufio.NewScanner(os.Stdin); lines.Scan() {", "slip.lines"},
	{"did", "fmt.Println(", "fmt.Print(", "slip.lines"},
	{"stream", "Working, page", `Working, "got "+page`, ""},
	{"stream", "\temit(a2a.NewSubmittedTask(req, req.Message))", `emit(a2a.NewSubmittedTask(req, req.Message))
		send, held := emit, []a2a.Event{}
		emit = func(e a2a.Event) { held = append(held, e) }
		defer func() { for _, e := range held { send(e) } }()`, "slip.late"},
	{"team", "for _, offered :=", "ask(ctx, card, question)\nfor _, offered :=", "team.skill"},
	{"hub", `return "", errors.New("only my friend may ask")`, `log.Fatal(errors.New("a stranger"))`, "slip.left"},
	{"capstone", "URL: id.Origin() + cardPath", "URL: cardPath", ""},
	{"capstone", "URL: id.Origin() + cardPath", `URL: id.Origin() + "/a2a"`, "slip.no-card"},
	{"capstone", `site.Handle("/", network)`, `site.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Signature") == "" { network.ServeHTTP(w, r) } else { kit.Endpoint(translate).ServeHTTP(w, r) }
	})`, "capstone.forged"},
}

// TestExercises grades the course itself, in a folder that "exercise init" wrote.
func TestExercises(t *testing.T) {
	accidents := map[check.Cause]bool{check.Exited: true, check.Crashed: true, check.Silent: true, check.Endless: true, check.Trouble: true}
	for language, flag := range map[workspace.Language]string{workspace.Go: "--python=false", workspace.Python: "--python"} {
		dir := t.TempDir()
		run(t, protocols(t), "exercise", "init", flag, dir)
		for _, e := range grade.All() {
			if !language.Has(e) {
				continue
			}
			t.Run(string(language)+"-"+e.ID, func(t *testing.T) {
				for i, variant := range []workspace.Variant{workspace.Starter, workspace.Wrong} {
					source := "" // The starter is graded as init left it.
					if variant != workspace.Starter {
						source = language.Source(e, variant, "en")
					}
					if last := gradeSource(t, dir, language, e, source); last.Verdict != check.Fail || last.ID != e.ID+"."+failures[e.ID][i] || accidents[last.Cause] {
						t.Errorf("%s: %+v", variant, last)
					}
				}
				solution := language.Source(e, workspace.Solution, "en")
				if last := gradeSource(t, dir, language, e, solution); last.Verdict != check.Pass {
					t.Errorf("solution: %+v", last)
				}
				for _, c := range edits {
					if language != workspace.Go || c.id != e.ID {
						continue
					}
					source := strings.Replace(solution, c.old, c.new, 1)
					last := gradeSource(t, dir, language, e, source)
					if source == solution || (last.Verdict == check.Pass) != (c.fails == "") || c.fails != "" && cmp.Or(string(last.Cause), last.ID) != c.fails {
						t.Errorf("with %s: %+v", c.new, last)
					}
				}
			})
		}
	}
}

// gradeSource saves the source, if there is one, and returns the last result of grading it.
func gradeSource(t *testing.T, dir string, language workspace.Language, e grade.Exercise, source string) check.Result {
	t.Helper()
	if source != "" {
		if err := os.WriteFile(filepath.Join(dir, language.File(e)), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var stderr strings.Builder
	cmd := command(t, protocols(t), "exercise", "check", e.Name(), "--json", "--timeout", "20s")
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, exit := cmd.Output()
	var report struct {
		Passed bool
		Checks []check.Result
	}
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatalf("%v\n%s%s", exit, out, &stderr)
	}
	last := report.Checks[len(report.Checks)-1]
	if passed := last.Verdict == check.Pass; report.Passed != passed || (exit == nil) != passed {
		t.Errorf("%v\n%s", exit, out)
	}
	return last
}
