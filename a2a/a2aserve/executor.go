package a2aserve

import (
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
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/secret"
)

// An executor runs the agent, and makes sure that each task ends with a reason,
// even if the agent returns too soon, fails or panics.
type executor struct {
	a2asrv.AgentExecutor
	sdk      a2asrv.RequestHandler // the handler that calls this executor
	store    *outlineStore
	webhooks webhookStore
	queues   *eventQueues
	secrets  *secret.Set
	logger   *slog.Logger
	working  context.Context // ends when a closing server will wait no longer
	running  workCounter
	pausing  sync.Map // from a2a.TaskID to a channel; see waitForPause
}

func (e *executor) Execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		size := tasks.Size(req.Message) + tasks.Size(req.Metadata)
		e.running.start(size)
		defer e.running.finish(size)

		defer e.pausing.CompareAndDelete(req.TaskID, ctx.Done())

		hasTask := req.StoredTask != nil
		isFirstEvent := true
		emit := func(event a2a.Event) bool {
			mustWait := isFirstEvent && !a2aevent.IsFinal(event)
			isFirstEvent = false
			if task, ok := event.(*a2a.Task); ok && !hasTask {
				event = e.store.holdNewTask(req.TaskID, task)
			}
			hasTask = true
			if tasks.Paused(tasks.State(event)) {
				e.pausing.Store(req.TaskID, ctx.Done())
			}
			if mustWait {
				return e.yieldAndWait(ctx, req.TaskID, event, yield)
			}
			return yield(event, nil)
		}

		err := e.runAgent(ctx, req, emit)
		if ctx.Err() != nil {
			return // The task was canceled, or its last event is stored already.
		}
		if err != nil {
			if !hasTask && isForCaller(err) {
				yield(nil, err)
				return
			}
			e.logger.Error("task failed", "task", req.TaskID, "error", err)
			if !hasTask && !emit(tasks.Submitted(req)) {
				return
			}
			if !emit(tasks.Status(req, a2a.TaskStateFailed, e.failureReason())) {
				return
			}
		}
		<-ctx.Done() // The SDK ends ctx once it has stored the last event.
	}
}

// waitForPause waits if the SDK is just now pausing a task. A caller who polls can see
// the pause in the store a moment before the SDK would accept their answer.
func (e *executor) waitForPause(ctx context.Context, id a2a.TaskID) {
	if paused, ok := e.pausing.Load(id); ok {
		select {
		case <-paused.(<-chan struct{}):
		case <-ctx.Done():
		}
	}
}

// yieldAndWait yields an event, and reports whether it was then stored. The SDK
// stores events in the background. An agent that went on at once could do its work
// for a task that a full disk or a crash then loses, and so would do it twice.
func (e *executor) yieldAndWait(ctx context.Context, id a2a.TaskID, event a2a.Event, yield func(a2a.Event, error) bool) bool {
	stored := e.queues.join(id) // The SDK publishes each event once it is stored.
	defer e.queues.leave(id)
	if !yield(event, nil) {
		return false
	}
	published, err := stored.Read(ctx)
	return err == nil && !tasks.State(published.Event).Terminal()
}

// isForCaller reports whether err is one of A2A's errors. Any other error may
// hold private details, and goes only to the log.
func isForCaller(err error) bool {
	return a2a.ErrorReason(err) != a2a.ErrorReason(a2a.ErrInternalError)
}

func (e *executor) failureReason() string {
	if e.working.Err() != nil {
		return "the agent was shut down, and may have done some of the work; to try again, send a new message"
	}
	return "the agent failed; its log says why"
}

// runAgent passes on the agent's events up to the one that finishes or pauses
// the task. It returns an error if there is no such event.
func (e *executor) runAgent(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event) bool) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stopWatching := context.AfterFunc(e.working, cancel)
	defer stopWatching()
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()

	var state a2a.TaskState
	for event, err := range e.AgentExecutor.Execute(ctx, req) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
		if !emit(e.withoutSecrets(event)) || a2aevent.IsFinal(event) {
			return nil
		}
		state = tasks.State(event)
	}
	if state == a2a.TaskStateAuthRequired {
		emit(newEndMark(req))
		return nil
	}
	return errors.New("the agent returned without finishing or pausing the task")
}

// withoutSecrets hides the agent's credentials in the reason for a failure.
func (e *executor) withoutSecrets(event a2a.Event) a2a.Event {
	update, ok := event.(*a2a.TaskStatusUpdateEvent)
	if !ok || update.Status.State != a2a.TaskStateFailed {
		return event
	}
	clean := *update
	clean.Status.Message = tasks.ChangeText(update.Status.Message, e.secrets.Hide)
	return &clean
}

// Cleanup is called by the SDK after each execution or cancellation.
func (e *executor) Cleanup(ctx context.Context, req *a2asrv.ExecutorContext, result a2a.SendMessageResult, err error) {
	isCancellation := req.Message == nil
	if isCancellation && errors.Is(err, eventqueue.ErrQueueClosed) {
		waitForRemoval(ctx, e.sdk, req.TaskID)
	}
	result, _ = wholeTask(ctx, e.store.Store, result) // If this fails, the outline still has the state.
	task, isTask := result.(*a2a.Task)
	if isTask {
		announceCancellation(e.queues, task)
	} else if req.StoredTask == nil {
		// The message made no task, so remove what was kept for that task.
		e.store.forget(req.TaskID)
		if err := e.webhooks.DeleteAll(ctx, req.TaskID); err != nil {
			e.logger.Warn("deleting webhooks", "task", req.TaskID, "error", err)
		}
	}
	if cleaner, ok := e.AgentExecutor.(a2asrv.AgentExecutionCleaner); ok {
		cleaner.Cleanup(ctx, req, result, err)
	}
}

// A workCounter counts jobs in progress and their bytes. It is like a
// [sync.WaitGroup], but a wait can time out.
type workCounter struct {
	mu    sync.Mutex
	count int
	bytes int
	idle  chan struct{} // closed when count returns to zero
}

func (c *workCounter) start(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.count == 0 {
		c.idle = make(chan struct{})
	}
	c.count++
	c.bytes += bytes
}

func (c *workCounter) finish(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.count--
	c.bytes -= bytes
	if c.count == 0 {
		close(c.idle)
	}
}

func (c *workCounter) totals() (count, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.count, c.bytes
}

// wait reports whether all jobs finished before ctx ended.
func (c *workCounter) wait(ctx context.Context) bool {
	c.mu.Lock()
	count := c.count
	idle := c.idle
	c.mu.Unlock()
	if count == 0 {
		return true
	}
	select {
	case <-idle:
		return true
	case <-ctx.Done():
		return false
	}
}

func (c *workCounter) waitFor(timeout time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return c.wait(ctx)
}
