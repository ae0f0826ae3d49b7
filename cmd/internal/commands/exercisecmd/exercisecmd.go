// Package exercisecmd is "protocols exercise". The graders are in package grade,
// and the learner's folder is in package workspace. The messages are in two
// catalogues: "exercise" for the commands and "exercises" for the tasks.
package exercisecmd

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check/grade"
)

// New returns the exercise command.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "exercise",
		Short: "Write your own servers and agents, graded over the wire",
		Example: `  protocols exercise init my-exercises
  cd my-exercises
  protocols exercise watch`,
	}
	cmd.AddCommand(newInit(app), newList(app), newCheck(app), newWatch(app), newHint(app), newSolution(app), newReset(app))
	return cmd
}

// A session is one run of a command, inside a learner's folder or outside any.
type session struct {
	*cli.App
	*view.Printer
	here   string            // the working directory
	folder *workspace.Folder // nil outside one
}

func newSession(app *cli.App, here string, folder *workspace.Folder) *session {
	if folder != nil {
		app.DefaultLanguage(folder.Lang)
	}
	return &session{App: app, Printer: view.NewPrinter(app.Out, app.Lang), here: here, folder: folder}
}

// open starts a session for a command that also works outside a folder.
func open(app *cli.App) (*session, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	folder, err := workspace.Find(here)
	switch {
	case errors.Is(err, workspace.ErrNewer):
		return nil, withNextStep(app, err)
	case err != nil && !errors.Is(err, workspace.ErrNoFolder):
		return nil, cli.CannotRun(cli.Hint(err, app.Text("exercise.fix.progress")))
	}
	return newSession(app, here, folder), nil
}

// openInFolder starts a session for a command that needs a folder.
func openInFolder(app *cli.App) (*session, error) {
	s, err := open(app)
	if err == nil && s.folder == nil {
		return nil, withNextStep(app, workspace.ErrNoFolder)
	}
	return s, err
}

// nextSteps gives the message that says what to do about each kind of error.
var nextSteps = map[error]string{
	workspace.ErrNoFolder:  "exercise.fix.folder",
	workspace.ErrTaken:     "exercise.fix.taken",
	workspace.ErrNewer:     "exercise.fix.newer",
	workspace.ErrNoGo:      "exercise.fix.go",
	workspace.ErrToolchain: "exercise.fix.toolchain",
	workspace.ErrNoPython:  "exercise.fix.python",
}

// withNextStep marks an error as "could not run", and adds a hint if we have one.
func withNextStep(app *cli.App, err error) error {
	for kind, id := range nextSteps {
		if errors.Is(err, kind) {
			return cli.CannotRun(cli.Hint(err, app.Text(id)))
		}
	}
	return cli.CannotRun(err)
}

// notSaved marks the error of a write, which leaves the old file as it was.
func (s *session) notSaved(err error) error {
	if err == nil {
		return nil
	}
	return cli.CannotRun(cli.Hint(err, s.Text("exercise.fix.write")))
}

// pick returns the exercise that args name. With no name, it is the one whose
// folder we are in, or else the next one to do.
func (s *session) pick(args []string) (grade.Exercise, error) {
	if len(args) > 0 {
		e, ok := findExercise(args[0])
		if !ok {
			return e, cli.Hint(cli.Usagef("no exercise %q", args[0]), s.Text("exercise.fix.name"))
		}
		return e, nil
	}
	if s.folder == nil {
		return grade.Exercise{}, withNextStep(s.App, workspace.ErrNoFolder)
	}
	// A subfolder counts only at its full name: the lessons have the reader make a "client" at the top.
	for _, e := range grade.All() {
		if s.here == s.folder.Path(e.Name()) {
			return e, nil
		}
	}
	e, ok := s.folder.Next()
	if !ok {
		return e, cli.Hint(cli.Usagef("every exercise has passed, so name one"), s.Text("exercise.fix.name"))
	}
	return e, nil
}

// findExercise accepts "11.1/weather", "weather", or the path of its folder or file.
func findExercise(name string) (grade.Exercise, bool) {
	name = width.Narrow.String(name) // A Chinese input method may type full-width characters.
	name = filepath.Base(strings.ToLower(strings.TrimSpace(name)))
	for _, e := range grade.All() {
		goFile := filepath.Base(workspace.Go.File(e))
		pythonFile := filepath.Base(workspace.Python.File(e))
		if name == e.ID || name == goFile || name == pythonFile {
			return e, true
		}
	}
	return grade.Exercise{}, false
}

// language returns the folder's programming language, or Go outside a folder.
func (s *session) language() workspace.Language {
	if s.folder == nil {
		return workspace.Go
	}
	return s.folder.Language
}

// exerciseText returns one of an exercise's own messages, such as its title.
func (s *session) exerciseText(e grade.Exercise, key string) string {
	return s.Text("exercises." + e.ID + "." + key)
}

// say prints a message of the catalogue "exercise" as a paragraph.
func (s *session) say(style term.Style, id string, values ...any) {
	s.Paragraph("", style, s.Text("exercise."+id, values...))
}

// relative returns a path as it would be typed from here.
func (s *session) relative(path string) string {
	relative, err := filepath.Rel(s.here, path)
	if err != nil {
		return path
	}
	return relative
}

// score says how many exercises have passed.
func (s *session) score() string {
	var all, passed, core, corePassed int
	for _, e := range grade.All() {
		all++
		if e.Core {
			core++
		}
		if s.folder.HasPassed(e) {
			passed++
		}
		if e.Core && s.folder.HasPassed(e) {
			corePassed++
		}
	}
	return s.Text("exercise.score", "passed", passed, "all", all, "core_passed", corePassed, "core", core)
}

// sayNext gives the score, and the file to open next.
func (s *session) sayNext() {
	s.Paragraph("", term.Plain, "\n"+s.score())
	missing := s.folder.CountMissing()
	if missing > 0 {
		s.say(term.Yellow, "missing", "count", missing, "dir", term.ShellWord(s.relative(s.folder.Dir)))
	}
	e, ok := s.folder.Next()
	if !ok {
		s.say(term.Bold, "finished")
		return
	}
	if !e.Core {
		s.say(term.Plain, "core_finished")
	}
	if opensSection(e) {
		s.say(term.Plain, "new_section", "section", e.Section)
	}
	s.say(term.Bold, "next", "file", s.relative(s.folder.File(e)), "title", s.exerciseText(e, "title"))
}

// opensSection reports whether e is the first exercise of its section.
func opensSection(e grade.Exercise) bool {
	all := grade.All()
	first := slices.IndexFunc(all, func(other grade.Exercise) bool { return other.Section == e.Section })
	return all[first].ID == e.ID
}

// Progress returns the score and the next command, for the course map. Both are
// empty outside an exercise folder.
func Progress(app *cli.App) (score, next string) {
	s, err := open(app)
	if err != nil {
		return app.ErrorText(err), ""
	}
	if s.folder == nil {
		return "", ""
	}
	e, ok := s.folder.Next()
	if !ok {
		return s.score(), "protocols choose"
	}
	return s.score(), "protocols exercise check " + e.Name()
}

// FolderLang returns the language that the exercise folder we are in was made
// in, such as "zh". It is empty outside a folder.
func FolderLang() string {
	here, err := os.Getwd()
	if err != nil {
		return ""
	}
	folder, err := workspace.Find(here)
	if err != nil {
		return "" // The exercise commands report a broken progress file.
	}
	return folder.Lang
}

// completeNames offers the exercises as a command's one argument.
func completeNames(app *cli.App) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		var names []cobra.Completion
		for _, e := range grade.All() {
			names = append(names, cobra.CompletionWithDesc(e.Name(), app.Text("exercises."+e.ID+".title")))
		}
		return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}
