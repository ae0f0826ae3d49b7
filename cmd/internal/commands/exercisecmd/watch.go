package exercisecmd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check/grade"
)

func newWatch(app *cli.App) *cobra.Command {
	g := &grader{}
	cmd := &cobra.Command{
		Use:               "watch [NAME]",
		Short:             "Grade each exercise as you save it",
		Long:              "Watch grades the named exercise, or else the next one, and then whichever you save. Ctrl-C ends it.",
		Example:           "  protocols exercise watch",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeNames(app),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if g.desk, err = open(app, true); err != nil {
				return err
			}
			first, err := g.pickOwn(args)
			if err != nil {
				return err
			}
			if err := g.watch(cmd.Context(), first); cmd.Context().Err() == nil {
				return err
			}
			return nil // Ctrl-C is how watching ends.
		},
	}
	g.timeoutFlag(cmd)
	return cmd
}

// watch polls, since file events go missing on WSL and network drives.
func (g *grader) watch(ctx context.Context, e grade.Exercise) error {
	exercises, stamps := g.folder.Exercises(), map[string]string{}
	for _, e := range exercises {
		stamps[e.ID] = g.stamp(e)
	}
	for {
		passed, err := g.check(ctx, e)
		if err != nil {
			return err
		} else if passed {
			g.sayNext()
		}
		g.Paragraph("", term.Dim, "\n"+g.Text("exercise.watching"))
		for saved := false; !saved; {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(200 * time.Millisecond):
			}
			for _, e = range exercises {
				if stamp := g.stamp(e); stamp != stamps[e.ID] && stamp != "" {
					stamps[e.ID], saved = stamp, true
					break
				}
			}
		}
	}
}

// stamp changes when a source file of the exercise is saved. It is empty while
// an editor has the file emptied or moved away.
func (g *grader) stamp(e grade.Exercise) (stamp string) {
	file := g.folder.File(e)
	entries, _ := os.ReadDir(filepath.Dir(file))
	for _, entry := range entries {
		path := filepath.Join(filepath.Dir(file), entry.Name())
		if info, err := os.Stat(path); err == nil && info.Size() > 0 && filepath.Ext(path) == filepath.Ext(file) {
			stamp += fmt.Sprintln(entry.Name(), info.Size(), info.ModTime())
		}
	}
	return stamp
}
