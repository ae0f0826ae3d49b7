package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fails(t *testing.T, want error) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Errorf("got error %v, want %v", err, want)
		}
	}
}

var start = time.Now().Truncate(time.Second)

func task(id any, state a2a.TaskState, age time.Duration) *a2a.Task {
	return &a2a.Task{
		ID: a2a.TaskID(fmt.Sprint(id)), ContextID: "context",
		Status:  a2a.TaskStatus{State: state, Timestamp: new(start.Add(-age))},
		History: []*a2a.Message{a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("1 + 2"))},
	}
}

func open(t testing.TB, path string) *Store {
	s := must(Open(path))
	t.Cleanup(func() { s.Close() })
	return s
}

func inMemoryAndOnDisk(t *testing.T, test func(*testing.T, *Store)) {
	t.Run("memory", func(t *testing.T) { test(t, open(t, ":memory:")) })
	t.Run("disk", func(t *testing.T) { test(t, open(t, filepath.Join(t.TempDir(), "a b#%41", "任务.db"))) })
}

func TestVersionsAndOwners(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, s *Store) {
		alice := tasks.WithOwner(t.Context(), "alice")
		bob := tasks.WithOwner(t.Context(), "bob")
		version := must(s.Create(alice, task("x", a2a.TaskStateSubmitted, 0)))
		for _, state := range []a2a.TaskState{a2a.TaskStateWorking, a2a.TaskStateWorking, a2a.TaskStateInputRequired, a2a.TaskStateCompleted} {
			update := &taskstore.UpdateRequest{Task: task("x", state, 0), PrevVersion: version}
			fails(t, a2a.ErrTaskNotFound)(s.Update(bob, update))
			version = must(s.Update(alice, update))
			fails(t, taskstore.ErrConcurrentModification)(s.Update(alice, update))
			fails(t, taskstore.ErrTaskAlreadyExists)(s.Create(bob, update.Task))
			fails(t, a2a.ErrTaskNotFound)(s.Get(bob, "x"))

			must(s.Get(alice, "x")).Task.History = nil // as the SDK does to trim it
			got := must(s.Get(alice, "x"))
			if got.Version != update.PrevVersion+1 || got.Task.Status.State != state || len(got.Task.History) != 1 {
				t.Errorf("after %s: version %d, %+v", state, got.Version, got.Task)
			}
		}
	})
}

func TestList(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		must(s.Create(tasks.WithOwner(ctx, "bob"), task("bob", a2a.TaskStateCompleted, 0)))
		for i := range 7 { // some at the same instant, across the end of a page
			next := task(9-i, []a2a.TaskState{a2a.TaskStateCompleted, a2a.TaskStateInputRequired}[i%2], time.Duration(i/3)*time.Hour)
			next.ContextID = fmt.Sprint(i % 3)
			next.Artifacts = []*a2a.Artifact{{ID: "a"}}
			must(s.Create(ctx, next))
		}
		for want, req := range map[string]a2a.ListTasksRequest{
			"9876543": {PageSize: 2},
			"864":     {PageSize: 1, Status: a2a.TaskStateInputRequired},
			"963":     {ContextID: "0", IncludeArtifacts: true},
			"987654":  {PageSize: 3, StatusTimestampAfter: new(start.Add(-time.Hour))},
			"":        {ContextID: "none"},
		} {
			var got []string
			for more := true; more; more = req.PageToken != "" {
				page := must(s.List(ctx, &req))
				for _, task := range page.Tasks {
					got = append(got, string(task.ID))
					if (task.Artifacts != nil) != req.IncludeArtifacts {
						t.Errorf("%+v: artifacts are %v", req, task.Artifacts)
					}
				}
				req.PageToken = page.NextPageToken
				if page.TotalSize != len(want) {
					t.Errorf("%+v: total is %d", req, page.TotalSize)
				}
			}
			if strings.Join(got, "") != want {
				t.Errorf("%+v: got %s, want %s", req, got, want)
			}
		}
		for _, req := range []*a2a.ListTasksRequest{{PageSize: 101}, {PageSize: -1}, {PageToken: "what"}} {
			fails(t, a2a.ErrInvalidParams)(s.List(ctx, req))
		}
	})
}

func webhook(task a2a.TaskID, id any) tasks.Webhook {
	return tasks.Webhook{PushConfig: &a2a.PushConfig{TaskID: task, ID: fmt.Sprint(id), URL: "https://hook.example"}}
}

func TestWebhooks(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		must(0, s.SaveWebhook(ctx, webhook("x", "before the task")))
		must(s.Create(ctx, task("x", a2a.TaskStateInputRequired, 0)))
		for i := range memory.MaxWebhooks - 1 {
			must(0, s.SaveWebhook(ctx, webhook("x", i)))
		}
		fails(t, a2a.ErrInvalidParams)(0, s.SaveWebhook(ctx, webhook("x", "too many")))
		first := must(s.Webhooks(ctx, "x"))[0]
		if first.ID != "before the task" {
			t.Errorf("got %+v", first)
		}
		if len(must(s.Webhooks(tasks.WithOwner(ctx, "bob"), "x"))) > 0 {
			t.Error("another caller sees the webhooks")
		}
		must(0, s.DeleteWebhook(ctx, "x", first.ID))
		if must(s.Webhooks(ctx, "x"))[0].ID == first.ID {
			t.Error("the webhook was not deleted")
		}
	})
}

func TestRestart(t *testing.T) {
	const retention = 30 * 24 * time.Hour
	ctx := t.Context()
	path := filepath.Join(t.TempDir(), "tasks.db")
	s := open(t, path)
	for _, task := range []*a2a.Task{
		task("working", a2a.TaskStateWorking, 0),
		task("recent", a2a.TaskStateCompleted, retention-time.Hour),
		task("expired", a2a.TaskStateCompleted, retention+time.Hour),
		task("paused", a2a.TaskStateInputRequired, 10*retention),
	} {
		must(s.Create(ctx, task))
	}
	fails(t, ErrInUse)(Open(path))
	s.Close()

	s = open(t, path)
	must(s.Get(ctx, "expired")) // By default every task is kept.
	must(0, s.SetRetention(retention))
	var got []string
	for _, task := range must(s.List(ctx, &a2a.ListTasksRequest{})).Tasks {
		got = append(got, fmt.Sprint(task.ID, " ", task.Status.State, " ", task.History[0].Parts[0].Text()))
	}
	want := []string{"working TASK_STATE_FAILED 1 + 2", "recent TASK_STATE_COMPLETED 1 + 2", "paused TASK_STATE_INPUT_REQUIRED 1 + 2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	mode := must(os.Stat(path)).Mode()
	if runtime.GOOS != "windows" && mode.Perm() != 0o600 {
		t.Errorf("the file's mode is %v", mode)
	}
}

func TestBrokenDiskLeavesNoTaskRunning(t *testing.T) {
	ctx := t.Context()
	s := open(t, filepath.Join(t.TempDir(), "tasks.db"))
	must(s.Create(ctx, task("x", a2a.TaskStateWorking, 0)))
	must(s.disk.db.Exec("PRAGMA query_only = true"))
	if _, err := s.Update(ctx, &taskstore.UpdateRequest{Task: task("x", a2a.TaskStateCompleted, 0)}); err == nil {
		t.Error("a result that is not on disk was acknowledged")
	}
	must(s.Update(ctx, &taskstore.UpdateRequest{Task: task("x", a2a.TaskStateFailed, 0)}))
	got := must(s.Get(ctx, "x")).Task.Status.State
	if got != a2a.TaskStateFailed {
		t.Errorf("the task is %s", got)
	}

	must(s.disk.db.Exec("PRAGMA query_only = false"))
	if total := must(s.List(ctx, &a2a.ListTasksRequest{Status: a2a.TaskStateFailed})).TotalSize; total != 1 {
		t.Errorf("once it works again, the disk has %d failed tasks", total)
	}
}

func TestStrangeFilesAreLeftUntouched(t *testing.T) {
	for want, setup := range map[string]string{
		"upgrade the program":  fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, formatVersion+1),
		"some other program's": "CREATE TABLE notes (text)",
	} {
		path := filepath.Join(t.TempDir(), "tasks.db")
		db := must(sql.Open("sqlite", path))
		must(db.Exec(setup))
		db.Close()
		before := must(os.ReadFile(path))
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("got %v, want %q and the same file", err, want)
		}
	}
}

func TestMemoryLevelsOff(t *testing.T) {
	ctx := t.Context()
	s := memory.New(nil)
	must(s.Create(ctx, task("paused", a2a.TaskStateInputRequired, 0)))
	heapAfter := func(from, to int) uint64 {
		for i := from; i < to; i++ {
			must(s.Create(ctx, task(i, a2a.TaskStateCompleted, 0)))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	early := heapAfter(0, 20_000)
	late := heapAfter(20_000, 100_000)
	if late > early*5/4 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
	must(s.Get(ctx, "paused"))
	must(s.Get(ctx, "90000"))
	fails(t, a2a.ErrTaskNotFound)(s.Get(ctx, "89999"))
}

func TestLargeTasksAreDroppedSooner(t *testing.T) {
	ctx := t.Context()
	s := memory.New(nil)
	large := a2a.NewTextPart(strings.Repeat("x", memory.MaxFinishedBytes/10))
	for i := range 10 {
		next := task(i, a2a.TaskStateCompleted, 0)
		next.Artifacts = []*a2a.Artifact{{Parts: a2a.ContentParts{large}}}
		must(s.Create(ctx, next))
	}
	must(s.Get(ctx, "1"))
	fails(t, a2a.ErrTaskNotFound)(s.Get(ctx, "0"))
}

func TestUnfinishedTasksAreRefusedNotDropped(t *testing.T) {
	s := memory.New(nil)
	for i := range memory.MaxUnfinished {
		must(s.Create(t.Context(), task(i, a2a.TaskStateInputRequired, 0)))
	}
	fails(t, a2a.ErrServerError)(s.Create(t.Context(), task("more", a2a.TaskStateSubmitted, 0)))
	must(s.Update(t.Context(), &taskstore.UpdateRequest{Task: task(0, a2a.TaskStateCanceled, 0)}))
	must(s.Create(t.Context(), task("more", a2a.TaskStateSubmitted, 0)))
}

func largeTask(id any, bytes int) *a2a.Task {
	large := task(id, a2a.TaskStateInputRequired, 0)
	large.History[0].Parts[0] = a2a.NewTextPart(strings.Repeat("x", bytes))
	return large
}

func TestUnfinishedTasksAreLimitedInBytes(t *testing.T) {
	ctx := t.Context()
	s := memory.New(nil)
	for i := range 7 {
		must(s.Create(ctx, largeTask(i, memory.MaxUnfinishedBytes/8)))
	}
	refused := largeTask("more", memory.MaxUnfinishedBytes/8)
	fails(t, a2a.ErrServerError)(s.Create(ctx, refused))
	answered := largeTask(0, memory.MaxUnfinishedBytes/4)
	fails(t, a2a.ErrServerError)(s.Update(ctx, &taskstore.UpdateRequest{Task: answered, Event: answered.History[0]}))
	must(s.Create(ctx, task("small", a2a.TaskStateSubmitted, 0)))

	must(s.Update(ctx, &taskstore.UpdateRequest{Task: task(0, a2a.TaskStateCanceled, 0)}))
	must(s.Create(ctx, refused))
}

func TestPageOfLargeTasksEndsEarly(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, s *Store) {
		for i := range 3 {
			must(s.Create(t.Context(), largeTask(i, 4<<20)))
		}
		first := must(s.List(t.Context(), &a2a.ListTasksRequest{}))
		second := must(s.List(t.Context(), &a2a.ListTasksRequest{PageToken: first.NextPageToken}))
		if len(first.Tasks) != 2 || len(second.Tasks) != 1 || second.NextPageToken != "" {
			t.Errorf("got pages of %d and %d", len(first.Tasks), len(second.Tasks))
		}
	})
}

func BenchmarkHundredThousandTasks(b *testing.B) {
	ctx := context.Background()
	path := filepath.Join(b.TempDir(), "tasks.db")
	s := open(b, path)
	for i := range 100_000 {
		must(s.Create(ctx, task(a2a.NewTaskID(), a2a.TaskStateCompleted, time.Duration(100_000-i)*time.Second)))
	}
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			s.Close()
			s = must(Open(path))
		}
	})
	defer s.Close()
	b.Run("first page", func(b *testing.B) {
		for b.Loop() {
			must(s.List(ctx, &a2a.ListTasksRequest{}))
		}
	})
	b.Run("every page", func(b *testing.B) {
		for b.Loop() {
			req := &a2a.ListTasksRequest{PageSize: 100}
			for more := true; more; more = req.PageToken != "" {
				req.PageToken = must(s.List(ctx, req)).NextPageToken
			}
		}
	})
}

func Example() {
	s := must(Open(":memory:")) // or "tasks.db"
	defer s.Close()
	alice := tasks.WithOwner(context.Background(), "alice")
	bob := tasks.WithOwner(context.Background(), "bob")
	fmt.Println(s.Create(alice, &a2a.Task{ID: "sum"}))
	fmt.Println(s.Get(bob, "sum"))
	// Output:
	// 1 <nil>
	// <nil> task not found
}

func TestARunningTasksMetadataSurvivesACrash(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tasks.db")
	s := must(Open(path))
	must(s.Create(t.Context(), task("x", a2a.TaskStateWorking, 0)))
	withStep := task("x", a2a.TaskStateWorking, 0)
	withStep.Metadata = map[string]any{"step.1": "paid"}
	must(s.Update(t.Context(), &taskstore.UpdateRequest{Task: withStep}))
	s.Close()

	got := must(open(t, path).Get(t.Context(), "x")).Task
	if got.Status.State != a2a.TaskStateFailed || got.Metadata["step.1"] != "paid" {
		t.Errorf("got %+v", got)
	}
}

// A task may still be writing when its agent stops.
func TestTheFileIsFreeAsSoonAsCloseReturns(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tasks.db")
	var writers sync.WaitGroup
	defer writers.Wait()
	for range 20 {
		s, err := Open(file)
		if err != nil {
			t.Fatal(err)
		}
		writing := make(chan struct{})
		started := sync.OnceFunc(func() { close(writing) })
		for range 4 {
			writers.Go(func() {
				for err := error(nil); err == nil; started() {
					_, err = s.Create(t.Context(), &a2a.Task{ID: a2a.NewTaskID(), ContextID: "c"})
				}
			})
		}
		<-writing
		s.Close()
	}
}
