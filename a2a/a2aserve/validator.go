package a2aserve

import (
	"context"
	"fmt"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/limit"
)

// Limits on what callers may add. Bytes are counted by [tasks.Size].
const (
	MaxHistory      = 200      // messages in a task
	MaxHistoryBytes = 8 << 20  // the messages of a task that has more than one
	MaxRunning      = 10_000   // tasks that run at once
	MaxRunningBytes = 64 << 20 // the requests that those tasks work on
	MaxWebhookBytes = 8 << 10  // a webhook's URL, token and credentials
)

// The validator sees each call before the SDK handles it, whatever the binding.
type validator struct {
	a2asrv.PassthroughCallInterceptor
	server *Server
}

func (v validator) Before(ctx context.Context, call *a2asrv.CallContext, req *a2asrv.Request) (context.Context, any, error) {
	owner := tasks.Owner(ctx)
	if owner != "" {
		call.User = a2asrv.NewAuthenticatedUser(owner, nil) // The agent can read this.
	}
	return ctx, nil, v.check(ctx, req.Payload)
}

func (v validator) check(ctx context.Context, request any) error {
	if refusal, ok := ctx.Value(refusalKey{}).(error); ok {
		return refusal
	}
	switch req := request.(type) {
	case *a2a.SendMessageRequest:
		return v.checkSend(ctx, req)
	case *a2a.PushConfig:
		return v.checkWebhook(ctx, req)
	case *a2a.GetTaskRequest:
		return checkHistoryLength(req.HistoryLength)
	case *a2a.ListTasksRequest:
		return checkHistoryLength(req.HistoryLength)
	}
	return nil
}

func checkHistoryLength(length *int) error {
	if length != nil && *length < 0 {
		return fmt.Errorf("%w: historyLength is %d, and must be 0 or more", a2a.ErrInvalidParams, *length)
	}
	return nil
}

// checkSend runs before the SDK adds the message to its task's history, so a
// refused answer leaves the task as it was.
func (v validator) checkSend(ctx context.Context, req *a2a.SendMessageRequest) error {
	message := req.Message
	switch {
	case message == nil:
		return fmt.Errorf("%w: message is required", a2a.ErrInvalidParams)
	case slices.Contains(message.Parts, nil):
		return fmt.Errorf(`%w: a part is null; send one like {"text": "1 + 2"}`, a2a.ErrInvalidParams)
	case message.Role != a2a.MessageRoleUser:
		return fmt.Errorf("%w: role is %.40q, and a caller's must be %q", a2a.ErrInvalidParams, message.Role, a2a.MessageRoleUser)
	}
	if err := v.checkRoom(tasks.Size(message) + tasks.Size(req.Metadata)); err != nil {
		return err
	}
	if message.TaskID != "" {
		if err := v.checkAnswer(ctx, message); err != nil {
			return err
		}
	}
	if req.Config == nil {
		return nil
	}
	if err := checkHistoryLength(req.Config.HistoryLength); err != nil {
		return err
	}
	return v.checkWebhook(ctx, req.Config.PushConfig)
}

func (v validator) checkRoom(size int) error {
	count, bytes := v.server.executor.running.totals()
	switch {
	case v.server.accepting.Err() != nil:
		return fmt.Errorf("%w: the agent is shutting down; try again later", a2a.ErrServerError)
	case count >= MaxRunning:
		return fmt.Errorf("%w: the agent is at its limit of %d running tasks; try again later", a2a.ErrServerError, MaxRunning)
	case size > tasks.SmallSize && bytes+size > MaxRunningBytes:
		return fmt.Errorf("%w: running tasks may take %s in all; try again later", a2a.ErrServerError, limit.FormatSize(MaxRunningBytes))
	}
	return nil
}

// checkAnswer checks a message to a task that exists already.
func (v validator) checkAnswer(ctx context.Context, message *a2a.Message) error {
	stored, err := v.server.opts.Store.Get(ctx, message.TaskID)
	if err != nil {
		return err
	}
	state := stored.Task.Status.State
	historyBytes := tasks.Size(message)
	for _, earlier := range stored.Task.History {
		historyBytes += tasks.Size(earlier)
	}
	switch {
	case state.Terminal():
		return fmt.Errorf("%w: the task is %s; to follow it up, send only its contextId", a2a.ErrUnsupportedOperation, tasks.StateName(state))
	case tasks.Running(state):
		return fmt.Errorf("%w: the task is still %s; wait for it or cancel it", a2a.ErrUnsupportedOperation, tasks.StateName(state))
	case !tasks.AnswersLatest(message, stored.Task):
		return fmt.Errorf("%w: this answers an earlier question; get the task to see what it asks now", a2a.ErrUnsupportedOperation)
	case len(stored.Task.History) >= MaxHistory:
		return fmt.Errorf("%w: the task has %d messages; cancel it and start another", a2a.ErrUnsupportedOperation, MaxHistory)
	case historyBytes > MaxHistoryBytes:
		return fmt.Errorf("%w: the messages of a task may take %s in all; send less, or start another task", a2a.ErrUnsupportedOperation, limit.FormatSize(MaxHistoryBytes))
	}
	return nil
}

// checkWebhook refuses a bad webhook now, while the caller can still be told why.
func (v validator) checkWebhook(ctx context.Context, webhook *a2a.PushConfig) error {
	switch {
	case webhook == nil:
		return nil
	case !v.server.card.Capabilities.PushNotifications:
		return a2a.ErrPushNotificationNotSupported
	case tasks.Size(webhook) > MaxWebhookBytes:
		return fmt.Errorf("%w: the webhook is over the limit of %s", a2a.ErrInvalidParams, limit.FormatSize(MaxWebhookBytes))
	case v.server.pusher.isFull():
		return fmt.Errorf("%w: %d webhooks are waiting for delivery; try again later", a2a.ErrServerError, maxWaitingWebhooks)
	}
	if err := v.server.pusher.guard.check(ctx, webhook.URL); err != nil {
		return fmt.Errorf("%w: this agent will not call that webhook: %w", a2a.ErrInvalidParams, err)
	}
	return nil
}
