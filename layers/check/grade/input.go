package grade

// This file grades 11.2/input, an agent that pauses a task to ask a question.

import (
	"context"
	"math/rand/v2"
	"strconv"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

var inputExercise = Exercise{
	Section: "11.2", ID: "input", start: startAgent,
	rules: []rule{
		{id: "input.asks", spec: a2aSpec + "3.4", run: inputAsks},
		{id: "input.resumes", spec: a2aSpec + "3.4", run: placeOrders(0)},
		{id: "input.apart", spec: a2aSpec + "3.4", run: placeOrders(1, 0, 2)},
	},
}

func inputAsks(ctx context.Context, a *attempt) error {
	return expectQuestion(send(ctx, a.a2a, randomWord()))
}

func expectQuestion(r probe.Reply) error {
	return check.First(
		r.Equal(taskState, "TASK_STATE_INPUT_REQUIRED"),
		expectText(r, statusText),
	)
}

// placeOrders opens one task for each number, all in the same context. Only then
// does it answer their questions, in the order that the numbers give.
func placeOrders(answerOrder ...int) step {
	return func(ctx context.Context, a *attempt) error {
		contextID := "" // The agent chooses it, in its first reply.
		var dishes, tasks []string
		for range answerOrder {
			dish := "Beijing 烤鸭 " + randomWord()
			r := a.sendInContext(ctx, dish, contextID, "")
			if err := expectQuestion(r); err != nil {
				return err
			}
			contextID = r.Get("result.task.contextId").Str
			dishes = append(dishes, dish)
			tasks = append(tasks, r.Get(taskID).Str)
		}
		for _, i := range answerOrder {
			count := strconv.Itoa(2 + rand.N(98))
			r := a.sendInContext(ctx, count, contextID, tasks[i])
			if err := check.First(expectArtifact(r, count+" x "+dishes[i]), r.Equal(taskID, tasks[i])); err != nil {
				return err
			}
		}
		return nil
	}
}
