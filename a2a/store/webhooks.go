package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/push"
)

// MaxWebhooks is how many webhooks one task may have.
const MaxWebhooks = 10

// Webhooks returns the store as the SDK's store of push notification configs.
// They are kept with their task, so they survive and expire with it.
func (s *Store) Webhooks() push.ConfigStore { return webhooks{s} }

type webhooks struct{ *Store }

func (w webhooks) Save(ctx context.Context, task a2a.TaskID, config *a2a.PushConfig) (*a2a.PushConfig, error) {
	saved := *config
	saved.TaskID, saved.ID = task, cmp.Or(config.ID, a2a.NewMessageID())
	return &saved, w.replace(ctx, task, hasID(saved.ID), &saved)
}

func (w webhooks) Delete(ctx context.Context, task a2a.TaskID, id string) error {
	return w.replace(ctx, task, hasID(id))
}

func (w webhooks) DeleteAll(ctx context.Context, task a2a.TaskID) error {
	return w.replace(ctx, task, func(*a2a.PushConfig) bool { return true })
}

func (w webhooks) Get(ctx context.Context, task a2a.TaskID, id string) (*a2a.PushConfig, error) {
	configs, err := w.List(ctx, task)
	if i := slices.IndexFunc(configs, hasID(id)); i >= 0 {
		return configs[i], nil
	}
	return nil, cmp.Or(err, fmt.Errorf("%w: no push notification config %q", a2a.ErrTaskNotFound, id))
}

func (w webhooks) List(ctx context.Context, task a2a.TaskID) ([]*a2a.PushConfig, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, configs, err := w.configs(ctx, task)
	return configs, err
}

func hasID(id string) func(*a2a.PushConfig) bool {
	return func(config *a2a.PushConfig) bool { return config.ID == id }
}

// configs returns a task's webhooks, and its record if it has one yet: the SDK
// saves the webhook of a first message before the agent creates the task.
func (w webhooks) configs(ctx context.Context, task a2a.TaskID) (*record, []*a2a.PushConfig, error) {
	r, err := w.find(ctx, task)
	if errors.Is(err, a2a.ErrTaskNotFound) {
		return nil, w.early[task], nil
	} else if err != nil {
		return nil, nil, err
	}
	return r, r.webhooks, nil
}

func (w webhooks) replace(ctx context.Context, task a2a.TaskID, drop func(*a2a.PushConfig) bool, add ...*a2a.PushConfig) error {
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
