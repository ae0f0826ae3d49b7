// Package check judges a program by what it says on the wire.
//
// A [Check] tries one rule and [Run] gives each a [Result]: a verdict and,
// unless it passed, the evidence. A [Probe] does the talking. It starts
// programs and speaks raw HTTP, MCP and A2A, with no SDK in between to mend
// or hide a mistake, and every [Reply] keeps the bytes that crossed.
//
// Read check.go and reply.go first, then the table in mcpchecks.go. [Inspect]
// points those tables at anyone's server; an exercise is another such table.
//
// Results hold ids and values, never sentences: the caller words them.
package check

import (
	"cmp"
	"context"
	"errors"
	"strings"
)

// A Verdict is what a check concluded.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"            // a MUST is broken
	Warning   Verdict = "warning"         // a SHOULD is broken, or clients will stumble
	Unchecked Verdict = "could-not-check" // nothing is known either way
)

// A Check tries one rule on a subject, such as an [MCP] connection.
type Check[T any] struct {
	ID     string // such as "mcp.stdout"; the key of its wording
	Spec   string // where the rule is written
	Should bool   // the rule is no MUST, so breaking it is only a warning

	// Run returns nil for a pass, a [*Problem] for what it found, or
	// [ErrNotApplicable]. Any other error means that it could not check.
	Run func(subject T, ctx context.Context) error
}

// For the Should column of a table of checks.
const must, should = false, true

// ErrNotApplicable leaves a check out of the results, as a rule for HTTP is
// for a server on stdio.
var ErrNotApplicable = errors.New("check does not apply")

// only leaves a check of a table out unless it applies.
func only[T any](applies bool, run func(T, context.Context) error) func(T, context.Context) error {
	if applies {
		return run
	}
	return func(T, context.Context) error { return ErrNotApplicable }
}

// Evidence shows why a check did not pass.
type Evidence struct {
	Sent   string `json:"sent,omitempty"`
	Got    string `json:"got,omitempty"`
	Want   string `json:"want,omitempty"`   // in notation, such as `error.code = -32601`
	Cause  Cause  `json:"slip,omitempty"`   // the cause, if more is known than that the rule is broken
	Stderr string `json:"stderr,omitempty"` // its last lines, from a program that died or hung
}

// Texts returns the fields that may quote a peer, so that a caller can shorten
// or redact them.
func (e *Evidence) Texts() []*string { return []*string{&e.Sent, &e.Got, &e.Want, &e.Stderr} }

// A Problem is the error by which a check or a probe hands over its evidence.
type Problem struct {
	Verdict Verdict // Fail if empty
	Evidence
}

func (p *Problem) Error() string {
	return strings.TrimSpace(string(p.Cause) + " got " + p.Got + ", want " + p.Want)
}

// WithCause names the slip behind err, unless a cause is known already.
// It passes nil and other errors through.
func WithCause(slip Cause, err error) error {
	return amend(err, func(p *Problem) { p.Cause = cmp.Or(p.Cause, slip) })
}

// soften makes a failure a warning.
func soften(err error) error {
	return amend(err, func(p *Problem) { p.Verdict = cmp.Or(p.Verdict, Warning) })
}

// inconclusive makes any problem a could-not-check.
func inconclusive(err error) error {
	return amend(err, func(p *Problem) { p.Verdict = Unchecked })
}

// blameHangUp counts a missing HTTP response against a server that is known to be there.
func blameHangUp(err error) error {
	if causeOf(err) != Unreachable {
		return err
	}
	return amend(err, func(p *Problem) { p.Verdict = "" })
}

// amend changes a copy, since several checks may report the same problem.
func amend(err error, change func(*Problem)) error {
	p, ok := errors.AsType[*Problem](err)
	if !ok {
		return err
	}
	changed := *p
	change(&changed)
	return &changed
}

// A Result is the outcome of one check.
type Result struct {
	ID      string  `json:"id"`
	Verdict Verdict `json:"verdict"`
	Spec    string  `json:"spec,omitempty"`
	Evidence
}

// Run runs the checks in order. Once ctx has ended, the rest could not be checked.
func Run[T any](ctx context.Context, subject T, checks []Check[T]) []Result {
	var results []Result
	for _, c := range checks {
		err := ctx.Err()
		if err == nil {
			err = c.Run(subject, ctx)
		}
		if c.Should {
			err = soften(err)
		}
		if !errors.Is(err, ErrNotApplicable) {
			results = append(results, Judge(c.ID, c.Spec, err))
		}
	}
	return results
}

// Judge turns the outcome of a check, or of a step before it such as starting
// the program, into a result.
func Judge(id, spec string, err error) Result {
	r := Result{ID: id, Spec: spec, Verdict: Pass}
	if p, ok := errors.AsType[*Problem](err); ok {
		r.Verdict, r.Evidence = cmp.Or(p.Verdict, Fail), p.Evidence
	} else if err != nil {
		r.Verdict, r.Evidence = Unchecked, Evidence{Cause: Trouble, Got: err.Error()}
	}
	return r
}

// Count says how many of the results have the verdict.
func Count(results []Result, v Verdict) (n int) {
	for _, r := range results {
		if r.Verdict == v {
			n++
		}
	}
	return n
}
