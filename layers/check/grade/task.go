package grade

// This file grades 11.2/task, an agent that completes a task with an artifact.

import (
	"context"
	"strings"

	"example.com/protocols/layers/check"
)

var taskExercise = Exercise{
	Section: "11.2", ID: "task", start: startAgent,
	rules: []rule{
		{id: "task.completed", spec: a2aSpec + "3.1.1", run: taskCompleted},
		{id: "task.artifact", spec: a2aSpec + "3.7", run: taskArtifact},
	},
}

func taskCompleted(ctx context.Context, a *attempt) error {
	r := send(ctx, a.a2a, randomWord())
	err := r.Equal(taskState, completed)
	if r.Get("result.message").Exists() {
		return check.WithCause(NoTask, err)
	}
	return err
}

func taskArtifact(ctx context.Context, a *attempt) error {
	for _, text := range []string{randomWord(), "Hello, " + randomWord() + " 你好 42"} {
		if err := expectArtifact(send(ctx, a.a2a, text), strings.ToUpper(text)); err != nil {
			return err
		}
	}
	return nil
}
