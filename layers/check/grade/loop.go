package grade

import (
	"context"
	"strings"

	"example.com/protocols/layers/check"
)

// In this exercise the learner writes the host, and the grader plays the model.
var loopExercise = Exercise{
	Section: "11.1", ID: "loop", Core: true, start: playModel,
	rules: []rule{
		{id: "loop.turns", run: loopTurns},
		{id: "loop.several", run: loopSeveral},
		{id: "loop.error", spec: toolErrorSpec, run: loopError},
		{id: "loop.broken", run: loopBroken},
		{id: "loop.endless", run: loopEndless},
	},
}

// runScript runs the program on a script's question, and expects it to print the model's answer.
func (a *attempt) runScript(ctx context.Context, s *script) error {
	r := a.run(ctx, s.question)
	return check.First(
		a.model.expectFollowed(s, r.Err),
		check.WithCause(AnswerLost, r.Expect(strings.Contains(r.Body, s.answer), s.answer)),
	)
}

// loopTurns needs three turns. A result may have several blocks, or none.
func loopTurns(ctx context.Context, a *attempt) error {
	m := a.model
	s := m.newScript(
		[]scriptedCall{m.lookUp(randomWord())},
		[]scriptedCall{m.lookUp(randomWord(), randomWord())},
		[]scriptedCall{m.lookUp()},
	)
	if err := a.runScript(ctx, s); err != nil {
		return err
	}
	for _, request := range m.requestsFor(s) {
		if err := expectOffered(request, m.tool, "key"); err != nil {
			return err
		}
	}
	return nil
}

func loopSeveral(ctx context.Context, a *attempt) error {
	m := a.model
	calls := []scriptedCall{m.lookUp(randomWord()), m.lookUp(randomWord()), m.lookUp(randomWord())}
	return a.runScript(ctx, m.newScript(calls))
}

func loopError(ctx context.Context, a *attempt) error {
	m := a.model
	return a.runScript(ctx, m.newScript([]scriptedCall{m.lookUpAndFail(), m.lookUp(randomWord())}))
}

// loopBroken makes a model's own mistakes, and then a call that is right.
func loopBroken(ctx context.Context, a *attempt) error {
	m := a.model
	mistake := func(name, arguments string) scriptedCall {
		return scriptedCall{Call: newCall(name, arguments), fails: true, needsReason: true}
	}
	broken := mistake(m.tool, `{"key": "`+randomWord())
	s := m.newScript(
		[]scriptedCall{broken},
		[]scriptedCall{mistake("no_such_tool", "{}")},
		[]scriptedCall{mistake(m.tool, `["a list"]`), m.lookUp(randomWord())},
	)
	if err := a.runScript(ctx, s); err != nil {
		return err
	}
	if err := check.WithCause(RanBroken, m.expectRuns(broken, 0)); err != nil {
		return err
	}
	// Some models write nothing at all for "no arguments". A program may refuse that, or make the call.
	return a.runScript(ctx, m.newScript([]scriptedCall{mistake(m.tool, "")}))
}

func loopEndless(ctx context.Context, a *attempt) error {
	s := a.model.endlessScript()
	r := a.run(ctx, s.question)
	if check.CauseOf(r.Err) == check.Crashed {
		r.Err = nil // A failing exit status is a good way to give up.
	}
	return check.First(a.model.expectGaveUp(s), r.Err)
}
