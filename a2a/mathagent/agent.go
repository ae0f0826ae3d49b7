package mathagent

import (
	"context"
	"errors"
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/planner"
)

// Agent is the math agent. It implements [a2asrv.AgentExecutor].
type Agent struct {
	calculator *calculatorClient
	memory     memoryLimit
}

// New returns an agent that connects to its calculator when it first needs
// it, and again whenever that connection is lost.
func New(connect Connect) *Agent {
	return &Agent{calculator: newCalculatorClient(connect), memory: newMemoryLimit()}
}

// Execute handles one message. The server stores each event that it yields, and
// passes the event on to the caller, to subscribers and to webhooks.
func (a *Agent) Execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		setStatus := func(state a2a.TaskState, text string) bool {
			return yield(tasks.Status(req, state, text), nil)
		}

		// Send the task first, so that the caller learns its id.
		task := tasks.Submitted(req)
		if !yield(task, nil) {
			return
		}
		release, err := a.memory.reserve(ctx, task)
		if err != nil {
			return
		}
		defer release()

		// Unlike a tool, an agent may ask for more input, or decline the task.
		plan, err := readQuestion(task)
		if missing, ok := errors.AsType[*planner.MissingNumberError](err); ok {
			setStatus(a2a.TaskStateInputRequired, "Which number is missing? "+missing.Gap())
			return
		}
		if err != nil {
			setStatus(a2a.TaskStateRejected, err.Error())
			return
		}

		// Each step is an MCP call. Canceling the task ends ctx, which ends the call.
		answer, err := plan.Run(ctx, a.calculator, func(step planner.Step) error {
			if !setStatus(a2a.TaskStateWorking, step.String()) {
				return errStopped
			}
			return nil
		})
		if errors.Is(err, errStopped) {
			return
		}
		if err != nil {
			setStatus(a2a.TaskStateFailed, err.Error())
			return
		}

		// A status message only reports progress. The result is an artifact.
		result := a2a.NewArtifactEvent(req, a2a.NewTextPart(answer.Text))
		result.Artifact.Name = "answer"
		result.LastChunk = true
		if yield(result, nil) {
			setStatus(a2a.TaskStateCompleted, "")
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
