package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/gofrs/flock"
	"go.yaml.in/yaml/v3"

	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/mcp/safefile"
)

// ProgressFile marks the top of an exercise folder.
const ProgressFile = "protocols-progress.yaml"

const (
	progressVersion = 1

	// Each save replaces the progress file with a new one, so the lock needs a file of its own.
	lockFile = ".protocols-progress.lock"
)

// ErrNewer says that the progress file is in the format of a later release.
var ErrNewer = errors.New("it was written by a newer release")

// Progress is what the progress file holds. It keeps the names of exercises
// that this release does not know.
type Progress struct {
	Version  int            `yaml:"version"`
	Language Language       `yaml:"language"`
	Lang     string         `yaml:"lang,omitempty"`  // the reader's language, as for --lang
	Passed   []string       `yaml:"passed"`          // exercises whose last check passed
	Hints    map[string]int `yaml:"hints,omitempty"` // how many of each have been shown
}

// load reads the progress file.
func (f *Folder) load() error {
	path := f.Path(ProgressFile)
	data, err := safefile.ReadFile(path)
	if err != nil {
		return err
	}
	var p Progress
	err = yaml.Unmarshal(data, &p)
	knownLanguage := p.Language == Go || p.Language == Python
	switch {
	case p.Version > progressVersion: // The rest may have another shape, so we look at this before err.
		return fmt.Errorf("%s has format version %d, and this program reads %d: %w", path, p.Version, progressVersion, ErrNewer)
	case err != nil:
		return fmt.Errorf("in the file %s: %w", path, err)
	case p.Version != progressVersion || !knownLanguage:
		return fmt.Errorf(`%s needs the lines "version: %d" and "language: go" or "language: python"`, path, progressVersion)
	case p.Lang != "" && !slices.Contains(docs.Languages, p.Lang):
		return fmt.Errorf(`%s has "lang: %s", which must be "lang: en" or "lang: zh"`, path, p.Lang)
	}
	f.Progress = p
	return nil
}

// lock keeps other commands from writing to the folder until unlock is called.
func (f *Folder) lock() (unlock func(), err error) {
	lock := flock.New(f.Path(lockFile))
	return func() { lock.Close() }, lock.Lock()
}

// update reads the file again, makes a change and saves it. It holds a lock,
// because commands may run at the same time. If saving fails, the old file stays.
func (f *Folder) update(change func()) error {
	unlock, err := f.lock()
	if err != nil {
		return err
	}
	defer unlock()

	err = f.load()
	isNew := errors.Is(err, fs.ErrNotExist)
	if err != nil && !isNew {
		return err
	}
	before := f.marshal()
	change()
	after := f.marshal()
	if bytes.Equal(before, after) && !isNew {
		return nil
	}
	return safefile.Write(f.Path(ProgressFile), after, 0o644)
}

func (p Progress) marshal() []byte {
	data, _ := yaml.Marshal(p) // Strings and numbers always marshal.
	return data
}

// RecordLang notes the reader's language.
func (f *Folder) RecordLang(lang string) error {
	return f.update(func() { f.Lang = lang })
}

// Record notes the outcome of a check.
func (f *Folder) Record(e grade.Exercise, passed bool) error {
	return f.update(func() {
		if !passed {
			f.Passed = slices.DeleteFunc(f.Passed, func(name string) bool { return name == e.Name() })
		} else if !f.HasPassed(e) {
			f.Passed = append(f.Passed, e.Name())
		}
	})
}

// RecordHints notes how many of an exercise's hints have been shown.
func (f *Folder) RecordHints(e grade.Exercise, shown int) error {
	return f.update(func() {
		if shown == 0 {
			delete(f.Hints, e.Name())
			return
		}
		if f.Hints == nil {
			f.Hints = map[string]int{}
		}
		f.Hints[e.Name()] = shown
	})
}

// HasPassed reports whether the exercise's last check passed.
func (p Progress) HasPassed(e grade.Exercise) bool { return slices.Contains(p.Passed, e.Name()) }

// Next returns the first core exercise that has not passed, or else the first extra one.
func (p Progress) Next() (grade.Exercise, bool) {
	for _, core := range []bool{true, false} {
		for _, e := range grade.All() {
			if e.Core == core && !p.HasPassed(e) {
				return e, true
			}
		}
	}
	return grade.Exercise{}, false
}
