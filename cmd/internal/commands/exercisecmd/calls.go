package exercisecmd

// The project has a second file, in which the learner lists the calls to make.

import (
	"errors"
	"io/fs"
	"os"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
)

// callsPath returns where an exercise's calls are. Outside an exercise folder, that is the working directory.
func (s *session) callsPath(e grade.Exercise) string {
	if s.folder == nil {
		return grade.CallsFile
	}
	return s.relative(s.folder.CallsFile(e))
}

// readCalls returns the learner's calls, or else the result that says what is wrong with the file.
func (s *session) readCalls(e grade.Exercise) ([]grade.Call, *check.Result) {
	path := s.callsPath(e)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &check.Result{ID: callsMissing, Verdict: check.Fail, Evidence: check.Evidence{Want: path}}
	}
	var calls []grade.Call
	if err == nil {
		calls, err = grade.ParseCalls(data)
	}
	if err != nil {
		return nil, &check.Result{ID: callsUnreadable, Verdict: check.Fail, Evidence: check.Evidence{Path: path, Got: s.ErrorText(err)}}
	}
	return calls, nil
}

// howToCreateCalls is the next step for a project that has no list of calls.
func (s *session) howToCreateCalls() string {
	if s.folder == nil {
		return s.Text("exercise.calls.create", "example", s.Text("exercise.calls.example"))
	}
	return s.Text("exercise.calls.init", "dir", term.ShellWord(s.relative(s.folder.Dir)))
}
