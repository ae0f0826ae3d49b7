package mathagent

import (
	"context"
	"errors"
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"golang.org/x/sync/semaphore"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/planner"
)

// Agent is the math agent. It implements [a2asrv.AgentExecutor].
type Agent struct {
	calculator *connection
}

// New returns an agent that connects to its calculator when it first needs
// it, and again whenever that connection is lost.
func New(connect Connect) *Agent {
	return &Agent{&connection{connect: connect, lock: semaphore.NewWeighted(1)}}
}

// Execute handles one message. The server stores each event that it yields and
// passes it on to the caller, to subscribers and to webhooks.
func (a *Agent) Execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		status := func(state a2a.TaskState, text string) bool {
			return yield(tasks.Status(req, state, text), nil)
		}

		// First the task itself, so that the caller learns its id.
		task := tasks.Submitted(req)
		if !yield(task, nil) {
			return
		}

		// Unlike a tool, an agent may ask back, or decline.
		plan, err := planner.Parse(question(task))
		if gap, ok := errors.AsType[*planner.MissingNumberError](err); ok {
			status(a2a.TaskStateInputRequired, "Which number is missing? "+gap.Gap())
			return
		} else if err != nil {
			status(a2a.TaskStateRejected, err.Error())
			return
		}

		// Each step is an MCP call. Canceling the task ends ctx, and so the call.
		answer, err := plan.Run(ctx, a.calculator, func(step planner.Step) error {
			if !status(a2a.TaskStateWorking, step.String()) {
				return errStopped
			}
			return nil
		})
		if errors.Is(err, errStopped) {
			return
		} else if err != nil {
			status(a2a.TaskStateFailed, err.Error())
			return
		}

		// Status messages are talk about the work. The result is an artifact.
		result := a2a.NewArtifactEvent(req, a2a.NewTextPart(answer.Text))
		result.Artifact.Name, result.LastChunk = "answer", true
		if yield(result, nil) {
			status(a2a.TaskStateCompleted, "")
		}
	}
}

var errStopped = errors.New("the server wants no more events")

// Cancel agrees to stop. The server then ends the context of Execute.
func (a *Agent) Cancel(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		yield(tasks.Status(req, a2a.TaskStateCanceled, ""), nil)
	}
}

// question is the caller's first message, with later ones in its gaps: "12 /"
// and "4" make "12 / 4". The task's history is all the memory that the agent
// has, so a paused task can be answered even after a restart.
func question(task *a2a.Task) string {
	text := tasks.Text(task.History[0])
	replies := task.History[1:]
	for i, message := range replies {
		// Of two replies in a row, the first never reached the agent.
		if message.Role != a2a.MessageRoleUser || i+1 < len(replies) && replies[i+1].Role == a2a.MessageRoleUser {
			continue
		}
		// A reply that is no number leaves the gap, and the agent asks again.
		if filled, err := planner.Supply(text, tasks.Text(message)); err == nil {
			text = filled
		}
	}
	return text
}
