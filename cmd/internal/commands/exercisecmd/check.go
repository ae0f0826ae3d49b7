package exercisecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/check/probe"
)

// A grader grades exercises and says how they did.
type grader struct {
	*desk
	probe     probe.Probe
	command   []string // the program to grade, if not the folder's own
	all, json bool
}

func (g *grader) timeoutFlag(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&g.probe.Timeout, "timeout", probe.DefaultTimeout, "how long to wait for each answer")
}

func newCheck(app *cli.App) *cobra.Command {
	g := &grader{}
	cmd := &cobra.Command{
		Use:   "check [NAME] [-- COMMAND…]",
		Short: "Grade an exercise",
		Long: `Check grades the named exercise, or else the next one. After --, it grades that
command instead, so a program can be in any language. It exits 1 unless all pass.`,
		Example: `  protocols exercise check
  protocols exercise check 11.1/weather -- node weather.mjs
  protocols exercise check --all --json > results.jsonl`,
		ValidArgsFunction: completeNames(app),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			dash := cmd.ArgsLenAtDash()
			if dash >= 0 {
				args, g.command = args[:dash], args[dash:]
			}
			if len(args) > 1 || g.all && len(args) > 0 || dash >= 0 && (len(args) == 0 || len(g.command) == 0) {
				return cli.Usagef("check takes one NAME, or --all, or NAME -- COMMAND…")
			} else if g.desk, err = open(app, dash < 0); err != nil {
				return err
			}
			return g.run(cmd.Context(), args)
		},
	}
	cmd.Flags().BoolVar(&g.all, "all", false, "grade every exercise in the folder")
	g.timeoutFlag(cmd)
	cli.JSONFlag(cmd, &g.json)
	return cmd
}

func (g *grader) run(ctx context.Context, args []string) (outcome error) {
	exercises, err := g.chosen(args)
	if err != nil {
		return err
	}
	for _, e := range exercises {
		if passed, err := g.check(ctx, e); err != nil {
			return err
		} else if !passed {
			outcome = cli.ErrReported
		}
	}
	if !g.json && g.folder != nil && (g.all || outcome == nil) {
		g.sayNext()
	}
	return outcome
}

func (g *grader) chosen(args []string) ([]grade.Exercise, error) {
	if g.all {
		return g.folder.Exercises(), nil
	}
	pick := g.pickOwn
	if g.command != nil {
		pick = g.pick
	}
	e, err := pick(args)
	return []grade.Exercise{e}, err
}

// check grades one exercise, shows the verdicts and records the outcome.
func (g *grader) check(ctx context.Context, e grade.Exercise) (passed bool, err error) {
	results, err := g.grade(ctx, e)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return false, err
	}
	passed = results[len(results)-1].Verdict == check.Pass
	if err := g.report(e, results, passed); err != nil || g.folder == nil {
		return passed, err
	}
	return passed, advise(g.App, g.folder.Record(e, passed), "")
}

func (g *grader) grade(ctx context.Context, e grade.Exercise) ([]check.Result, error) {
	if g.probe.Timeout <= 0 {
		return nil, cli.Usagef("--timeout must be more than zero")
	}
	scratch, err := os.MkdirTemp("", "protocols-exercise")
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	defer os.RemoveAll(scratch)

	prog := workspace.Command("", g.command...)
	if g.command == nil {
		done := g.patience(e)
		prog, err = g.folder.Program(ctx, e, scratch)
		done()
	}
	if _, broken := errors.AsType[*check.Problem](err); broken {
		return []check.Result{check.Judge("build", "", err)}, nil
	} else if errors.Is(err, fs.ErrNotExist) {
		return []check.Result{{ID: "file", Verdict: check.Fail, Evidence: check.Evidence{Want: g.shown(g.folder.File(e))}}}, nil
	} else if err != nil {
		return nil, advise(g.App, err, "")
	}

	results := e.Grade(ctx, g.probe, prog)
	if last := results[len(results)-1]; last.Cause == check.NotStarted {
		return nil, cli.Hint(cli.CannotRun(errors.New(last.Got)), g.Text("check.slip.not-started"))
	} else if g.command == nil && workspace.LacksPackages(last) {
		install := g.Text("exercise.fix.packages", "dir", g.folder.Dir) + "\n  " + strings.Join(workspace.InstallPackages(), "\n  ")
		return nil, cli.Hint(cli.CannotRun(fmt.Errorf("%s lacks the SDKs, or has other versions", prog.Command[0])), install)
	}
	return results, nil
}

// patience tells someone at a terminal why a build takes long, unless done is called first.
func (g *grader) patience(e grade.Exercise) (done func() bool) {
	return time.AfterFunc(4*time.Second, func() {
		if term.IsTerminal(g.Err) {
			g.Say("exercise.building", "name", e.Name())
		}
	}).Stop
}

func (g *grader) report(e grade.Exercise, results []check.Result, passed bool) error {
	var verdicts []verdict.Verdict
	for _, r := range results {
		verdicts = append(verdicts, verdict.Word(g.App, "exercises", r))
	}
	if last := &verdicts[len(verdicts)-1]; last.ID == "file" {
		last.Next = "protocols exercise reset " + e.Name()
	} else if !passed && g.command != nil {
		last.Next = "protocols exercise hint " + e.Name()
	} else if !passed {
		last.Next = g.Text("exercise.edit", "file", g.shown(g.folder.File(e)), "name", e.Name())
	}
	if g.json {
		return g.JSON(struct {
			Name   string            `json:"name"`
			Core   bool              `json:"core"`
			Passed bool              `json:"passed"`
			Checks []verdict.Verdict `json:"checks"`
		}{e.Name(), e.Core, passed, verdicts})
	}

	count := g.Text("exercise.count", "passed", check.Count(results, check.Pass), "all", len(e.Checks()))
	if g.all { // One line each; the evidence is one command away.
		last := verdicts[len(verdicts)-1]
		if passed {
			last.Title = g.wording(e, "title")
		}
		verdict.Print(g.App, verdict.Verdict{Result: check.Result{ID: e.Name(), Verdict: last.Verdict}, Title: last.Title})
		return nil
	}
	g.Rule(e.Name() + ": " + g.wording(e, "title") + " (" + count + ")")
	for _, v := range verdicts {
		verdict.Print(g.App, v)
	}
	if passed {
		g.Paragraph("", term.Green, "\n"+g.wording(e, "lesson"))
		g.say(term.Dim, "compare", "name", e.Name())
	}
	return nil
}
