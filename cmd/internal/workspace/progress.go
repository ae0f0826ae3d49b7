package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/protocols/layers/check/grade"
)

// ProgressFile marks the top of an exercise folder.
const ProgressFile = "protocols-progress.yaml"

const version = 1

// ErrNewer says that the progress file is in a format of a later release.
var ErrNewer = errors.New("it was written by a newer release")

// Progress is what the progress file holds. Names that this release does not know are kept.
type Progress struct {
	Version  int            `yaml:"version"`
	Language Language       `yaml:"language"`
	Passed   []string       `yaml:"passed"`          // exercises whose last check passed
	Hints    map[string]int `yaml:"hints,omitempty"` // how many of each have been shown
}

func (f *Folder) load() error {
	path := f.Path(ProgressFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var p Progress
	switch err := yaml.Unmarshal(data, &p); {
	case p.Version > version:
		return fmt.Errorf("%s has format version %d, and this program reads %d: %w", path, p.Version, version, ErrNewer)
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case p.Version != version || p.Language != Go && p.Language != Python:
		return fmt.Errorf("%s needs the lines \"version: %d\" and \"language: go\" or \"language: python\"", path, version)
	}
	f.Progress = p
	return nil
}

// save replaces the file in one step, so that Ctrl-C cannot leave half of it.
func (f *Folder) save() error {
	data, err := yaml.Marshal(f.Progress)
	if err != nil {
		return err
	}
	draft := f.Path("." + ProgressFile + "." + rand.Text())
	defer os.Remove(draft)
	if err := create(draft, string(data)); err != nil {
		return err
	}
	return os.Rename(draft, f.Path(ProgressFile))
}

// update reads the file afresh first: "watch" and "hint" run side by side.
func (f *Folder) update(change func()) error {
	if err := f.load(); err != nil {
		return err
	}
	change()
	return f.save()
}

// Record notes the outcome of a check.
func (f *Folder) Record(e grade.Exercise, passed bool) error {
	return f.update(func() {
		if f.Passed = slices.DeleteFunc(f.Passed, func(name string) bool { return name == e.Name() }); passed {
			f.Passed = append(f.Passed, e.Name())
		}
	})
}

// RecordHints notes how many of an exercise's hints have been shown.
func (f *Folder) RecordHints(e grade.Exercise, shown int) error {
	return f.update(func() {
		if f.Hints == nil {
			f.Hints = map[string]int{}
		}
		if f.Hints[e.Name()] = shown; shown == 0 {
			delete(f.Hints, e.Name())
		}
	})
}

// HasPassed reports whether the exercise's last check passed.
func (p Progress) HasPassed(e grade.Exercise) bool { return slices.Contains(p.Passed, e.Name()) }

// Next returns the first core exercise that is still open, or else the first extra one.
func (f *Folder) Next() (grade.Exercise, bool) {
	for _, core := range []bool{true, false} {
		for _, e := range f.Exercises() {
			if e.Core == core && !f.HasPassed(e) {
				return e, true
			}
		}
	}
	return grade.Exercise{}, false
}
