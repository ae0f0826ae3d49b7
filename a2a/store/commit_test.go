package store

import (
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
)

// inOneTransaction starts the functions in order, so that their first writes wait together.
func inOneTransaction(s *Store, functions ...func()) {
	s.disk.committer.turn <- struct{}{}
	var all sync.WaitGroup
	for _, function := range functions {
		all.Go(function)
		synctest.Wait()
	}
	<-s.disk.committer.turn
	all.Wait()
}

func TestWritesThatShareATransactionAreAllKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "tasks.db")
		s := open(t, path)
		var creates []func()
		for i := range 20 {
			creates = append(creates, func() { must(s.Create(t.Context(), task(i, a2a.TaskStateCompleted, 0))) })
		}
		inOneTransaction(s, creates...)
		s.Close()
		if total := must(open(t, path).List(t.Context(), &a2a.ListTasksRequest{})).TotalSize; total != 20 {
			t.Errorf("the file has %d tasks", total)
		}
	})
}

func TestARepeatFailsNoOtherWriteOfItsTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, filepath.Join(t.TempDir(), "tasks.db"))
		first := task("first", a2a.TaskStateSubmitted, 0)
		again := task("again", a2a.TaskStateSubmitted, 0)
		again.History = first.History
		var repeats atomic.Int32
		create := func(task *a2a.Task) func() {
			return func() {
				_, err := s.Create(t.Context(), task)
				if _, ok := errors.AsType[*tasks.RepeatError](err); ok {
					repeats.Add(1)
				} else if err != nil {
					t.Error(err)
				}
			}
		}
		inOneTransaction(s, create(first), create(again), create(task("other", a2a.TaskStateSubmitted, 0)))
		total := must(s.List(t.Context(), &a2a.ListTasksRequest{})).TotalSize
		if total != 2 || repeats.Load() != 1 {
			t.Errorf("%d tasks and %d repeats", total, repeats.Load())
		}
	})
}

func TestOnlyOneOfTwoChangesToAVersionIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, filepath.Join(t.TempDir(), "tasks.db"))
		version := must(s.Create(t.Context(), task("x", a2a.TaskStateWorking, 0)))
		var conflicts atomic.Int32
		end := func(state a2a.TaskState) func() {
			return func() {
				_, err := s.Update(t.Context(), &taskstore.UpdateRequest{Task: task("x", state, 0), PrevVersion: version})
				if errors.Is(err, taskstore.ErrConcurrentModification) {
					conflicts.Add(1)
				}
			}
		}
		inOneTransaction(s, end(a2a.TaskStateCompleted), end(a2a.TaskStateCanceled))
		if conflicts.Load() != 1 {
			t.Errorf("%d conflicts", conflicts.Load())
		}
	})
}

func TestAStateIsNotSeenBeforeItIsOnTheDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, filepath.Join(t.TempDir(), "tasks.db"))
		must(s.Create(t.Context(), task("x", a2a.TaskStateWorking, 0)))
		inOneTransaction(s, func() {
			must(s.Update(t.Context(), &taskstore.UpdateRequest{Task: task("x", a2a.TaskStateCompleted, 0)}))
		}, func() {
			seen := must(s.Get(t.Context(), "x")).Task.Status.State
			stored := must(s.disk.Get("", "x")).Task.Status.State
			if seen == a2a.TaskStateCompleted && stored != seen {
				t.Errorf("a caller saw %s while the disk had %s", seen, stored)
			}
		})
	})
}

func TestARepeatDoesNotEndItsTransaction(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "tasks.db"))
	row := &write{statement: s.disk.insert, args: []any{"state", 1, 1, "[]", "{}", "id", "owner", "context", "key"}}
	results := must(s.disk.committer.commitTogether([]*write{row, row}))
	if results[0] != nil || results[1] == nil {
		t.Errorf("got %v", results)
	}
}

func TestAListsTotalFitsItsPageWhileTasksAreCreated(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "tasks.db"))
	var callers sync.WaitGroup
	for caller := range 10 {
		callers.Go(func() {
			for i := range 10 {
				must(s.Create(t.Context(), task(10*caller+i, a2a.TaskStateCompleted, 0)))
				page := must(s.List(t.Context(), &a2a.ListTasksRequest{PageSize: 100}))
				if len(page.Tasks) != page.TotalSize {
					t.Errorf("%d tasks of %d", len(page.Tasks), page.TotalSize)
				}
			}
		})
	}
	callers.Wait()
}

// A slowDisk stores nothing, and takes until done is closed.
type slowDisk struct {
	memory.Disk
	done chan struct{}
}

func (d slowDisk) Insert(*memory.Record) error {
	<-d.done
	return nil
}

func TestTasksThatWaitForTheDiskCountTowardsTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := slowDisk{done: make(chan struct{})}
		defer close(slow.done)
		s := memory.New(slow)
		go func() { must(s.Create(t.Context(), largeTask("a", memory.MaxUnfinishedBytes/2))) }()
		synctest.Wait()
		fails(t, a2a.ErrServerError)(s.Create(t.Context(), largeTask("b", memory.MaxUnfinishedBytes/2)))
	})
}
