package checkcmd

// This file decides whether a run has passed.

import (
	"errors"
	"slices"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
)

// staleID is the id of the result that lists the stale entries of a baseline.
const staleID = "baseline"

// An outcome is a result in the reader's language, with what it means for this run.
type outcome struct {
	verdict.Verdict
	Known bool `json:"known,omitempty"` // the baseline accepts it

	failsRun bool
}

// conclude prints the report, writes the files that were asked for, and returns
// the error that sets the exit code.
func (c *command) conclude(report rules.Report, known baseline) error {
	incomplete := c.whyIncomplete(report)
	if c.updateBaseline && incomplete == nil {
		known = known.updated(report.Results, c.opts.Skip)
		if err := known.write(c.baselineFile); err != nil {
			return cli.CannotRun(err)
		}
		c.app.Say("check.baseline.written", "file", c.baselineFile, "count", len(known.findings))
	}

	var outcomes []outcome
	for _, result := range report.Results {
		o := outcome{Verdict: c.word(result), Known: known.accepts(result)}
		isBad := result.Verdict == check.Fail || c.strict && result.Verdict == check.Warning
		o.failsRun = isBad && !o.Known
		outcomes = append(outcomes, o)
	}
	stale := known.stale(report.Results, c.opts.Skip)
	if len(stale) > 0 && incomplete == nil {
		outcomes = append(outcomes, c.staleOutcome(stale))
	}
	// The results come worst first. Known findings move down, below the new ones.
	slices.SortStableFunc(outcomes, func(a, b outcome) int { return a.rank() - b.rank() })

	if err := c.print(report, outcomes); err != nil {
		return err
	}
	if c.junitFile != "" {
		if err := c.writeJUnit(report, outcomes, incomplete); err != nil {
			return cli.CannotRun(err)
		}
	}
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.failsRun }) {
		return cli.ErrReported
	}
	if incomplete != nil {
		return cli.CannotRun(incomplete)
	}
	return nil
}

func (o outcome) rank() int {
	if o.Known {
		return rules.Rank(check.Unchecked)
	}
	return rules.Rank(o.Result.Verdict)
}

// whyIncomplete returns an error if a run without failures still proves too little.
func (c *command) whyIncomplete(report rules.Report) error {
	results := report.Results
	if report.Protocol == "" || check.Count(results, check.Unchecked) == len(results) {
		return errors.New("nothing could be checked")
	}
	if len(c.opts.Calls) > 0 && report.Protocol != wire.MCP {
		return errors.New("--call is for MCP, and this server speaks another protocol")
	}
	if c.opts.Message != "" && report.Protocol != wire.A2A {
		return errors.New("--send is for A2A, and this server speaks another protocol")
	}
	for _, result := range results {
		if result.Verdict != check.Unchecked {
			continue
		}
		switch {
		case result.Cause == check.SameCause: // Another check has reported it.
		case result.Cause == check.NotValidated: // The call gave what the user expected.
		case result.Cause == check.OutOfTime:
			return errors.New("the run reached its time limit before all checks were done")
		case result.ID == "mcp.call":
			return errors.New("the result of --call could not be checked")
		case result.ID == rules.Send && result.Cause == rules.NeedsExtension:
			return errors.New("the result of --send could not be checked")
		case result.ID == "mcp.lists":
			return errors.New("the server's lists could not be read")
		}
	}
	return nil
}

func (c *command) staleOutcome(stale []finding) outcome {
	result := check.Result{ID: staleID, Verdict: check.Fail, Evidence: check.Evidence{Path: c.baselineFile}}
	for _, f := range stale {
		result.Got += f.String() + "\n"
	}
	o := outcome{Verdict: verdict.Word(c.app, "check", result), failsRun: true}
	o.Next = c.app.Text("check.baseline.update")
	return o
}
