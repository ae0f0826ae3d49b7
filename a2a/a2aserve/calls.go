package a2aserve

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"

	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
)

// The gate sees every call first, whichever binding brought it.
type gate struct {
	a2asrv.PassthroughCallInterceptor
	server *Server
}

func (g gate) Before(ctx context.Context, call *a2asrv.CallContext, req *a2asrv.Request) (context.Context, any, error) {
	if refusal, ok := ctx.Value(refusalKey{}).(error); ok {
		return ctx, nil, refusal
	}
	if name := store.Owner(ctx); name != "" {
		call.User = a2asrv.NewAuthenticatedUser(name, nil) // for the agent to read
	}
	switch req := req.Payload.(type) {
	case *a2a.SendMessageRequest:
		if err := g.checkMessage(ctx, req.Message); err != nil || req.Config == nil {
			return ctx, nil, err
		}
		return ctx, nil, g.checkWebhook(ctx, req.Config.PushConfig)
	case *a2a.PushConfig:
		return ctx, nil, g.checkWebhook(ctx, req)
	}
	return ctx, nil, nil
}

func (g gate) checkMessage(ctx context.Context, message *a2a.Message) error {
	switch {
	case message == nil:
		return fmt.Errorf("%w: message is required", a2a.ErrInvalidParams)
	case slices.Contains(message.Parts, nil):
		return fmt.Errorf(`%w: a part is null; send one like {"text": "1 + 2"}`, a2a.ErrInvalidParams)
	case message.Role != a2a.MessageRoleUser:
		return fmt.Errorf("%w: role is %q, and a caller's must be %q", a2a.ErrInvalidParams, message.Role, a2a.MessageRoleUser)
	case message.TaskID == "":
		return nil
	}
	stored, err := g.server.opts.Store.Get(ctx, message.TaskID)
	if err != nil {
		return err
	}
	switch state := stored.Task.Status.State; {
	case state.Terminal():
		return fmt.Errorf("%w: the task is %s; to follow it up, send only its contextId", a2a.ErrUnsupportedOperation, tasks.StateName(state))
	case tasks.Running(state):
		return fmt.Errorf("%w: the task is still %s; wait for it or cancel it", a2a.ErrUnsupportedOperation, tasks.StateName(state))
	case len(stored.Task.History) >= MaxHistory:
		return fmt.Errorf("%w: the task has %d messages; cancel it and start another", a2a.ErrUnsupportedOperation, MaxHistory)
	}
	return nil
}

// checkWebhook refuses a webhook now, while the caller can hear why, rather
// than when there is something to send.
func (g gate) checkWebhook(ctx context.Context, webhook *a2a.PushConfig) error {
	switch {
	case webhook == nil:
		return nil
	case !g.server.card.Capabilities.PushNotifications:
		return a2a.ErrPushNotificationNotSupported
	}
	if err := g.server.pusher.check(ctx, webhook.URL); err != nil {
		return fmt.Errorf("%w: this agent will not call that webhook: %w", a2a.ErrInvalidParams, err)
	}
	return nil
}

// calls is the SDK's handler with a few methods mended.
type calls struct {
	a2asrv.RequestHandler
	store *store.Store
	feeds *feeds
	open  context.Context // ends when the server closes
}

// SendMessage honours historyLength.
func (c *calls) SendMessage(ctx context.Context, req *a2a.SendMessageRequest) (a2a.SendMessageResult, error) {
	result, err := c.RequestHandler.SendMessage(ctx, req)
	if task, ok := result.(*a2a.Task); ok && req.Config != nil {
		return trimHistory(task, req.Config.HistoryLength), err
	}
	return result, err
}

// ListTasks honours historyLength.
func (c *calls) ListTasks(ctx context.Context, req *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	page, err := c.store.List(ctx, req)
	if err != nil {
		return nil, err
	}
	for i, task := range page.Tasks {
		page.Tasks[i] = trimHistory(task, req.HistoryLength)
	}
	return page, nil
}

func trimHistory(task *a2a.Task, length *int) *a2a.Task {
	if length == nil || *length >= len(task.History) {
		return task
	}
	trimmed := *task
	trimmed.History = task.History[len(task.History)-max(*length, 0):]
	return &trimmed
}

// CancelTask tries twice: the SDK's first try fails obscurely if it meets the
// task just as that pauses or finishes, and the second finds it at rest.
func (c *calls) CancelTask(ctx context.Context, req *a2a.CancelTaskRequest) (task *a2a.Task, err error) {
	for range 2 {
		// The SDK lets a stranger share the result of a cancellation under way.
		stored, getErr := c.store.Get(ctx, req.ID)
		if getErr != nil {
			return nil, getErr
		}
		if state := stored.Task.Status.State; state.Terminal() && state != a2a.TaskStateCanceled {
			return nil, fmt.Errorf("%w: it is already %s", a2a.ErrTaskNotCancelable, tasks.StateName(state))
		}
		if task, err = c.RequestHandler.CancelTask(ctx, req); err == nil {
			c.feeds.interrupt(req.ID) // the SDK tells no one when a paused task is canceled
			break
		}
	}
	return task, err
}

// SubscribeToTask sends its owner the task as it stands, then every later
// event once, through any pauses, until it finishes. The SDK's would show a
// running task to anyone.
func (c *calls) SubscribeToTask(ctx context.Context, req *a2a.SubscribeToTaskRequest) iter.Seq2[a2a.Event, error] {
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

		next := &eventqueue.Message{Event: stored.Task, TaskVersion: stored.Version}
		for err == nil && yield(next.Event, nil) && !tasks.State(next.Event).Terminal() {
			next, err = c.after(ctx, events, next)
		}
	}
}

// after returns the event that follows last.
func (c *calls) after(ctx context.Context, events *cursor, last *eventqueue.Message) (*eventqueue.Message, error) {
	for {
		next, err := events.Read(ctx)
		if err == nil && next.TaskVersion > last.TaskVersion {
			return next, nil
		}
		if err == nil {
			continue // the snapshot had it
		}
		if !errors.Is(err, eventqueue.ErrQueueClosed) {
			return nil, err
		}
		// A task can finish without an event. If more are waiting, it did not.
		stored, err := c.store.Get(ctx, last.Event.TaskInfo().TaskID)
		if err != nil {
			return nil, err
		}
		if task := stored.Task; task.Status.State.Terminal() && !events.behind() {
			end := &a2a.TaskStatusUpdateEvent{TaskID: task.ID, ContextID: task.ContextID, Status: task.Status}
			return &eventqueue.Message{Event: end, TaskVersion: stored.Version}, nil
		}
	}
}
