package workspace

import (
	"archive/zip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

func TestEachStarterHasItsTODOsAndEachSolutionNone(t *testing.T) {
	for _, e := range grade.All() {
		for _, l := range []Language{Go, Python} {
			solution := l.Solution(e)
			if strings.Contains(solution, "TODO") || strings.Contains(solution, ">>>") {
				t.Errorf("the solution of %s:\n%s", l.File(e), solution)
			}
			for _, lang := range docs.Languages {
				starter := l.Starter(e, lang)
				hasTODO := strings.Contains(starter, " TODO: ")
				if !hasTODO || strings.Contains(starter, ">>>") || strings.Contains(starter, "exercises."+e.ID) {
					t.Errorf("the starter of %s in %s:\n%s", l.File(e), lang, starter)
				}
			}
		}
	}
}

func TestWordingMatchesTheGraders(t *testing.T) {
	var want []string
	checks := []string{grade.Start, "build", "file", "calls_file", "calls_lines"}
	for _, e := range grade.All() {
		checks = append(checks, e.Checks()...)
		for _, key := range []string{"title", "task", "contract", "hint", "go", "python", "lesson"} {
			want = append(want, e.ID+"."+key)
		}
		for _, b := range slices.Concat(Go.blocks(e), Python.blocks(e)) {
			if b.todo != "" {
				want = append(want, e.ID+"."+b.todo)
			}
		}
	}
	for _, id := range checks {
		want = append(want, id+".title", id+".why")
	}
	declarations, err := fs.ReadFile(source.FS, "layers/check/grade/cause.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, cause := range regexp.MustCompile(`slip\.[\w-]+`).FindAll(declarations, -1) {
		want = append(want, string(cause))
	}
	slices.Sort(want)
	want = slices.Compact(want)
	for _, lang := range docs.Languages {
		spare := maps.Clone(docs.Messages(lang, "exercises"))
		for _, id := range want {
			if spare["exercises."+id] == "" {
				t.Errorf("%s lacks %s", lang, id)
			}
			delete(spare, "exercises."+id)
		}
		for id := range spare { // We may give one of the checker's causes a message of our own.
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
	pins := strings.Fields(requirements())
	if len(pins) == 0 || slices.ContainsFunc(pins, func(pin string) bool { return !slices.Contains(strings.Fields(string(installed)), pin) }) {
		t.Errorf("the exercises pin %q, and CI installs:\n%s", pins, installed)
	}
}

func TestUpdatesFromManyCommandsAreAllKept(t *testing.T) {
	f, err := Init(t.TempDir(), Python)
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

// testdata/released.zip holds a Go and a Python folder as the first release wrote
// them. Its solutions were saved in them, two were checked, and one hint was shown.
func TestFoldersOfTheFirstReleaseKeepTheirFilesAndProgress(t *testing.T) {
	archive, dir := unzip(t, "testdata/released.zip")
	for language, missing := range map[Language]int{Go: 3, Python: 16} {
		f, err := Init(filepath.Join(dir, string(language)), "")
		if err != nil {
			t.Fatal(err)
		}
		want := Progress{Version: 1, Language: language, Passed: []string{"11.3/did", "11.4/choose"}, Hints: map[string]int{"11.1/divide": 1}}
		if !reflect.DeepEqual(f.Progress, want) || f.CountMissing() != missing {
			t.Errorf("%s: got %+v, with %d exercises missing", language, f.Progress, f.CountMissing())
		}
		if _, err := f.AddMissing("en"); err != nil || f.CountMissing() != 0 {
			t.Errorf("%s: %d exercises are still missing: %v", language, f.CountMissing(), err)
		}
	}
	expectUnchanged(t, archive, dir)
	before := glob(archive, "go/anp/*/*")
	after := glob(os.DirFS(dir), "go/anp/*/*")
	if !slices.Equal(before, after) {
		t.Errorf("the old copy of anp got files of the new one: %q", after)
	}
}

// testdata/before-calls.zip holds the progress file and the project of a folder
// that commit 3057c26 made. The project passed there, with no list of calls.
func TestInitAddsTheListOfCallsToAnOlderProject(t *testing.T) {
	archive, dir := unzip(t, "testdata/before-calls.zip")
	f, err := Init(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := f.AddMissing(f.Lang); err != nil {
		t.Fatal(err)
	}
	expectUnchanged(t, archive, dir)
	if !slices.Equal(f.Passed, []string{"11.1/project"}) {
		t.Errorf("got %+v", f.Progress)
	}
	added, err := os.ReadFile(f.Path("11.1/project/calls.txt"))
	if err != nil || !strings.Contains(string(added), "# works: add_item name=苹果") {
		t.Errorf("got %s, %v", added, err)
	}
}

// unzip unpacks an archive into a new folder.
func unzip(t *testing.T, path string) (archive *zip.ReadCloser, dir string) {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { archive.Close() })
	dir = t.TempDir()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
	return archive, dir
}

func expectUnchanged(t *testing.T, archive *zip.ReadCloser, dir string) {
	t.Helper()
	for _, entry := range archive.File {
		now, err := os.ReadFile(filepath.Join(dir, entry.Name))
		if err != nil || string(now) != embedded(archive, entry.Name) {
			t.Errorf("%s has changed: %v", entry.Name, err)
		}
	}
}
