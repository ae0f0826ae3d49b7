// Package store keeps an A2A agent's tasks and their webhooks, in memory
// ([Memory]) or in a SQLite file that outlives the process ([Open]).
//
// Every task has an owner, named by [WithOwner]; to anyone else it does not
// exist. Finished tasks are dropped in time, unfinished ones never. Read
// store.go first: sqlite.go is the disk behind it.
package store

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/tasks"
)

// What is kept, and for how long.
const (
	// MaxUnfinished is how many unfinished tasks memory holds before new ones
	// are refused. With a file, paused tasks wait on disk and do not count.
	MaxUnfinished = 10_000
	// MaxFinished and MaxFinishedBytes bound the finished tasks in memory.
	// The oldest go first.
	MaxFinished      = 10_000
	MaxFinishedBytes = 64 << 20
	// Retention is how long a file keeps a task after it has finished.
	Retention = 30 * 24 * time.Hour
)

// Store implements the SDK's [taskstore.Store], and is safe for concurrent
// use. It shares tasks with its callers instead of copying them, which is most
// of its speed: whoever gets a task may set its fields, but not what they
// point to.
type Store struct {
	disk        *disk // nil when there is only memory
	interrupted []Notice

	mu       sync.Mutex
	held     map[a2a.TaskID]*record
	finished []a2a.TaskID // the finished ones of held, oldest first
	bytes    int          // what those weigh
	// early holds the webhooks of tasks that their agent has yet to create.
	early map[a2a.TaskID][]Webhook
}

var _ taskstore.Store = (*Store)(nil)

// A record is one version of a task. Once held, it does not change.
type record struct {
	task     *a2a.Task
	owner    string
	version  taskstore.TaskVersion
	updated  int64 // the status's time, in Unix microseconds
	webhooks []Webhook
	bytes    int // what it weighs, once finished
}

func (r *record) state() a2a.TaskState { return r.task.Status.State }

// newRecord is called before locking, as a large task is slow to weigh.
func newRecord(task *a2a.Task) *record {
	r := &record{task: task, version: 1, updated: time.Now().UnixMicro()}
	if at := task.Status.Timestamp; at != nil {
		r.updated = at.UnixMicro()
	}
	if r.state().Terminal() {
		data, _ := json.Marshal(task) // what cannot be encoded cannot be sent either
		r.bytes = len(data)
	}
	return r
}

// follow makes r the next version of old.
func (r *record) follow(old *record) *record {
	r.owner, r.version, r.webhooks = old.owner, old.version+1, old.webhooks
	return r
}

// Memory returns a store that lasts as long as the process.
func Memory() *Store {
	return &Store{held: map[a2a.TaskID]*record{}, early: map[a2a.TaskID][]Webhook{}}
}

type ownerKey struct{}

// WithOwner returns a context whose calls act for the named caller. Calls
// without one share the owner "".
func WithOwner(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, ownerKey{}, name)
}

// Owner returns the name that [WithOwner] set.
func Owner(ctx context.Context) string {
	name, _ := ctx.Value(ownerKey{}).(string)
	return name
}

// Create stores a new task, owned by the caller.
func (s *Store) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	first := newRecord(task)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held[task.ID] != nil {
		return 0, taskstore.ErrTaskAlreadyExists
	}
	if len(s.held)-len(s.finished) >= MaxUnfinished {
		return 0, fmt.Errorf("%w: %d tasks are unfinished; finish or cancel some first", a2a.ErrServerError, MaxUnfinished)
	}
	first.owner, first.webhooks = Owner(ctx), s.early[task.ID]
	delete(s.early, task.ID)
	if err := s.disk.insert(first); err != nil {
		return 0, err
	}
	s.hold(first)
	return first.version, nil
}

// Update replaces a task, unless it has changed since req.PrevVersion.
func (s *Store) Update(ctx context.Context, req *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	r := newRecord(req.Task)
	s.mu.Lock()
	defer s.mu.Unlock()
	old, err := s.find(ctx, req.Task.ID)
	if err != nil {
		return 0, err
	}
	if req.PrevVersion != taskstore.TaskVersionMissing && req.PrevVersion != old.version {
		return 0, taskstore.ErrConcurrentModification
	}
	r.follow(old)
	// Progress within a running state need not reach the disk: after a crash
	// such a task is failed, however far it had got.
	if r.state() != old.state() || !tasks.Running(r.state()) {
		// So a running task can fail even when the disk is full.
		failing := tasks.Running(old.state()) && r.state() == a2a.TaskStateFailed
		if err := s.disk.update(r); err != nil && !failing {
			return 0, err
		}
	}
	s.hold(r)
	return r.version, nil
}

// Get returns one of the caller's tasks.
func (s *Store) Get(ctx context.Context, id a2a.TaskID) (*taskstore.StoredTask, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	return &taskstore.StoredTask{Task: new(*r.task), Version: r.version, User: r.owner}, nil
}

// find gives one answer for a task that is missing and for one that is
// another's, so that an id alone reveals nothing.
func (s *Store) find(ctx context.Context, id a2a.TaskID) (*record, error) {
	r := s.held[id]
	if r == nil {
		var err error
		if r, err = s.disk.get(id); err != nil {
			return nil, err
		}
	}
	if r == nil || r.owner != Owner(ctx) {
		return nil, a2a.ErrTaskNotFound
	}
	return r, nil
}

// hold puts a record in memory, and drops what memory need no longer keep.
func (s *Store) hold(r *record) {
	id := r.task.ID
	old := s.held[id]
	s.held[id] = r
	switch {
	case tasks.Paused(r.state()) && s.disk != nil:
		delete(s.held, id)
	case r.state().Terminal() && (old == nil || !old.state().Terminal()):
		s.finished, s.bytes = append(s.finished, id), s.bytes+r.bytes
	}
	// The newest always stays: its caller has yet to read the result.
	for len(s.finished) > MaxFinished || s.bytes > MaxFinishedBytes && len(s.finished) > 1 {
		s.bytes -= s.held[s.finished[0]].bytes
		delete(s.held, s.finished[0])
		s.finished = s.finished[1:]
	}
}
