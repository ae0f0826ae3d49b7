// Package exercisecmd is "protocols exercise". The graders are in package
// grade, the learner's folder in package workspace, and the words in the
// catalogue: "exercise" for the commands and "exercises" for the tasks.
package exercisecmd

import (
	"errors"
	"fmt"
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

// A desk is where a command works: in a learner's folder, or outside any.
type desk struct {
	*cli.App
	*view.Printer
	here   string            // the working directory
	folder *workspace.Folder // nil outside one
}

// open finds the folder. Unless that is required, a desk without one will do.
func open(app *cli.App, required bool) (*desk, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	d := &desk{App: app, Printer: view.NewPrinter(app.Out, app.Lang), here: here}
	if d.folder, err = workspace.Find(here); errors.Is(err, workspace.ErrNoFolder) && !required {
		return d, nil
	}
	return d, advise(app, err, "exercise.fix.progress")
}

// advise marks an error as "could not run" and adds the next step: the one for
// that kind of error, or else the message otherwise, if there is one.
func advise(app *cli.App, err error, otherwise string) error {
	for kind, id := range map[error]string{
		workspace.ErrNoFolder: "folder", workspace.ErrTaken: "taken", workspace.ErrNewer: "newer",
		workspace.ErrNoGo: "go", workspace.ErrToolchain: "toolchain", workspace.ErrNoPython: "python",
	} {
		if errors.Is(err, kind) {
			otherwise = "exercise.fix." + id
		}
	}
	if otherwise != "" {
		err = cli.Hint(err, app.Text(otherwise))
	}
	return cli.CannotRun(err)
}

// pick returns the exercise that args name. With no name it is the one whose
// folder we are in, or else the next.
func (d *desk) pick(args []string) (grade.Exercise, error) {
	if len(args) > 0 {
		if e, ok := named(args[0]); ok {
			return e, nil
		}
		return grade.Exercise{}, cli.Hint(cli.Usagef("no exercise %q", args[0]), d.Text("exercise.fix.name"))
	} else if d.folder == nil {
		return grade.Exercise{}, advise(d.App, workspace.ErrNoFolder, "")
	}
	within, _ := filepath.Rel(d.folder.Dir, d.here) // Both are absolute.
	if e, ok := named(within); ok {
		return e, nil
	} else if e, ok := d.folder.Next(); ok {
		return e, nil
	}
	return grade.Exercise{}, cli.Hint(cli.Usagef("every exercise has passed, so name one"), d.Text("exercise.fix.name"))
}

// named takes "11.1/weather", "weather", or the path of its folder or file.
func named(name string) (grade.Exercise, bool) {
	name = strings.ToLower(strings.TrimSpace(width.Narrow.String(name)))
	last := filepath.Base(strings.TrimSuffix(strings.TrimSuffix(name, ".go"), ".py"))
	all := grade.All()
	if i := slices.IndexFunc(all, func(e grade.Exercise) bool { return e.ID == last }); i >= 0 {
		return all[i], true
	}
	return grade.Exercise{}, false
}

// pickOwn is pick for a command that needs the exercise's file.
func (d *desk) pickOwn(args []string) (grade.Exercise, error) {
	e, err := d.pick(args)
	if err == nil && !d.folder.Language.Has(e) {
		err = cli.Hint(cli.CannotRun(fmt.Errorf("%s has no starter in Python", e.Name())), d.Text("exercise.fix.starter", "name", e.Name()))
	}
	return e, err
}

// language returns the language in which to show an exercise.
func (d *desk) language(e grade.Exercise) workspace.Language {
	if d.folder != nil && d.folder.Language.Has(e) {
		return d.folder.Language
	}
	return workspace.Go
}

// wording returns one of an exercise's own messages.
func (d *desk) wording(e grade.Exercise, key string) string {
	return d.Text("exercises." + e.ID + "." + key)
}

// say prints a message of the area "exercise" as a paragraph.
func (d *desk) say(style term.Style, id string, values ...any) {
	d.Paragraph("", style, d.Text("exercise."+id, values...))
}

// shown returns a path as it would be typed from here.
func (d *desk) shown(path string) string {
	if relative, err := filepath.Rel(d.here, path); err == nil {
		return relative
	}
	return path
}

// score says how many exercises have passed.
func (d *desk) score() string {
	all := d.folder.Exercises()
	core := slices.DeleteFunc(slices.Clone(all), func(e grade.Exercise) bool { return !e.Core })
	passed := func(exercises []grade.Exercise) (n int) {
		for _, e := range exercises {
			if d.folder.HasPassed(e) {
				n++
			}
		}
		return n
	}
	return d.Text("exercise.score", "passed", passed(all), "all", len(all), "core_passed", passed(core), "core", len(core))
}

// sayNext gives the score, and the file to open next.
func (d *desk) sayNext() {
	d.Paragraph("", term.Plain, "\n"+d.score())
	if e, ok := d.folder.Next(); ok {
		d.say(term.Bold, "next", "file", d.shown(d.folder.File(e)), "title", d.wording(e, "title"))
	} else {
		d.say(term.Bold, "finished")
	}
}

// Progress returns the score and the next command, for the course map. Both are
// empty outside an exercise folder.
func Progress(app *cli.App) (score, next string) {
	d, err := open(app, true)
	if errors.Is(err, workspace.ErrNoFolder) {
		return "", ""
	} else if err != nil {
		return err.Error(), ""
	} else if e, ok := d.folder.Next(); ok {
		return d.score(), "protocols exercise check " + e.Name()
	}
	return d.score(), "protocols choose"
}

// completeNames offers the exercises as a command's one argument.
func completeNames(app *cli.App) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		for _, e := range grade.All() {
			names = append(names, cobra.CompletionWithDesc(e.Name(), app.Text("exercises."+e.ID+".title")))
		}
		return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}
