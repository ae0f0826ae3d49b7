// Package workspace is the folder in which a learner does the exercises.
//
// [Init] writes one from files that are embedded in the command, and [Find]
// opens it again. Nothing here overwrites a learner's file without a backup.
//
// Read this file first. source.go makes starters out of solutions, support.go
// lists the other files, progress.go remembers what has passed, and program.go
// gets an exercise ready to run.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/mcp/safefile"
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

// Find opens the exercise folder that dir is, or is in.
func Find(dir string) (*Folder, error) {
	for {
		f := &Folder{Dir: dir}
		err := f.load()
		if err == nil {
			return f, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil, ErrNoFolder
		}
		dir = parent
	}
}

// Init makes dir an exercise folder, or opens it if it is one already. An empty
// language means the folder's own, or Go for a new folder. [Folder.AddMissing]
// then writes the files.
func Init(dir string, language Language) (*Folder, error) {
	f := &Folder{Dir: dir}
	err := f.load()
	if errors.Is(err, fs.ErrNotExist) {
		return f, f.claim(language)
	}
	if err != nil {
		return nil, err
	}
	if language != "" && language != f.Language {
		return nil, fmt.Errorf("%w: the exercises in %s", ErrTaken, f.Language)
	}
	return f, nil
}

// claim writes a new progress file. The folder must be empty, or be an exercise
// folder that has lost its progress file.
func (f *Folder) claim(language Language) error {
	found := f.languageOfFiles()
	switch {
	case found == "":
		if err := requireEmpty(f.Dir); err != nil {
			return err
		}
	case language == "":
		language = found
	case language != found:
		return ErrTaken
	}
	if language == "" {
		language = Go
	}
	if err := os.MkdirAll(f.Dir, 0o755); err != nil {
		return err
	}
	f.Progress = Progress{Version: progressVersion, Language: language}
	return f.update(func() {})
}

// languageOfFiles returns the language in which the folder has the first exercise, if any.
func (f *Folder) languageOfFiles() Language {
	for _, language := range []Language{Go, Python} {
		if exists(f.Path(language.File(grade.All()[0]))) {
			return language
		}
	}
	return ""
}

// requireEmpty accepts a folder that does not exist, or has only hidden files such as .git.
func requireEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return ErrTaken
		}
	}
	return nil
}

// Path turns a name within the folder, written with slashes, into a path.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// File returns the path of the exercise's file.
func (f *Folder) File(e grade.Exercise) string { return f.Path(f.Language.File(e)) }

// CallsFile returns the path of the learner's list of calls, for an exercise that needs one.
func (f *Folder) CallsFile(e grade.Exercise) string { return f.Path(callsName(e)) }

func callsName(e grade.Exercise) string { return e.Name() + "/" + grade.CallsFile }

// CountMissing says how many exercises have no file in the folder.
func (f *Folder) CountMissing() int {
	missing := 0
	for _, e := range grade.All() {
		if !exists(f.File(e)) {
			missing++
		}
	}
	return missing
}

// AddMissing writes the files that the folder does not have, and says how many
// it wrote. The tasks are written in the reader's language, lang.
func (f *Folder) AddMissing(lang string) (written int, err error) {
	var files []file
	for _, e := range grade.All() {
		files = append(files, f.starters(e, lang)...)
	}
	return f.createMissing(append(files, f.supportFiles(lang)...))
}

// starters returns the files of an exercise that the learner edits.
func (f *Folder) starters(e grade.Exercise, lang string) []file {
	files := []file{{name: f.Language.File(e), content: f.Language.Starter(e, lang)}}
	if e.NeedsCalls {
		explanation := docs.Text(lang, "exercise.calls.starter", "example", docs.Text(lang, "exercise.calls.example"))
		// This file has comments as Python does.
		files = append(files, file{name: callsName(e), content: Python.comment("", explanation) + "\n"})
	}
	return files
}

// A file is something to write into the folder.
type file struct {
	name    string // from the top of the folder, with slashes
	content string
}

func (f *Folder) createMissing(files []file) (written int, err error) {
	unlock, err := f.lock()
	if err != nil {
		return 0, err
	}
	defer unlock()
	for _, next := range files {
		safefile.RemoveDrafts(filepath.Dir(f.Path(next.name))) // An earlier run may have been killed.
		err := safefile.Create(f.Path(next.name), []byte(next.content), 0o644)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return written, err
		}
		written++
	}
	return written, nil
}

// Reset puts an exercise's starters back, and returns the paths of the backups of
// the learner's versions. It returns those that it made even if it then fails.
func (f *Folder) Reset(e grade.Exercise, lang string) (backups []string, err error) {
	// The starter may need a part of the kit that the folder does not have yet.
	if _, err := f.createMissing(f.supportFiles(lang)); err != nil {
		return nil, err
	}
	for _, starter := range f.starters(e, lang) {
		backup, err := replace(f.Path(starter.name), []byte(starter.content))
		if err != nil {
			return backups, err
		}
		if backup != "" {
			backups = append(backups, backup)
		}
	}
	return backups, nil
}

// replace writes a starter, and returns the path of a backup of the learner's
// version. The path is empty if there was nothing to keep. If replace fails, for
// example on a full disk, the learner's file is as it was.
func replace(path string, starter []byte) (backup string, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", safefile.Create(path, starter, 0o644)
	}
	if err != nil {
		return "", err
	}
	own, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if string(own) == string(starter) {
		return "", nil
	}

	backup, err = createBackup(path, own, info.Mode().Perm())
	if err != nil {
		return "", err
	}
	if err := safefile.Write(path, starter, info.Mode().Perm()); err != nil {
		os.Remove(backup) // The original is still in its place.
		return "", err
	}
	return backup, nil
}

// createBackup writes the content to the first of PATH.1.bak, PATH.2.bak and so on that is free.
func createBackup(path string, content []byte, mode fs.FileMode) (string, error) {
	for n := 1; ; n++ {
		backup := fmt.Sprintf("%s.%d.bak", path, n)
		err := safefile.Create(backup, content, mode)
		if !errors.Is(err, fs.ErrExist) {
			return backup, err
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
