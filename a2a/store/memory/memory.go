// Package memory keeps an A2A agent's tasks and their webhooks in memory.
//
// Every task has an owner, named by [tasks.WithOwner]. To any other caller the
// task does not exist. When memory is full, the oldest finished tasks are
// dropped and new tasks are refused; an unfinished task is never dropped.
//
// With a [Disk], memory is only a cache and no task is dropped. Package store
// provides one on SQLite.
package memory

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/tasks"
)

// Limits on what memory holds. Bytes are counted by [tasks.Size]. With a disk,
// paused tasks wait there and do not count.
const (
	MaxUnfinished      = 10_000
	MaxUnfinishedBytes = 64 << 20
	MaxFinished        = 10_000
	MaxFinishedBytes   = 64 << 20
)

// A Record is one version of a task. It does not change once it is stored.
type Record struct {
	Task     *a2a.Task
	Owner    string
	Version  taskstore.TaskVersion
	Updated  int64 // the time of the task's status, in Unix microseconds
	Webhooks []tasks.Webhook
	// FirstMessage is the task's [tasks.FirstMessageKey]. A [Disk] need not return it.
	FirstMessage string

	taskSize int
}

func (r *Record) state() a2a.TaskState { return r.Task.Status.State }

func (r *Record) size() int {
	size := r.taskSize
	for _, webhook := range r.Webhooks {
		size += tasks.Size(webhook)
	}
	return size
}

// Store implements the SDK's [taskstore.Store], and is safe for concurrent use.
//
// It shares tasks with its callers, because copying them is slow. A caller that
// gets a task may set its fields, but must not change what they point to.
type Store struct {
	disk Disk // nil if there is only memory

	mu              sync.Mutex
	records         map[a2a.TaskID]*Record
	byFirstMessage  map[string]a2a.TaskID // of the tasks in records; used only with no disk
	finished        []a2a.TaskID          // the finished tasks in records, oldest first
	finishedBytes   int
	unfinishedBytes int
	// The SDK saves the webhook of a first message before the agent has created
	// the task. Such webhooks wait here.
	earlyWebhooks map[a2a.TaskID][]tasks.Webhook

	writing  map[a2a.TaskID]bool // the tasks that have a change on its way to the disk
	creating int                 // how many of them are new
	written  *sync.Cond          // tells that a task has left writing
	// A task that failed while the disk was full is still running there. It waits here.
	unsaved map[a2a.TaskID]*Record

	// A list counts the tasks and then reads them, and no write may come in between.
	// So writes share this lock, and a list takes it for itself.
	listing sync.RWMutex
}

// New returns an empty store. disk may be nil.
func New(disk Disk) *Store {
	s := &Store{
		disk:           disk,
		records:        map[a2a.TaskID]*Record{},
		byFirstMessage: map[string]a2a.TaskID{},
		earlyWebhooks:  map[a2a.TaskID][]tasks.Webhook{},
		writing:        map[a2a.TaskID]bool{},
		unsaved:        map[a2a.TaskID]*Record{},
	}
	s.written = sync.NewCond(&s.mu)
	return s
}

// Create stores a new task, owned by the caller. If the caller has sent its first
// message before, the error is a [*tasks.RepeatError].
func (s *Store) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	record := &Record{Task: task, Owner: tasks.Owner(ctx), Version: 1, Updated: updated(task), taskSize: tasks.Size(task)}
	record.FirstMessage = tasks.FirstMessageKey(record.Owner, task)

	s.lockTask(task.ID)
	defer s.mu.Unlock()
	s.saveFailures()
	if s.records[task.ID] != nil {
		return 0, taskstore.ErrTaskAlreadyExists
	}
	if first, ok := s.byFirstMessage[record.FirstMessage]; ok {
		return 0, &tasks.RepeatError{First: first}
	}
	if len(s.records)-len(s.finished)+s.creating >= MaxUnfinished {
		return 0, full("%d tasks are unfinished; finish or cancel some first", MaxUnfinished)
	}
	record.Webhooks = markPending(s.earlyWebhooks[task.ID])
	delete(s.earlyWebhooks, task.ID)
	if err := s.checkRoom(record); err != nil {
		return 0, err
	}
	if s.disk != nil {
		s.creating++
		err := s.writeToDisk(s.disk.Insert, record)
		s.creating--
		if err != nil {
			return 0, err
		}
	} else if record.FirstMessage != "" {
		s.byFirstMessage[record.FirstMessage] = task.ID
	}
	s.keep(record)
	return record.Version, nil
}

// Update replaces a task, unless it has changed since req.PrevVersion.
func (s *Store) Update(ctx context.Context, req *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	s.lockTask(req.Task.ID)
	defer s.mu.Unlock()
	old, err := s.find(ctx, req.Task.ID)
	if err != nil {
		return 0, err
	}
	if req.PrevVersion != taskstore.TaskVersionMissing && req.PrevVersion != old.Version {
		return 0, taskstore.ErrConcurrentModification
	}
	record := &Record{
		Task:     req.Task,
		Owner:    old.Owner,
		Version:  old.Version + 1,
		Updated:  updated(req.Task),
		Webhooks: markPending(old.Webhooks),

		FirstMessage: old.FirstMessage,
		taskSize:     old.taskSize,
	}

	// Progress within one running state is not measured or written to the disk.
	// After a crash the task is marked as failed, however far it had got.
	// New metadata is more than progress: an agent may keep there what it has done.
	hasNewMetadata := len(req.Task.Metadata) > len(old.Task.Metadata)
	if tasks.Running(record.state()) && record.state() == old.state() && !hasNewMetadata {
		s.keep(record)
		return record.Version, nil
	}

	record.taskSize = tasks.Size(req.Task)
	if _, ok := req.Event.(*a2a.Message); ok { // The caller is adding to the task.
		if err := s.checkRoom(record); err != nil {
			return 0, err
		}
	}
	if s.disk != nil {
		// A running task must be able to fail even when the disk is full.
		isFailing := tasks.Running(old.state()) && record.state() == a2a.TaskStateFailed
		err := s.writeToDisk(s.disk.Update, record)
		if err != nil && !isFailing {
			return 0, err
		}
		if err != nil {
			s.unsaved[record.Task.ID] = record
		}
	}
	s.keep(record)
	return record.Version, nil
}

// Get returns one of the caller's tasks.
func (s *Store) Get(ctx context.Context, id a2a.TaskID) (*taskstore.StoredTask, error) {
	s.lockTask(id)
	defer s.mu.Unlock()
	record, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	task := *record.Task
	return &taskstore.StoredTask{Task: &task, Version: record.Version, User: record.Owner}, nil
}

// find gives the same error for a missing task and for another caller's task, so
// that a stranger cannot learn which ids exist.
func (s *Store) find(ctx context.Context, id a2a.TaskID) (*Record, error) {
	record := cmp.Or(s.records[id], s.unsaved[id])
	if record == nil && s.disk != nil {
		return s.disk.Get(tasks.Owner(ctx), id)
	}
	if record == nil || record.Owner != tasks.Owner(ctx) {
		return nil, a2a.ErrTaskNotFound
	}
	return record, nil
}

// checkRoom refuses a record that would take the unfinished tasks past their limit.
func (s *Store) checkRoom(record *Record) error {
	if record.state().Terminal() || record.size() <= tasks.SmallSize {
		return nil
	}
	if s.unfinishedBytes+s.growth(record) > MaxUnfinishedBytes {
		return full("unfinished tasks may take %d MiB in all; finish or cancel some first", MaxUnfinishedBytes>>20)
	}
	return nil
}

// growth returns how many bytes a record adds to the unfinished tasks.
func (s *Store) growth(record *Record) int {
	if record.state().Terminal() {
		return 0
	}
	if old, ok := s.records[record.Task.ID]; ok {
		return record.size() - old.size()
	}
	return record.size()
}

func full(format string, limit int) error {
	return a2a.NewError(a2a.ErrServerError, fmt.Sprintf(format, limit))
}

// keep puts a record in memory, and drops the records that no longer fit.
func (s *Store) keep(record *Record) {
	id := record.Task.ID
	old := s.records[id]
	s.remove(id)
	if tasks.Paused(record.state()) && s.disk != nil {
		return
	}
	s.records[id] = record
	if !record.state().Terminal() {
		s.unfinishedBytes += record.size()
		return
	}

	s.finishedBytes += record.size()
	if old == nil || !old.state().Terminal() {
		s.finished = append(s.finished, id)
	}
	// The newest task always stays, because its caller has not read the result yet.
	for len(s.finished) > 1 && (len(s.finished) > MaxFinished || s.finishedBytes > MaxFinishedBytes) {
		delete(s.byFirstMessage, s.records[s.finished[0]].FirstMessage)
		s.remove(s.finished[0])
		s.finished = s.finished[1:]
	}
}

func (s *Store) remove(id a2a.TaskID) {
	record := s.records[id]
	if record == nil {
		return
	}
	delete(s.records, id)
	if record.state().Terminal() {
		s.finishedBytes -= record.size()
	} else {
		s.unfinishedBytes -= record.size()
	}
}

func updated(task *a2a.Task) int64 {
	if task.Status.Timestamp == nil {
		return time.Now().UnixMicro()
	}
	return task.Status.Timestamp.UnixMicro()
}

// markPending returns a copy of webhooks in which each one is waiting for news.
func markPending(webhooks []tasks.Webhook) []tasks.Webhook {
	marked := slices.Clone(webhooks)
	for i := range marked {
		marked[i].Pending = true
	}
	return marked
}
