package a2aserve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aevent"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"golang.org/x/sync/semaphore"

	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
)

// An executor runs an agent and sees that each task ends. Left to the SDK, an
// agent that returns too soon hangs its caller, and one that fails gives no
// reason.
type executor struct {
	a2asrv.AgentExecutor
	store  *store.Store
	logger *slog.Logger

	slots   *semaphore.Weighted // one is taken by each running task, and all by drain
	allowed context.Context     // ends when drain runs out of patience
	abort   context.CancelFunc
	drained sync.Once
}

func newExecutor(agent a2asrv.AgentExecutor, tasks *store.Store, logger *slog.Logger) *executor {
	e := &executor{AgentExecutor: agent, store: tasks, logger: logger, slots: semaphore.NewWeighted(store.MaxUnfinished)}
	e.allowed, e.abort = context.WithCancel(context.Background())
	return e
}

func (e *executor) Execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		if !e.slots.TryAcquire(1) {
			// An error would fail a paused task, whose answer can wait.
			if req.StoredTask != nil {
				yield(tasks.Status(req, a2a.TaskStateInputRequired, errBusy.Error()), nil)
			} else {
				yield(nil, fmt.Errorf("%w: %w", a2a.ErrServerError, errBusy))
			}
			return
		}
		defer e.slots.Release(1)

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

var errBusy = errors.New("the agent is full or shutting down; try again later")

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

// Cleanup is called by the SDK after each execution. One that made no task
// must not leave its webhook behind.
func (e *executor) Cleanup(ctx context.Context, req *a2asrv.ExecutorContext, result a2a.SendMessageResult, err error) {
	if _, made := result.(*a2a.Task); !made && req.StoredTask == nil {
		_ = e.store.Webhooks().DeleteAll(ctx, req.TaskID) // nobody is left to tell
	}
	if cleaner, ok := e.AgentExecutor.(a2asrv.AgentExecutionCleaner); ok {
		cleaner.Cleanup(ctx, req, result, err)
	}
}

// drain waits for the running tasks, and cancels them when ctx ends. While it
// waits for all the slots, and ever after, no task can take one.
func (e *executor) drain(ctx context.Context) (err error) {
	e.drained.Do(func() {
		defer context.AfterFunc(ctx, e.abort)()
		// Even then, do not wait for ever on an agent that will not stop.
		grace, cancel := context.WithCancel(context.Background())
		defer cancel()
		defer context.AfterFunc(e.allowed, func() { time.AfterFunc(5*time.Second, cancel) })()
		if e.slots.Acquire(grace, store.MaxUnfinished) != nil {
			err = errors.New("a task is still running: the agent ignores its context")
		}
	})
	return err
}
