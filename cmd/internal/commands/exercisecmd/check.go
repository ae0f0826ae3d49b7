package exercisecmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/decode"
)

// A grader grades exercises and says how they did.
type grader struct {
	*session
	timeout time.Duration
	command []string // the program to grade, if it is not the folder's own
	all     bool
	json    bool
}

// The ids of the results that come before any check of the exercise.
const (
	fileMissing     = "file"
	buildFailed     = "build"
	callsMissing    = "calls_file"
	callsUnreadable = "calls_lines"
)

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
		RunE: func(cmd *cobra.Command, args []string) error {
			names, err := g.splitArgs(args, cmd.ArgsLenAtDash())
			if err != nil {
				return err
			}
			if g.command == nil {
				g.session, err = openInFolder(app)
			} else {
				g.session, err = open(app)
			}
			if err != nil {
				return err
			}
			return g.run(cmd.Context(), names)
		},
	}
	cmd.Flags().BoolVar(&g.all, "all", false, "grade every exercise in the folder")
	flags.Timeout(cmd, &g.timeout, probe.DefaultTimeout)
	cli.JSONFlag(cmd, &g.json)
	return cmd
}

// splitArgs keeps the words after -- as the command, and returns those before it.
func (g *grader) splitArgs(args []string, dash int) (names []string, err error) {
	usage := cli.Usagef("check takes one NAME, or --all, or NAME -- COMMAND…")
	names = args
	if dash >= 0 {
		names = args[:dash]
		g.command = args[dash:]
		if len(names) == 0 || len(g.command) == 0 {
			return nil, usage
		}
	}
	if len(names) > 1 || (g.all && len(names) > 0) {
		return nil, usage
	}
	return names, nil
}

func (g *grader) run(ctx context.Context, names []string) error {
	exercises := grade.All()
	if !g.all {
		e, err := g.pick(names)
		if err != nil {
			return err
		}
		exercises = []grade.Exercise{e}
	}

	allPassed := true
	for _, e := range exercises {
		passed, err := g.check(ctx, e)
		if err != nil {
			return err
		}
		allPassed = allPassed && passed
	}
	// After one failure, the next step is to mend it, and the verdict has said so.
	moveOn := allPassed || g.all
	if moveOn && g.folder != nil && !g.json {
		g.sayNext()
	}
	if !allPassed {
		return cli.ErrReported
	}
	return nil
}

// check grades one exercise, shows the verdicts and records the outcome.
func (g *grader) check(ctx context.Context, e grade.Exercise) (passed bool, err error) {
	results, err := g.grade(ctx, e)
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	if err != nil {
		return false, err
	}
	last := results[len(results)-1]
	passed = last.Verdict == check.Pass
	if err := g.report(e, results, passed); err != nil {
		return false, err
	}
	// With no list of calls, the program was not tried. So an earlier pass still stands.
	if g.folder == nil || last.ID == callsMissing {
		return passed, nil
	}
	return passed, g.notSaved(g.folder.Record(e, passed))
}

// grade returns at least one result. It returns an error only if the fault is
// not in the learner's program, for example if Python is not installed.
func (g *grader) grade(ctx context.Context, e grade.Exercise) ([]check.Result, error) {
	scratch, err := os.MkdirTemp("", "protocols-exercise")
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	defer os.RemoveAll(scratch)

	program, err := g.program(ctx, e, scratch)
	_, doesNotCompile := errors.AsType[*check.Problem](err)
	switch {
	case doesNotCompile:
		return []check.Result{check.Judge(buildFailed, "", err)}, nil
	case errors.Is(err, fs.ErrNotExist):
		evidence := check.Evidence{Want: g.relative(g.folder.File(e))}
		return []check.Result{{ID: fileMissing, Verdict: check.Fail, Evidence: evidence}}, nil
	case err != nil:
		return nil, withNextStep(g.App, err)
	}

	if e.NeedsCalls {
		calls, failure := g.readCalls(e)
		if failure != nil {
			return []check.Result{*failure}, nil
		}
		e.Calls = calls
	}

	results := e.Grade(ctx, probe.Probe{Timeout: g.timeout}, program)
	g.Secrets.AddCommand(program.Command)
	for i, result := range results {
		results[i].Evidence = result.Rewrite(g.Secrets.Hide)
	}
	last := results[len(results)-1]
	if last.Cause == check.NotStarted {
		_, next := g.Diagnosis(last.Cause)
		return nil, cli.Hint(cli.CannotRun(decode.Verbatim(last.Got)), next)
	}
	if g.command == nil && workspace.LacksPackages(last.Stderr) {
		install := g.Text("exercise.fix.packages", "dir", g.folder.Dir) + "\n  " + strings.Join(g.folder.InstallCommands(), "\n  ")
		return nil, cli.Hint(cli.CannotRun(fmt.Errorf("%s lacks the SDKs, or has other versions", program.Command[0])), install)
	}
	return results, nil
}

// program returns what to grade. If a build takes long, it tells someone at a terminal why.
func (g *grader) program(ctx context.Context, e grade.Exercise, scratch string) (probe.Program, error) {
	if g.command != nil {
		return workspace.Command("", g.command...), nil
	}
	if term.IsTerminal(g.Err) {
		notice := time.AfterFunc(4*time.Second, func() { g.Say("exercise.building", "name", e.Name()) })
		defer notice.Stop()
	}
	return g.folder.Program(ctx, e, scratch)
}

// A report is the outcome of one exercise, as --json prints it.
type report struct {
	Name   string            `json:"name"`
	Core   bool              `json:"core"`
	Passed bool              `json:"passed"`
	Checks []verdict.Verdict `json:"checks"`
}

func (g *grader) report(e grade.Exercise, results []check.Result, passed bool) error {
	var verdicts []verdict.Verdict
	for _, r := range results {
		verdicts = append(verdicts, verdict.Word(g.App, "exercises", r))
	}
	last := &verdicts[len(verdicts)-1]
	if !passed {
		last.Next = strings.TrimSpace(last.Next + "\n" + g.nextStep(e, last.Result))
	}
	if g.json {
		return g.JSON(report{Name: e.Name(), Core: e.Core, Passed: passed, Checks: verdicts})
	}

	title := g.exerciseText(e, "title")
	if g.all { // Each exercise gets one line, with no evidence.
		if !passed {
			title = last.Title
		}
		verdict.Print(g.App, verdict.Verdict{Result: check.Result{ID: e.Name(), Verdict: last.Verdict}, Title: title})
		return nil
	}
	count := g.Text("exercise.count", "passed", check.Count(results, check.Pass), "all", len(e.Checks()))
	g.Rule(e.Name() + ": " + title + " (" + count + ")")
	for _, v := range verdicts {
		verdict.Print(g.App, v)
	}
	if passed {
		g.Paragraph("", term.Green, "\n"+g.exerciseText(e, "lesson"))
		g.sayHowToTry(e)
		g.say(term.Dim, "compare", "name", e.Name())
	}
	return nil
}

// nextStep says what to do about a result that did not pass.
func (g *grader) nextStep(e grade.Exercise, r check.Result) string {
	if r.ID == fileMissing {
		return "protocols exercise reset " + e.Name()
	}
	if r.ID == callsMissing {
		return g.howToCreateCalls()
	}
	get := workspace.GoGetCommand(r.Got)
	if get != "" {
		return get
	}
	var files []string
	if g.command == nil && r.ID != callsUnreadable {
		files = append(files, g.relative(g.folder.File(e)))
	}
	if e.NeedsCalls {
		files = append(files, g.callsPath(e))
	}
	next := "protocols exercise hint " + e.Name()
	if len(files) > 0 {
		next = g.Text("exercise.edit", "file", strings.Join(files, ", "), "name", e.Name())
	}
	return next
}

// sayHowToTry gives the commands that run the two projects by hand.
func (g *grader) sayHowToTry(e grade.Exercise) {
	if g.command != nil || (e.ID != "project" && e.ID != "capstone") {
		return
	}
	language := g.folder.Language
	g.say(term.Plain, "try.intro")
	commands := g.Text("exercise.try."+e.ID,
		"program", g.folder.RunCommand(language.File(e)),
		"translator", g.folder.RunCommand(language.TranslatorFile()))
	g.Printf("\n  %s\n\n", strings.ReplaceAll(commands, "\n", "\n  "))
}
