package a2aserve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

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

// After rewords the error of a message that loses the race for a paused task.
// The SDK calls that an internal error, and exports no value to compare it to.
func (gate) After(_ context.Context, _ *a2asrv.CallContext, resp *a2asrv.Response) error {
	if resp.Err != nil && a2a.ErrorReason(resp.Err) == a2a.ErrorReason(a2a.ErrInternalError) && strings.HasSuffix(resp.Err.Error(), " in progress") {
		resp.Err = fmt.Errorf("%w: another call has just answered or canceled the task; get it to see how it stands", a2a.ErrUnsupportedOperation)
	}
	return nil
}

// checkMessage runs before the SDK adds the message to its task's history, so
// an answer that is refused leaves the task as it was.
func (g gate) checkMessage(ctx context.Context, message *a2a.Message) error {
	switch {
	case message == nil:
		return fmt.Errorf("%w: message is required", a2a.ErrInvalidParams)
	case slices.Contains(message.Parts, nil):
		return fmt.Errorf(`%w: a part is null; send one like {"text": "1 + 2"}`, a2a.ErrInvalidParams)
	case message.Role != a2a.MessageRoleUser:
		return fmt.Errorf("%w: role is %q, and a caller's must be %q", a2a.ErrInvalidParams, message.Role, a2a.MessageRoleUser)
	case g.server.closing.Load() || g.server.executor.running.Load() >= store.MaxUnfinished:
		return fmt.Errorf("%w: the agent is full or shutting down; try again later", a2a.ErrServerError)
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
