// Package check runs a list of checks and gives each one a verdict.
//
// A [Check] tests one rule. [Run] runs the checks and returns a [Result] for
// each: the verdict and, unless it passed, the evidence. Results hold ids and
// values but no sentences, so that the caller can word them in any language.
//
// The packages below this one do the rest:
//
//   - probe starts programs and sends raw HTTP, MCP and A2A requests
//   - shape describes the fields of each message
//   - rules holds the checks of "protocols check" and of the tap
//   - grade holds the checks of the exercises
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
	Warning   Verdict = "warning"         // a SHOULD is broken, or some clients will have trouble
	Unchecked Verdict = "could-not-check" // nothing is known either way
)

// A Severity says how strongly the spec asks for a rule.
type Severity int

// The severities, named after the words that specs use.
const (
	Must   Severity = iota // breaking the rule is a [Fail]
	Should                 // breaking the rule is a [Warning]
)

// A Check tests one rule on a subject, such as an MCP server or one message.
// It must give the same verdict whichever checks have run before it.
type Check[T any] struct {
	ID       string // such as "mcp.stdout"; the key of its wording
	Spec     string // where the rule is written
	Severity Severity

	// Run returns nil for a pass, a [*Problem] for what it found, or
	// [ErrNotApplicable]. Any other error means that it could not check.
	Run func(ctx context.Context, subject T) error
}

// ErrNotApplicable leaves a check out of the results. For example, a rule
// about HTTP returns it for a server on stdio.
var ErrNotApplicable = errors.New("check does not apply")

// Evidence shows why a check did not pass.
type Evidence struct {
	Sent   string `json:"sent,omitempty"`
	Path   string `json:"path,omitempty"` // the field at fault, such as result.tools[0].name
	Got    string `json:"got,omitempty"`
	Want   string `json:"want,omitempty"`   // in notation, such as `error.code = -32601`
	Cause  Cause  `json:"slip,omitempty"`   // set if we know why the rule was broken
	Stderr string `json:"stderr,omitempty"` // the last lines of a program that died or hung

	// Also lists the other fields that break the same rule.
	Also []Field `json:"also,omitempty"`

	// Milder is what else the check found that is less bad, such as a warning
	// beside a failure. Only its verdict and its evidence count.
	Milder *Result `json:"-"`
}

// A Field is a place in a message, and what should be there.
type Field struct {
	Path string `json:"path"`
	Want string `json:"want"`
}

// Rewrite returns a copy of e in which change has been applied to every text
// that may quote a peer. Callers use it to shorten or redact the evidence.
// The copy leaves out [Evidence.Milder].
func (e Evidence) Rewrite(change func(string) string) Evidence {
	changed := Evidence{
		Sent:   change(e.Sent),
		Path:   change(e.Path),
		Got:    change(e.Got),
		Want:   change(e.Want),
		Cause:  e.Cause,
		Stderr: change(e.Stderr),
	}
	for _, field := range e.Also {
		changed.Also = append(changed.Also, Field{Path: change(field.Path), Want: change(field.Want)})
	}
	return changed
}

// A Problem is an error that carries evidence.
type Problem struct {
	Verdict Verdict // if empty, the check's severity decides
	Evidence
}

func (p *Problem) Error() string {
	return strings.TrimSpace(string(p.Cause) + " got " + p.Got + ", want " + p.Want)
}

// CouldNotCheck returns the problem of a check that learnt nothing.
func CouldNotCheck(cause Cause, sent, got string) error {
	return &Problem{Verdict: Unchecked, Evidence: Evidence{Cause: cause, Sent: sent, Got: got}}
}

// EvidenceOf returns the evidence in err, which is empty unless err is a [*Problem].
func EvidenceOf(err error) Evidence {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Evidence
	}
	return Evidence{}
}

// CauseOf returns the cause that err names, if it names one.
func CauseOf(err error) Cause { return EvidenceOf(err).Cause }

// Amend returns a changed copy of the [*Problem] in err. It returns nil and
// other errors as they are.
func Amend(err error, change func(*Problem)) error {
	p, ok := errors.AsType[*Problem](err)
	if !ok {
		return err
	}
	changed := *p
	change(&changed)
	return &changed
}

// WithCause names the cause of a problem, unless it has one already.
func WithCause(cause Cause, err error) error {
	return Amend(err, func(p *Problem) {
		if p.Cause == "" {
			p.Cause = cause
		}
	})
}

// AsWarning makes a problem a warning, unless it has a verdict already.
func AsWarning(err error) error {
	return Amend(err, func(p *Problem) {
		if p.Verdict == "" {
			p.Verdict = Warning
		}
	})
}

// AsUnchecked makes any problem a could-not-check.
func AsUnchecked(err error) error {
	return Amend(err, func(p *Problem) { p.Verdict = Unchecked })
}

// First returns the first error that is not nil. Go evaluates all the arguments
// before the call, so use it for assertions on replies that are already here,
// and never for calls that send something.
func First(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// A Result is the outcome of one check.
type Result struct {
	ID      string  `json:"id"`
	Verdict Verdict `json:"verdict"`
	Spec    string  `json:"spec,omitempty"`
	Link    string  `json:"link,omitempty"` // the web page of Spec
	SDK     string  `json:"sdk,omitempty"`  // set if every server on this SDK gets this result by default
	Evidence
}

// Run runs the checks in order, and returns the results of those that apply.
//
// It still runs them after ctx has ended, because only a check knows whether it
// applies. Its requests then end at once, and it reports that it could not check.
func Run[T any](ctx context.Context, subject T, checks []Check[T]) []Result {
	var results []Result
	for _, c := range checks {
		err := c.Run(ctx, subject)
		if errors.Is(err, ErrNotApplicable) {
			continue
		}
		if c.Severity == Should {
			err = AsWarning(err)
		}
		results = append(results, Judge(c.ID, c.Spec, err))
	}
	return results
}

// Judge turns the outcome of a check into a result. It also serves for a step
// before the checks, such as starting the program.
func Judge(id, spec string, err error) Result {
	result := Result{ID: id, Spec: spec}
	problem, isProblem := errors.AsType[*Problem](err)
	switch {
	case err == nil:
		result.Verdict = Pass
	case !isProblem:
		result.Verdict = Unchecked
		result.Evidence = Evidence{Cause: Trouble, Got: err.Error()}
	default:
		result.Verdict = cmp.Or(problem.Verdict, Fail)
		result.Evidence = problem.Evidence
	}
	return result
}

// Count says how many of the results have the verdict.
func Count(results []Result, verdict Verdict) int {
	count := 0
	for _, result := range results {
		if result.Verdict == verdict {
			count++
		}
	}
	return count
}
