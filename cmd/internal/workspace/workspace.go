// Package workspace is the folder in which a learner does the exercises.
//
// [Init] writes one from files that are embedded in the command, and [Find]
// opens it again. No function here overwrites a learner's file. Read this file
// first; source.go makes starters out of solutions, progress.go keeps the
// score and program.go gets an exercise ready to run.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/protocols/anp"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

// A Folder is a learner's exercises.
type Folder struct {
	Dir string
	Progress
}

// Errors that the command answers with a next step.
var (
	ErrNoFolder = errors.New("this is not an exercise folder")
	ErrTaken    = errors.New("the folder holds something else")
)

// Find opens the folder that dir is, or is in.
func Find(dir string) (*Folder, error) {
	for {
		f := &Folder{Dir: dir}
		if err := f.load(); !errors.Is(err, fs.ErrNotExist) {
			return f, err
		}
		if dir = filepath.Dir(dir); dir == f.Dir {
			return nil, ErrNoFolder
		}
	}
}

// Init writes the exercises into dir, with their tasks in the reader's language,
// lang. In an exercise folder it adds only what is missing, and an empty
// language means the folder's own. It says how many files it wrote.
func Init(dir string, language Language, lang string) (f *Folder, written int, err error) {
	f = &Folder{Dir: dir}
	if err = f.load(); errors.Is(err, fs.ErrNotExist) {
		err = f.start(language)
	} else if err == nil && language != "" && language != f.Language {
		err = fmt.Errorf("%w: the exercises in %s", ErrTaken, f.Language)
	}
	if err != nil {
		return nil, 0, err
	}
	files := f.Language.support()
	for _, e := range f.Exercises() {
		files[f.Language.File(e)] = f.Language.Source(e, Starter, lang)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := create(f.Path(name), files[name]); err == nil {
			written++
		} else if !errors.Is(err, fs.ErrExist) {
			return nil, written, err
		}
	}
	return f, written, nil
}

// start claims a folder that is empty, or that has lost only its progress file.
func (f *Folder) start(language Language) error {
	entries, err := os.ReadDir(f.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	taken := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") })
	for _, l := range []Language{Python, Go} {
		if _, err := os.Stat(f.Path(l.File(grade.All()[0]))); err == nil && (language == "" || language == l) {
			language, taken = l, false
		}
	}
	if taken {
		return ErrTaken
	} else if language == "" {
		language = Go
	}
	if err := os.MkdirAll(f.Dir, 0o755); err != nil {
		return err
	}
	f.Progress = Progress{Version: version, Language: language}
	return f.update(func() {})
}

// support returns the files that the exercises need around them, by path.
func (l Language) support() map[string]string {
	read := func(fsys fs.FS, name string) string {
		data, _ := fs.ReadFile(fsys, name) // The tests build a folder from these.
		return string(data)
	}
	if l == Python {
		return map[string]string{"requirements.txt": read(docs.Exercises, "exercises/requirements.txt")}
	}
	// The module keeps the path that its files have in the course, so their imports stay as they are.
	goMod := strings.NewReplacer("module example.com/protocols/docs", "module example.com/protocols/docs/exercises",
		"=> ../anp", "=> ./anp").Replace(read(docs.Exercises, "go.mod"))
	_, goVersion, _ := strings.Cut(goMod, "\ngo ")
	files := map[string]string{
		"go.mod": goMod,
		"go.sum": read(docs.Exercises, "go.sum"),
		// Without its own go.work, a folder inside the checkout would get the course's.
		"go.work":    "go " + strings.Fields(goVersion)[0] + "\n\nuse .\n",
		"anp/go.mod": read(anp.Source, "go.mod"),
	}
	exercises, _ := fs.Sub(docs.Exercises, "exercises")
	for _, set := range []struct {
		from        fs.FS
		pattern, to string
	}{{exercises, "kit/*.go", ""}, {exercises, "kit/*/*.go", ""}, {anp.Source, "*/*.go", "anp/"}} {
		names, _ := fs.Glob(set.from, set.pattern)
		for _, name := range names {
			if !strings.HasSuffix(name, "_test.go") {
				files[set.to+name] = read(set.from, name)
			}
		}
	}
	return files
}

// Path turns a name within the folder, written with slashes, into a path.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// File returns the path of the exercise's file.
func (f *Folder) File(e grade.Exercise) string { return f.Path(f.Language.File(e)) }

// Exercises lists those that the folder has a starter for.
func (f *Folder) Exercises() []grade.Exercise {
	return slices.DeleteFunc(grade.All(), func(e grade.Exercise) bool { return !f.Language.Has(e) })
}

// Reset puts the starter back. What was there is kept under the name that it
// returns, which is empty if there was nothing to keep.
func (f *Folder) Reset(e grade.Exercise, lang string) (backup string, err error) {
	file, starter := f.File(e), f.Language.Source(e, Starter, lang)
	if old, err := os.ReadFile(file); err == nil && string(old) == starter {
		return "", nil
	} else if !errors.Is(err, fs.ErrNotExist) {
		for n := 1; backup == ""; n++ {
			name := fmt.Sprintf("%s.%d.bak", file, n)
			if err := create(name, ""); err == nil { // This takes the name, so no older backup is lost.
				backup = name
			} else if !errors.Is(err, fs.ErrExist) {
				return "", err
			}
		}
		if err := os.Rename(file, backup); err != nil {
			return "", err
		}
	}
	return backup, create(file, starter)
}

// create writes a new file, and fails with [fs.ErrExist] if there is one.
func create(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path) // Half a file would be taken for the learner's.
	}
	return err
}
