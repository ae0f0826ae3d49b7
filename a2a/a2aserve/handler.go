package a2aserve

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/secret"
)

// handler is the SDK's handler, with our own version of the methods that must
// keep one caller's tasks and secrets from another.
type handler struct {
	a2asrv.RequestHandler
	executor *executor
	store    Store
	queues   *eventQueues
	sending  context.Context // ends when the server has closed
}

// CancelTask cancels one of the caller's tasks.
func (h *handler) CancelTask(ctx context.Context, req *a2a.CancelTaskRequest) (*a2a.Task, error) {
	return retryCancel(ctx, func() (*a2a.Task, error) {
		// Loading the task checks that the caller owns it.
		stored, err := h.store.Get(ctx, req.ID)
		if err != nil {
			return nil, err
		}
		state := stored.Task.Status.State
		if state == a2a.TaskStateCanceled {
			return stored.Task, nil // Do not notify the webhooks a second time.
		}
		if state.Terminal() {
			return nil, fmt.Errorf("%w: it is already %s", a2a.ErrTaskNotCancelable, tasks.StateName(state))
		}
		canceled, err := h.RequestHandler.CancelTask(ctx, req)
		if err != nil {
			return nil, err
		}
		return wholeTask(ctx, h.store, canceled)
	})
}

// SubscribeToTask follows a task that has not finished.
func (h *handler) SubscribeToTask(ctx context.Context, req *a2a.SubscribeToTaskRequest) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		isSnapshot := true
		for event, err := range h.follow(ctx, req.ID) {
			state := tasks.State(event)
			if isSnapshot && state.Terminal() {
				yield(nil, fmt.Errorf("%w: the task is already %s; get it instead", a2a.ErrUnsupportedOperation, tasks.StateName(state)))
				return
			}
			if !yield(event, err) || err != nil {
				return
			}
			if !isSnapshot && endsStream(ctx, event) {
				return
			}
			isSnapshot = false
		}
	}
}

// follow sends the owner a snapshot of the task, and then each later event exactly
// once. It goes on until the loop over it ends, or the server closes.
func (h *handler) follow(ctx context.Context, id a2a.TaskID) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		// Start listening before taking the snapshot, so that no event is missed.
		events := h.queues.join(id)
		defer h.queues.leave(id)
		snapshot, err := h.store.Get(ctx, id)
		if err != nil {
			yield(nil, err)
			return
		}
		if !yield(snapshot.Task, nil) {
			return
		}

		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		stopWatching := context.AfterFunc(h.sending, cancel)
		defer stopWatching()
		for {
			next, err := events.Read(ctx)
			if errors.Is(err, eventqueue.ErrQueueClosed) {
				continue // The task has paused. An answer will start it again.
			}
			if err != nil {
				return
			}
			if next.TaskVersion <= snapshot.Version {
				continue // The snapshot already includes this event.
			}
			if !yield(next.Event, nil) {
				return
			}
		}
	}
}

// endsStream reports whether event is the last of a subscription. In 1.0 a
// subscription goes on through a pause, and in 0.3 it does not.
func endsStream(ctx context.Context, event a2a.Event) bool {
	if callerVersion(ctx) == a2av0.Version {
		return !tasks.Running(tasks.State(event))
	}
	return tasks.State(event).Terminal()
}

func callerVersion(ctx context.Context) a2a.ProtocolVersion {
	if call, ok := a2asrv.CallContextFrom(ctx); ok {
		return call.ProtocolVersion
	}
	return a2a.Version
}

// GetTaskPushConfig returns one webhook.
func (h *handler) GetTaskPushConfig(ctx context.Context, req *a2a.GetTaskPushConfigRequest) (*a2a.PushConfig, error) {
	config, err := h.RequestHandler.GetTaskPushConfig(ctx, req)
	if err != nil {
		return nil, err
	}
	return hideSecrets(ctx, config), nil
}

// ListTaskPushConfigs returns a task's webhooks.
func (h *handler) ListTaskPushConfigs(ctx context.Context, req *a2a.ListTaskPushConfigRequest) (*a2a.ListTaskPushConfigResponse, error) {
	list, err := h.RequestHandler.ListTaskPushConfigs(ctx, req)
	if err != nil {
		return nil, err
	}
	for i, config := range list.Configs {
		list.Configs[i] = hideSecrets(ctx, config)
	}
	return list, nil
}

// hideSecrets removes a webhook's credentials if the caller is anonymous. All
// anonymous callers share their tasks, so this may not be the one who set them.
func hideSecrets(ctx context.Context, config *a2a.PushConfig) *a2a.PushConfig {
	if tasks.Owner(ctx) != "" {
		return config
	}
	hidden := *config
	hidden.URL = secret.URL(config.URL)
	hidden.Token = ""
	if config.Auth != nil {
		hidden.Auth = &a2a.PushAuthInfo{Scheme: config.Auth.Scheme}
	}
	return &hidden
}
