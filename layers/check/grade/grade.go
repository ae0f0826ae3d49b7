// Package grade holds the exercises of the course, each as a list of checks.
//
// A grader sees only the messages that a program sends, so the program may be
// in any language. The inputs are new in every run. Where the learner writes a
// client, the grader plays the server. As in package check, a result holds ids
// and evidence, and the caller turns them into sentences.
//
// Read this file first, then attempt.go and mcp.go.
package grade

import (
	"context"
	"slices"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// An Exercise is a program for the learner to finish.
type Exercise struct {
	Section string // such as "11.1"
	ID      string // such as "weather"; unique, and the key of its messages
	Core    bool   // on the short path through the course

	// If NeedsCalls is set, the caller of Grade first fills in Calls from the learner's [CallsFile].
	NeedsCalls bool
	Calls      []Call

	start step // starts the program; nil if each check runs it itself
	rules []rule
}

// A rule is one check of an exercise.
type rule struct {
	id   string
	spec string // where the rule is written; empty if only the exercise asks for it
	run  step
}

// A step returns nil, or a [*check.Problem] with its evidence.
type step func(ctx context.Context, a *attempt) error

// All lists the exercises in the order of the course.
func All() []Exercise {
	return []Exercise{
		weatherExercise, divideExercise, logsExercise, projectExercise, loopExercise,
		contextExercise, httpExercise, clientExercise, replyExercise,
		cardExercise, assistantExercise, taskExercise, streamExercise, inputExercise, teamExercise,
		didExercise, signExercise, replayExercise, crawlExercise, hubExercise,
		chooseExercise, wrapExercise, capstoneExercise,
	}
}

// Name is what the learner calls the exercise, and its folder: "11.1/weather".
func (e Exercise) Name() string { return e.Section + "/" + e.ID }

// Start is the id of the result that a program gets if we cannot talk to it.
const Start = "start"

// Checks lists the ids of the exercise's checks, in order.
func (e Exercise) Checks() []string {
	var ids []string
	for _, r := range e.rules {
		ids = append(ids, r.id)
	}
	return ids
}

// Grade runs the checks on a program. It stops at the first that does not pass,
// because each builds on those before it. So the program has passed if the last
// result has. Nothing that was started is left running.
func (e Exercise) Grade(ctx context.Context, p probe.Probe, program probe.Program) []check.Result {
	p.Timeout = p.AnswerTimeout()
	program.Env = slices.Clone(program.Env) // The checks add to it.
	a := &attempt{Probe: p, program: program, calls: e.Calls}
	defer a.close()

	if e.start != nil {
		if err := e.start(ctx, a); err != nil {
			return []check.Result{check.Judge(Start, "", a.explain(err))}
		}
	}
	var results []check.Result
	for _, r := range e.rules {
		if err := r.run(ctx, a); err != nil {
			return append(results, check.Judge(r.id, r.spec, a.explain(err)))
		}
		results = append(results, check.Judge(r.id, r.spec, nil))
	}
	return results
}
