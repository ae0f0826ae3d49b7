package grade

// This file has what the A2A exercises share.

import (
	"context"
	"fmt"
	"net/http"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

const (
	a2aSpec   = "A2A 1.0 § "
	taskID    = "result.task.id"
	taskState = "result.task.status.state"
	submitted = "TASK_STATE_SUBMITTED"
	working   = "TASK_STATE_WORKING"
	completed = "TASK_STATE_COMPLETED"
)

// startAgent starts the program as an A2A agent, and reads its card.
func startAgent(ctx context.Context, a *attempt) error {
	if err := startServer(ctx, a); err != nil {
		return err
	}
	card := a.Get(ctx, a.url+probe.CardPath)
	a.a2a = a.A2A(card)
	return card.HasStatus(http.StatusOK)
}

// send sends a text to a new task, and waits until the task ends or pauses.
func send(ctx context.Context, agent *probe.A2A, text string) probe.Reply {
	return asUnfinished(agent.Call(ctx, "SendMessage", agent.Message(text, "")))
}

// sendInContext is send for a conversation or a task that has begun. An empty id starts a new one.
func (a *attempt) sendInContext(ctx context.Context, text, contextID, task string) probe.Reply {
	agent := a.A2A(a.a2a.Card) // A client is for one goroutine.
	params := agent.Message(text, task)
	if contextID != "" {
		params["message"].(probe.Object)["contextId"] = contextID
	}
	return asUnfinished(agent.Call(ctx, "SendMessage", params))
}

// sendWithoutWaiting sends a text to a new task, and returns while the task is running.
func sendWithoutWaiting(ctx context.Context, agent *probe.A2A, text string) probe.Reply {
	params := agent.Message(text, "")
	params["configuration"] = probe.Object{"returnImmediately": true}
	return agent.Call(ctx, "SendMessage", params)
}

// asUnfinished names the cause if a task was left running. Then some SDKs never
// reply, and others reply with the task as it is.
func asUnfinished(r probe.Reply) probe.Reply {
	cause := check.CauseOf(r.Err)
	state := r.Get(taskState).Str
	if cause == check.Silent || cause == check.Endless || state == submitted || state == working {
		r.Err = &check.Problem{Evidence: check.Evidence{Cause: Unfinished, Sent: r.Sent, Got: r.Body}}
	}
	return r
}

// expectArtifact expects a completed task whose artifacts hold the text, in any number of parts.
func expectArtifact(r probe.Reply, text string) error {
	got := textAt(r, "result.task.artifacts.#.parts.#.text")
	return check.First(
		r.Equal(taskState, completed),
		r.Expect(got == text, fmt.Sprintf("result.task.artifacts[].parts[].text = %q", text)),
	)
}
