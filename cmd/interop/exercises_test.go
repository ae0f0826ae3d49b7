//go:build interop

package interop

import (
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

// TestExercises grades the course itself, in a folder that "exercise init" wrote.
func TestExercises(t *testing.T) {
	accidents := map[check.Slip]bool{check.Exited: true, check.Crashed: true, check.Silent: true, check.Endless: true, check.Trouble: true}
	for language, flag := range map[workspace.Language]string{workspace.Go: "--python=false", workspace.Python: "--python"} {
		dir := t.TempDir()
		run(t, protocols(t), "exercise", "init", flag, dir)
		for _, e := range grade.All() {
			if !language.Has(e) {
				continue
			}
			t.Run(string(language)+"-"+e.ID, func(t *testing.T) {
				for i, variant := range []workspace.Variant{workspace.Starter, workspace.Wrong, workspace.Solution} {
					if variant != workspace.Starter { // That one is graded as init left it.
						if err := os.WriteFile(filepath.Join(dir, language.File(e)), []byte(language.Source(e, variant, "en")), 0o644); err != nil {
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
						t.Fatalf("%s: %v\n%s%s", variant, exit, out, &stderr)
					}
					last, solved := report.Checks[len(report.Checks)-1], variant == workspace.Solution
					if report.Passed != solved || (exit == nil) != solved || !solved && (last.ID != e.ID+"."+failures[e.ID][i] || accidents[last.Slip]) {
						t.Errorf("%s: %v\n%s", variant, exit, out)
					}
				}
			})
		}
	}
}
