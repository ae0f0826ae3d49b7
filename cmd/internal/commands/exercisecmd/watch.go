package exercisecmd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/check/probe"
)

// pollInterval is how often watch looks at the files. It polls, because file
// events get lost on WSL and on network drives.
const pollInterval = 50 * time.Millisecond

func newWatch(app *cli.App) *cobra.Command {
	g := &grader{}
	cmd := &cobra.Command{
		Use:               "watch [NAME]",
		Short:             "Grade each exercise as you save it",
		Long:              "Watch grades the named exercise, or else the next one, and then whichever you save. Ctrl-C ends it.",
		Example:           "  protocols exercise watch",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeNames(app),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := openInFolder(app)
			if err != nil {
				return err
			}
			g.session = s
			first, err := g.pick(args)
			if err != nil {
				return err
			}
			err = g.watch(cmd.Context(), first)
			if cmd.Context().Err() != nil {
				return nil // Ctrl-C is the normal way to stop.
			}
			return err
		},
	}
	flags.Timeout(cmd, &g.timeout, probe.DefaultTimeout)
	return cmd
}

// watch grades e, and after that each exercise that is saved.
func (g *grader) watch(ctx context.Context, e grade.Exercise) error {
	versions := map[string]string{}
	for _, other := range grade.All() {
		versions[other.ID] = g.fileVersion(other)
	}
	for {
		passed, err := g.check(ctx, e)
		if err != nil {
			return err
		}
		if passed {
			g.sayNext()
		}
		g.Paragraph("", term.Dim, "\n"+g.Text("exercise.watching"))
		e, err = g.waitForSave(ctx, versions)
		if err != nil {
			return err
		}
	}
}

// waitForSave returns the first exercise whose version has changed, and notes the new version.
func (g *grader) waitForSave(ctx context.Context, versions map[string]string) (grade.Exercise, error) {
	for {
		select {
		case <-ctx.Done():
			return grade.Exercise{}, ctx.Err()
		case <-time.After(pollInterval):
		}
		for _, e := range grade.All() {
			version := g.fileVersion(e)
			if version != "" && version != versions[e.ID] {
				versions[e.ID] = version
				return e, nil
			}
		}
	}
}

// fileVersion returns a text that changes when a source file or the list of calls in
// the exercise's folder is saved. It is empty while an editor has emptied the main
// file or moved it away.
func (g *grader) fileVersion(e grade.Exercise) string {
	main := g.folder.File(e)
	dir := filepath.Dir(main)
	entries, _ := os.ReadDir(dir) // A missing folder has no files.
	var version strings.Builder
	hasMain := false
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if filepath.Ext(path) != filepath.Ext(main) && entry.Name() != grade.CallsFile {
			continue
		}
		info, err := os.Stat(path)
		if err != nil || info.Size() == 0 {
			continue
		}
		hasMain = hasMain || path == main
		fmt.Fprintln(&version, entry.Name(), info.Size(), info.ModTime())
	}
	if !hasMain {
		return ""
	}
	return version.String()
}
