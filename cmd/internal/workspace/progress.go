package workspace

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"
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
	data, err := lockedfile.Read(f.Path(ProgressFile))
	if err != nil {
		return err
	}
	return f.parse(data)
}

func (f *Folder) parse(data []byte) error {
	path := f.Path(ProgressFile)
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

// update reads the file afresh and changes it under a lock, since commands run
// side by side. If there is no file, it starts from what f holds.
func (f *Folder) update(change func()) error {
	return lockedfile.Transform(f.Path(ProgressFile), func(data []byte) ([]byte, error) {
		if len(data) > 0 {
			if err := f.parse(data); err != nil {
				return nil, err
			}
		}
		change()
		return yaml.Marshal(f.Progress)
	})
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
