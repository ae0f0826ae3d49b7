// Package grade holds the exercises of the course, each as a list of checks.
//
// A grader sees only what a program says on the wire, so the program may be in
// any language. Its inputs are new in every run, and where the learner writes a
// client it plays the server. As in package check, results hold ids and
// evidence, and the caller words them.
//
// Read this file first, then mcp.go. There is one file for each section.
package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// An Exercise is a program for the learner to finish.
type Exercise struct {
	Section string // such as "11.1"
	ID      string // such as "weather"; unique, and the key of its wording
	Core    bool   // on the short path through the course

	start step // nil if each check runs the program itself
	rules []rule
}

// A rule is one check. Its spec is empty if only the exercise asks for it.
type rule struct {
	id, spec string
	run      step
}

// A step returns nil, or a [*check.Problem] with its evidence.
type step func(ctx context.Context, t *trial) error

// All lists the exercises in the order of the course.
func All() []Exercise {
	return slices.Concat(mcpExercises(), a2aExercises(), anpExercises(), stackExercises())
}

// Name is what the learner calls the exercise, and its folder: "11.1/weather".
func (e Exercise) Name() string { return e.Section + "/" + e.ID }

// Start is the id of the result that a program gets if it cannot be talked to.
const Start = "start"

// Checks lists the ids of the exercise's checks, in order.
func (e Exercise) Checks() (ids []string) {
	for _, c := range e.rules {
		ids = append(ids, c.id)
	}
	return ids
}

// Grade runs the checks on a program, up to the first that does not pass: each
// builds on those before it. The program has passed if the last result has.
// Nothing that was started is left running.
func (e Exercise) Grade(ctx context.Context, p probe.Probe, prog probe.Program) (results []check.Result) {
	p.Timeout = cmp.Or(p.Timeout, probe.DefaultTimeout)
	t := &trial{Probe: p, prog: prog}
	defer t.close()
	if e.start != nil {
		if err := e.start(ctx, t); err != nil {
			return []check.Result{check.Judge(Start, "", t.explain(err))}
		}
	}
	for _, c := range e.rules {
		err := c.run(ctx, t)
		if results = append(results, check.Judge(c.id, c.spec, t.explain(err))); err != nil {
			break
		}
	}
	return results
}

// Causes that only a grader can name.
const (
	Unfinished check.Cause = "slip.unfinished" // a task that never came to rest
	Rounded    check.Cause = "slip.rounded"    // an id that went through a float
	Newline    check.Cause = "slip.newline"    // the right text, and a newline too many
	Circling   check.Cause = "slip.circling"   // a crawler that would never stop
	NotJoined  check.Cause = "slip.not-joined" // no agent with the skill came to the hub
	Left       check.Cause = "slip.left"       // an agent that refused a caller by quitting
	Lines      check.Cause = "slip.lines"      // more or fewer lines of output than of input
	Late       check.Cause = "slip.late"       // progress that was held back until the end
	NoCard     check.Cause = "slip.no-card"    // a link to something other than an agent card
)

// Causes lists the slips of this package, each of which needs wording.
var Causes = []check.Cause{Unfinished, Rounded, Newline, Circling, NotJoined, Left, Lines, Late, NoCard}

// contains expects the JSON or text at path to have the word in it, in capitals or not.
func contains(r probe.Reply, path, word string) error {
	return r.Expect(strings.Contains(strings.ToLower(r.Get(path).Raw), word), path+` = "…`+word+`…"`)
}

// prints expects a program's output to be these lines, in any order.
func prints(r probe.Reply, want ...string) error {
	return r.Expect(sameSet(lines(r.Body), want), strings.Join(want, "\n"))
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// lines returns the lines that are not blank, without the space around them.
func lines(text string) (found []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			found = append(found, line)
		}
	}
	return found
}

// causeOf returns the cause that err names, if any.
func causeOf(err error) check.Cause {
	if p, ok := errors.AsType[*check.Problem](err); ok {
		return p.Cause
	}
	return ""
}
