package workspace

import (
	"errors"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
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
	for _, slip := range grade.Causes {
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

func TestUpdatesFromManyCommandsAreAllKept(t *testing.T) {
	f, _, err := Init(t.TempDir(), Python, "en")
	if err != nil {
		t.Fatal(err)
	}
	var commands sync.WaitGroup
	for _, e := range grade.All() {
		commands.Go(func() {
			own, err := Find(f.Dir)
			if err == nil {
				err = errors.Join(own.RecordHints(e, 1), own.Record(e, true))
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	commands.Wait()
	if err := f.load(); err != nil || len(f.Passed) != len(grade.All()) || len(f.Hints) != len(grade.All()) {
		t.Errorf("got %+v, %v", f.Progress, err)
	}
}
