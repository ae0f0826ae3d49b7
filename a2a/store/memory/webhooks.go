package memory

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// MaxWebhooks is how many webhooks one task may have.
const MaxWebhooks = 10

// Webhooks returns the webhooks of one of the caller's tasks. The caller must
// not change the slice.
func (s *Store) Webhooks(ctx context.Context, task a2a.TaskID) ([]tasks.Webhook, error) {
	s.lockTask(task)
	defer s.mu.Unlock()
	_, webhooks, err := s.findWebhooks(ctx, task)
	return webhooks, err
}

// SaveWebhook adds a webhook to its task, or replaces the one with the same id.
func (s *Store) SaveWebhook(ctx context.Context, webhook tasks.Webhook) error {
	s.lockTask(webhook.TaskID)
	defer s.mu.Unlock()
	record, webhooks, err := s.findWebhooks(ctx, webhook.TaskID)
	if err != nil {
		return err
	}
	webhooks = append(without(webhooks, webhook.ID), webhook)
	if len(webhooks) > MaxWebhooks {
		return fmt.Errorf("%w: a task may have %d webhooks; delete one first", a2a.ErrInvalidParams, MaxWebhooks)
	}
	if record != nil {
		if err := s.checkRoom(record.withWebhooks(webhooks)); err != nil {
			return err
		}
	}
	return s.setWebhooks(webhook.TaskID, record, webhooks)
}

// DeleteWebhook removes a webhook. It is no error if the webhook does not exist.
func (s *Store) DeleteWebhook(ctx context.Context, task a2a.TaskID, id string) error {
	s.lockTask(task)
	defer s.mu.Unlock()
	record, webhooks, err := s.findWebhooks(ctx, task)
	if err != nil {
		return err
	}
	return s.setWebhooks(task, record, without(webhooks, id))
}

// MarkNotified records that a webhook has been told that its task is in this
// state. It does nothing if the task has moved on since.
func (s *Store) MarkNotified(ctx context.Context, task a2a.TaskID, id string, state a2a.TaskState) error {
	s.lockTask(task)
	defer s.mu.Unlock()
	record, webhooks, err := s.findWebhooks(ctx, task)
	if record == nil || record.state() != state {
		return err
	}
	webhooks = slices.Clone(webhooks)
	for i := range webhooks {
		if webhooks[i].ID == id {
			webhooks[i].Pending = false
		}
	}
	return s.setWebhooks(task, record, webhooks)
}

// PendingWebhooks returns nothing, because memory has no earlier run to finish.
func (s *Store) PendingWebhooks() []tasks.Webhook { return nil }

// findWebhooks returns a task's record and webhooks. The record is nil if the
// task has not been created yet.
func (s *Store) findWebhooks(ctx context.Context, task a2a.TaskID) (*Record, []tasks.Webhook, error) {
	record, err := s.find(ctx, task)
	if errors.Is(err, a2a.ErrTaskNotFound) {
		return nil, s.earlyWebhooks[task], nil
	}
	if err != nil {
		return nil, nil, err
	}
	return record, record.Webhooks, nil
}

func (s *Store) setWebhooks(task a2a.TaskID, record *Record, webhooks []tasks.Webhook) error {
	if record == nil {
		s.earlyWebhooks[task] = webhooks
		if len(webhooks) == 0 {
			delete(s.earlyWebhooks, task)
		}
		return nil
	}
	record = record.withWebhooks(webhooks)
	record.taskSize = tasks.Size(record.Task) // A record from the disk has not been measured.
	if s.disk != nil {
		if err := s.writeToDisk(s.disk.Update, record); err != nil {
			return err
		}
	}
	s.keep(record)
	return nil
}

func (r *Record) withWebhooks(webhooks []tasks.Webhook) *Record {
	changed := *r
	changed.Webhooks = webhooks
	return &changed
}

func without(webhooks []tasks.Webhook, id string) []tasks.Webhook {
	return slices.DeleteFunc(slices.Clone(webhooks), func(webhook tasks.Webhook) bool { return webhook.ID == id })
}
