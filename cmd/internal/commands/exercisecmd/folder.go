package exercisecmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check/grade"
)

// The commands that write and list the learner's folder: init, reset and list.

func newInit(app *cli.App) *cobra.Command {
	var python bool
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Write the exercises into a new folder",
		Long: `Init writes the exercises into a new folder. The folder remembers its --lang.
If you run init again, it adds only the files that are missing.`,
		Example: `  protocols exercise init my-exercises
  protocols exercise init --python --lang zh my-exercises`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return cli.Hint(cli.Usagef("init needs the name of one folder"), "protocols exercise init my-exercises")
			}
			var language workspace.Language
			if python {
				language = workspace.Python
			}
			return initFolder(app, args[0], language)
		},
	}
	cmd.Flags().BoolVar(&python, "python", false, "write the exercises in Python instead of Go")
	return cmd
}

func initFolder(app *cli.App, dir string, language workspace.Language) error {
	folder, err := workspace.Init(dir, language)
	if err != nil {
		return withNextStep(app, fmt.Errorf("cannot set up %s: %w", dir, err))
	}
	s := newSession(app, dir, folder)
	if err := folder.RecordLang(s.Lang); err != nil {
		return s.notSaved(err)
	}
	written, err := folder.AddMissing(s.Lang)
	if err != nil {
		return s.notSaved(err)
	}

	s.say(term.Plain, "welcome", "dir", dir, "written", written, "count", len(grade.All()))
	var commands []string
	if dir != "." {
		commands = append(commands, "cd "+term.ShellWord(dir))
	}
	if folder.Language == workspace.Python {
		commands = append(commands, folder.InstallCommands()...)
	}
	commands = append(commands, "protocols exercise watch")
	s.Printf("\n  %s\n\n", strings.Join(commands, "\n  "))
	if folder.Language == workspace.Python {
		s.say(term.Plain, "has_notebook", "file", workspace.NotebookFile)
	} else {
		s.say(term.Plain, "prefer_python")
	}
	s.sayNext()
	return nil
}

func newReset(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:               "reset NAME",
		Short:             "Start an exercise again, keeping your version as a backup",
		Example:           "  protocols exercise reset 11.1/weather",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNames(app),
		RunE: func(_ *cobra.Command, args []string) error {
			s, err := openInFolder(app)
			if err != nil {
				return err
			}
			e, err := s.pick(args)
			if err != nil {
				return err
			}
			return s.notSaved(s.reset(e))
		},
	}
}

func (s *session) reset(e grade.Exercise) error {
	backups, err := s.folder.Reset(e, s.Lang)
	for _, backup := range backups {
		s.say(term.Plain, "kept", "file", s.relative(backup))
	}
	if err != nil {
		return err
	}
	s.say(term.Plain, "reset", "file", s.relative(s.folder.File(e)))
	if err := s.folder.Record(e, false); err != nil {
		return err
	}
	return s.folder.RecordHints(e, 0)
}

func newList(app *cli.App) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the exercises, and which have passed",
		Example: "  protocols exercise list\n  protocols exercise list --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			s, err := open(app)
			if err != nil {
				return err
			}
			if asJSON {
				return s.listAsJSON()
			}
			s.list()
			return nil
		},
	}
	cli.JSONFlag(cmd, &asJSON)
	return cmd
}

func (s *session) hasPassed(e grade.Exercise) bool { return s.folder != nil && s.folder.HasPassed(e) }

func (s *session) listAsJSON() error {
	for _, e := range grade.All() {
		err := s.JSON(map[string]any{
			"name":   e.Name(),
			"title":  s.exerciseText(e, "title"),
			"core":   e.Core,
			"passed": s.hasPassed(e),
			"file":   s.language().File(e),
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *session) list() {
	var rows [][]string
	for _, e := range grade.All() {
		name := markIf(s.hasPassed(e), "✓") + markIf(e.Core, "★") + e.Name()
		rows = append(rows, []string{name, s.exerciseText(e, "title")})
	}
	s.Table("", rows, false)
	s.Paragraph("", term.Dim, "\n"+s.Text("exercise.legend"))
	if s.folder == nil {
		s.say(term.Bold, "fix.folder")
		return
	}
	s.sayNext()
}

// markIf returns the mark or a space, so that the names line up.
func markIf(shown bool, mark string) string {
	if shown {
		return mark + " "
	}
	return "  "
}
