package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/push"
)

// MaxWebhooks is how many webhooks one task may have.
const MaxWebhooks = 10

// A Webhook is a push notification config, and the version of A2A in which it
// was registered and so expects to be called.
type Webhook struct {
	*a2a.PushConfig
	Version a2a.ProtocolVersion `json:"protocolVersion"`
}

// A Notice is news for one webhook: an event, and the task as that left it.
type Notice struct {
	Webhook
	Event a2a.Event
	Task  *a2a.Task
}

// Notice returns the news of an event that has just been stored, unless the
// webhook is gone. Its Task is nil if the agent answered without making one.
func (s *Store) Notice(ctx context.Context, config *a2a.PushConfig, event a2a.Event) (Notice, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, saved, _ := webhooks{s}.configs(ctx, config.TaskID) // on an error there are none
	i := slices.IndexFunc(saved, hasID(config.ID))
	if i < 0 {
		return Notice{}, false
	}
	return Notice{saved[i], event, cmp.Or(r, &record{}).task}, true
}

// Webhooks returns the store as the SDK's store of push notification configs.
// They are kept with their task, so they survive and expire with it.
func (s *Store) Webhooks() push.ConfigStore { return webhooks{s} }

type webhooks struct{ *Store }

func (w webhooks) Save(ctx context.Context, task a2a.TaskID, config *a2a.PushConfig) (*a2a.PushConfig, error) {
	saved := Webhook{new(*config), a2a.Version}
	saved.TaskID, saved.ID = task, cmp.Or(config.ID, a2a.NewMessageID())
	if call, ok := a2asrv.CallContextFrom(ctx); ok {
		saved.Version = call.ProtocolVersion
	}
	return saved.PushConfig, w.replace(ctx, task, hasID(saved.ID), saved)
}

func (w webhooks) Delete(ctx context.Context, task a2a.TaskID, id string) error {
	return w.replace(ctx, task, hasID(id))
}

func (w webhooks) DeleteAll(ctx context.Context, task a2a.TaskID) error {
	return w.replace(ctx, task, func(Webhook) bool { return true })
}

func (w webhooks) Get(ctx context.Context, task a2a.TaskID, id string) (*a2a.PushConfig, error) {
	configs, err := w.List(ctx, task)
	if i := slices.IndexFunc(configs, func(c *a2a.PushConfig) bool { return c.ID == id }); i >= 0 {
		return configs[i], nil
	}
	return nil, cmp.Or(err, fmt.Errorf("%w: no push notification config %q", a2a.ErrTaskNotFound, id))
}

func (w webhooks) List(ctx context.Context, task a2a.TaskID) ([]*a2a.PushConfig, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, saved, err := w.configs(ctx, task)
	configs := make([]*a2a.PushConfig, len(saved))
	for i, webhook := range saved {
		configs[i] = webhook.PushConfig
	}
	return configs, err
}

func hasID(id string) func(Webhook) bool {
	return func(webhook Webhook) bool { return webhook.ID == id }
}

// configs returns a task's webhooks, and its record if it has one yet: the SDK
// saves the webhook of a first message before the agent creates the task.
func (w webhooks) configs(ctx context.Context, task a2a.TaskID) (*record, []Webhook, error) {
	r, err := w.find(ctx, task)
	if errors.Is(err, a2a.ErrTaskNotFound) {
		return nil, w.early[task], nil
	} else if err != nil {
		return nil, nil, err
	}
	return r, r.webhooks, nil
}

func (w webhooks) replace(ctx context.Context, task a2a.TaskID, drop func(Webhook) bool, add ...Webhook) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	old, configs, err := w.configs(ctx, task)
	if err != nil {
		return err
	}
	configs = append(slices.DeleteFunc(slices.Clone(configs), drop), add...)
	switch {
	case len(configs) > MaxWebhooks:
		return fmt.Errorf("%w: a task may have %d webhooks; delete one first", a2a.ErrInvalidParams, MaxWebhooks)
	case old != nil:
		r := *old
		r.webhooks = configs
		if err := w.disk.update(&r); err != nil {
			return err
		}
		w.hold(&r)
	case len(configs) > 0:
		w.early[task] = configs
	default:
		delete(w.early, task)
	}
	return nil
}
