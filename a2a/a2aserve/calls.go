package a2aserve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2aevent"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"

	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
)

// calls is the SDK's handler with three methods mended.
type calls struct {
	a2asrv.RequestHandler
	store *store.Store
	feeds *feeds
	open  context.Context // ends when the server has closed
}

// SendMessage honours historyLength.
func (c *calls) SendMessage(ctx context.Context, req *a2a.SendMessageRequest) (a2a.SendMessageResult, error) {
	result, err := c.RequestHandler.SendMessage(ctx, req)
	if task, ok := result.(*a2a.Task); ok && req.Config != nil {
		return tasks.Recent(task, req.Config.HistoryLength), err
	}
	return result, err
}

// CancelTask tries again when the SDK fails: it does so, obscurely, if it meets
// the task just as that pauses or finishes.
func (c *calls) CancelTask(ctx context.Context, req *a2a.CancelTaskRequest) (task *a2a.Task, err error) {
	for failures := 0; ; {
		// Look first: the SDK lets a stranger share a cancellation under way.
		stored, getErr := c.store.Get(ctx, req.ID)
		if getErr != nil {
			return nil, getErr
		}
		switch state := stored.Task.Status.State; {
		case state == a2a.TaskStateCanceled:
			return stored.Task, nil // the SDK would tell the webhooks again
		case state.Terminal():
			return nil, fmt.Errorf("%w: it is already %s", a2a.ErrTaskNotCancelable, tasks.StateName(state))
		case failures == 3 || ctx.Err() != nil:
			return nil, cmp.Or(err, ctx.Err())
		}
		switch task, err = c.RequestHandler.CancelTask(ctx, req); {
		case err == nil:
			return task, nil
		case errors.Is(err, eventqueue.ErrQueueClosed):
			time.Sleep(pollInterval) // an execution is on its way out
		default:
			failures++
		}
	}
}

// SubscribeToTask sends its owner the task as it stands, then every later
// event once. The SDK's would show a running task to anyone.
func (c *calls) SubscribeToTask(ctx context.Context, req *a2a.SubscribeToTaskRequest) iter.Seq2[a2a.Event, error] {
	// A 1.0 stream lasts through pauses. In 0.3 a pause is marked "final".
	isLast := func(event a2a.Event) bool { return tasks.State(event).Terminal() }
	if call, ok := a2asrv.CallContextFrom(ctx); ok && call.ProtocolVersion == a2av0.Version {
		isLast = a2aevent.IsFinal
	}
	return func(yield func(a2a.Event, error) bool) {
		// Listen first and look second, so that no event falls in between.
		events := c.feeds.join(req.ID)
		defer c.feeds.leave(req.ID)
		stored, err := c.store.Get(ctx, req.ID)
		if err == nil && stored.Task.Status.State.Terminal() {
			err = fmt.Errorf("%w: the task is already %s; get it instead", a2a.ErrUnsupportedOperation, tasks.StateName(stored.Task.Status.State))
		}
		if err != nil {
			yield(nil, err)
			return
		}
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		defer context.AfterFunc(c.open, stop)()

		for more := yield(stored.Task, nil); more; {
			switch next, err := events.Read(ctx); {
			case errors.Is(err, eventqueue.ErrQueueClosed): // one execution ended; an answer starts another
			case err != nil:
				return
			case next.TaskVersion > stored.Version: // or the snapshot had it
				more = yield(next.Event, nil) && !isLast(next.Event)
			}
		}
	}
}
