package store

import (
	"context"
	"os"
	"sync"
	"sync/atomic"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/tasks"
)

// A flusher makes SQLite's writes survive a power cut, by flushing its log file
// to the disk. SQLite could do that after each write, but every task would then
// wait for every other task's flush. Here, one flush serves all who are waiting.
type flusher struct {
	log    *os.File
	writes atomic.Int64 // counts the writes so far

	mu      sync.Mutex // held during a flush
	flushed int64      // how many of the writes are on the disk
}

// flush returns once the writes that were made before the call are on the disk.
func (f *flusher) flush() error {
	needed := f.writes.Load()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.flushed >= needed {
		return nil // Another caller's flush included them.
	}
	writes := f.writes.Load()
	if err := f.log.Sync(); err != nil {
		return err
	}
	f.flushed = writes
	return nil
}

// flushAfter flushes a change that succeeded, and returns the error of one that did not.
func (s *Store) flushAfter(err error) error {
	if err != nil || s.disk == nil {
		return err
	}
	return s.disk.flusher.flush()
}

// Create stores a new task, and returns once it is on the disk.
func (s *Store) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	version, err := s.Store.Create(ctx, task)
	if err != nil {
		return 0, err
	}
	if err := s.flushAfter(nil); err != nil {
		// Nothing will work on the task, so a caller who repeats its message must not wait for it.
		failed := *task
		failed.Status = tasks.Status(task, a2a.TaskStateFailed, "the task could not be stored; send a new message").Status
		_, _ = s.Store.Update(ctx, &taskstore.UpdateRequest{Task: &failed})
		return 0, err
	}
	return version, nil
}

// Update changes a task, and returns once a new state is on the disk.
func (s *Store) Update(ctx context.Context, req *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	version, err := s.Store.Update(ctx, req)
	return version, s.flushAfter(err)
}

// SaveWebhook stores a webhook, and returns once it is on the disk.
func (s *Store) SaveWebhook(ctx context.Context, webhook tasks.Webhook) error {
	return s.flushAfter(s.Store.SaveWebhook(ctx, webhook))
}

// DeleteWebhook deletes a webhook, and returns once that is on the disk.
func (s *Store) DeleteWebhook(ctx context.Context, task a2a.TaskID, id string) error {
	return s.flushAfter(s.Store.DeleteWebhook(ctx, task, id))
}
