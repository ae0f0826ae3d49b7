package a2aserve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"math"
	"runtime/debug"
	"sync/atomic"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aevent"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"

	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
)

// An executor runs an agent and sees that each task ends. Left to the SDK, an
// agent that returns too soon hangs its caller, and one that fails gives no
// reason.
type executor struct {
	a2asrv.AgentExecutor
	store   *store.Store
	feeds   *feeds
	logger  *slog.Logger
	allowed context.Context // ends when a closing server will wait no longer
	running atomic.Int64
}

func (e *executor) Execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		e.running.Add(1)
		defer e.running.Add(-1)

		started := req.StoredTask != nil
		err := e.run(ctx, req, func(event a2a.Event) bool {
			started = true
			return yield(event, nil)
		})
		if ctx.Err() != nil {
			return // canceled, or already stored
		}
		if err != nil {
			// Only an A2A error was written for the caller's eyes.
			reason := "the agent failed; its log says why"
			if e.allowed.Err() != nil {
				reason = "the agent was shut down; send the message again"
			} else if !started && a2a.ErrorReason(err) != a2a.ErrorReason(a2a.ErrInternalError) {
				yield(nil, err)
				return
			}
			e.logger.Error("task failed", "task", req.TaskID, "error", err)
			if !started && !yield(tasks.Submitted(req), nil) || !yield(tasks.Status(req, a2a.TaskStateFailed, reason), nil) {
				return
			}
		}
		<-ctx.Done() // the SDK ends ctx once the last event is stored
	}
}

// run passes on the agent's events up to the last, and fails if there is none.
func (e *executor) run(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event) bool) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(e.allowed, cancel)()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	for event, err := range e.AgentExecutor.Execute(ctx, req) {
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if !emit(event) || a2aevent.IsFinal(event) {
			return nil
		}
	}
	return errors.New("the agent returned without finishing or pausing the task")
}

// Cleanup is called by the SDK after each execution or cancellation.
func (e *executor) Cleanup(ctx context.Context, req *a2asrv.ExecutorContext, result a2a.SendMessageResult, err error) {
	switch task, made := result.(*a2a.Task); {
	case !made && req.StoredTask == nil:
		// A message that made no task must not leave its webhook behind.
		_ = e.store.Webhooks().DeleteAll(ctx, req.TaskID) // nobody is left to tell
	case made && task.Status.State == a2a.TaskStateCanceled:
		// The SDK tells no subscriber when a paused task is canceled.
		end := &a2a.TaskStatusUpdateEvent{TaskID: task.ID, ContextID: task.ContextID, Status: task.Status}
		e.feeds.publish(task.ID, &eventqueue.Message{Event: end, TaskVersion: math.MaxInt64})
	}
	if cleaner, ok := e.AgentExecutor.(a2asrv.AgentExecutionCleaner); ok {
		cleaner.Cleanup(ctx, req, result, err)
	}
}

func (e *executor) idle() bool { return e.running.Load() == 0 }
