package workspace

import (
	"errors"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

func TestEachExerciseHasThreeVariantsAndOneTODO(t *testing.T) {
	for _, e := range grade.All() {
		for _, l := range []Language{Go, Python} {
			if _, err := fs.Stat(docs.Exercises, "exercises/"+l.File(e)); (err == nil) != l.Has(e) {
				t.Errorf("%s: stat says %v, and Has says %v", l.File(e), err, l.Has(e))
			} else if !l.Has(e) {
				continue
			}
			for _, lang := range docs.Languages {
				sources := map[string]bool{}
				for variant, todos := range map[Variant]int{Starter: 1, Wrong: 0, Solution: 0} {
					source := l.Source(e, variant, lang)
					sources[source] = true
					if strings.Count(source, " TODO: ") != todos || strings.Contains(source, ">>>") || strings.Contains(source, "exercises."+e.ID) {
						t.Errorf("%s, %s, %s:\n%s", l.File(e), variant, lang, source)
					}
					if _, err := format.Source([]byte(source)); l == Go && err != nil {
						t.Errorf("%s, %s, %s does not parse (%v):\n%s", l.File(e), variant, lang, err, source)
					}
				}
				if len(sources) != 3 {
					t.Errorf("%s has %d variants", l.File(e), len(sources))
				}
			}
		}
	}
}

func TestWordingMatchesTheGraders(t *testing.T) {
	var want []string
	checks := []string{grade.Start, "build", "file"}
	for _, e := range grade.All() {
		checks = append(checks, e.Checks()...)
		for _, key := range []string{"title", "task", "contract", "todo", "hint", "go", "python", "lesson"} {
			if key != "python" || Python.Has(e) {
				want = append(want, e.ID+"."+key)
			}
		}
	}
	for _, id := range checks {
		want = append(want, id+".title", id+".why")
	}
	for _, slip := range grade.Slips {
		want = append(want, string(slip))
	}
	for _, lang := range docs.Languages {
		spare := maps.Clone(docs.Messages(lang, "exercises"))
		for _, id := range want {
			if spare["exercises."+id] == "" {
				t.Errorf("%s lacks %s", lang, id)
			}
			delete(spare, "exercises."+id)
		}
		for id := range spare { // One of the checker's slips may be worded anew.
			if docs.Messages(lang, "check")[strings.Replace(id, "exercises.slip.", "check.slip.", 1)] == "" {
				t.Errorf("%s has %s, which nothing uses", lang, id)
			}
		}
	}
}

func TestPythonPinsAreThoseThatCIInstalls(t *testing.T) {
	installed, err := os.ReadFile("../../interop/requirements.txt")
	if err != nil {
		t.Fatal(err)
	}
	pins := strings.Fields(Python.support()["requirements.txt"])
	if len(pins) == 0 || slices.ContainsFunc(pins, func(pin string) bool { return !slices.Contains(strings.Fields(string(installed)), pin) }) {
		t.Errorf("the exercises pin %q, and CI installs:\n%s", pins, installed)
	}
}

func TestUpdatesFromTwoCommandsAreBothKept(t *testing.T) {
	watching, _, err := Init(t.TempDir(), Python, "en")
	if err != nil {
		t.Fatal(err)
	}
	first, second := grade.All()[0], grade.All()[1]
	hinting, err := Find(filepath.Dir(watching.File(first)))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(hinting.RecordHints(second, 1), watching.Record(first, true)); err != nil {
		t.Fatal(err)
	}
	f, err := Find(watching.Dir)
	if next, _ := f.Next(); err != nil || f.Hints[second.Name()] != 1 || next.ID != second.ID {
		t.Errorf("got %+v, %v", f.Progress, err)
	}
}
