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
	"testing"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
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

func both(t *testing.T, test func(*testing.T, *Store)) {
	t.Run("memory", func(t *testing.T) { test(t, Memory()) })
	t.Run("disk", func(t *testing.T) { test(t, open(t, filepath.Join(t.TempDir(), "a b#%41", "任务.db"))) })
}

func TestVersionsAndOwners(t *testing.T) {
	both(t, func(t *testing.T, s *Store) {
		alice, bob := WithOwner(t.Context(), "alice"), WithOwner(t.Context(), "bob")
		version := must(s.Create(alice, task("x", a2a.TaskStateSubmitted, 0)))
		for _, state := range []a2a.TaskState{a2a.TaskStateWorking, a2a.TaskStateWorking, a2a.TaskStateInputRequired, a2a.TaskStateCompleted} {
			update := &taskstore.UpdateRequest{Task: task("x", state, 0), PrevVersion: version}
			fails(t, a2a.ErrTaskNotFound)(s.Update(bob, update))
			version = must(s.Update(alice, update))
			fails(t, taskstore.ErrConcurrentModification)(s.Update(alice, update))
			fails(t, taskstore.ErrTaskAlreadyExists)(s.Create(bob, update.Task))
			fails(t, a2a.ErrTaskNotFound)(s.Get(bob, "x"))

			must(s.Get(alice, "x")).Task.History = nil // as the SDK does to trim it
			if got := must(s.Get(alice, "x")); got.Version != update.PrevVersion+1 || got.Task.Status.State != state || len(got.Task.History) != 1 {
				t.Errorf("after %s: version %d, %+v", state, got.Version, got.Task)
			}
		}
	})
}

func TestList(t *testing.T) {
	both(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		must(s.Create(WithOwner(ctx, "bob"), task("bob", a2a.TaskStateCompleted, 0)))
		for i := range 7 { // some at the same instant, across the end of a page
			next := task(9-i, []a2a.TaskState{a2a.TaskStateCompleted, a2a.TaskStateInputRequired}[i%2], time.Duration(i/3)*time.Hour)
			next.ContextID, next.Artifacts = fmt.Sprint(i%3), []*a2a.Artifact{{ID: "a"}}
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
					if got = append(got, string(task.ID)); (task.Artifacts != nil) != req.IncludeArtifacts {
						t.Errorf("%+v: artifacts are %v", req, task.Artifacts)
					}
				}
				if req.PageToken = page.NextPageToken; page.TotalSize != len(want) {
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

func TestWebhooks(t *testing.T) {
	both(t, func(t *testing.T, s *Store) {
		ctx, hooks := t.Context(), s.Webhooks()
		first := must(hooks.Save(ctx, "x", &a2a.PushConfig{URL: "before the task"}))
		must(s.Create(ctx, task("x", a2a.TaskStateInputRequired, 0)))
		for range MaxWebhooks - 1 {
			must(hooks.Save(ctx, "x", &a2a.PushConfig{}))
		}
		fails(t, a2a.ErrInvalidParams)(hooks.Save(ctx, "x", &a2a.PushConfig{}))
		if got := must(hooks.Get(ctx, "x", first.ID)); got.URL != first.URL || len(s.early) > 0 {
			t.Errorf("got %+v, and %d left over", got, len(s.early))
		}
		must(0, hooks.Delete(ctx, "x", first.ID))
		fails(t, a2a.ErrTaskNotFound)(hooks.Get(ctx, "x", first.ID))
	})
}

func TestRestart(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "tasks.db")
	s := open(t, path)
	for _, task := range []*a2a.Task{
		task("working", a2a.TaskStateWorking, 0),
		task("recent", a2a.TaskStateCompleted, Retention-time.Hour),
		task("expired", a2a.TaskStateCompleted, Retention+time.Hour),
		task("paused", a2a.TaskStateInputRequired, 10*Retention),
	} {
		must(s.Create(ctx, task))
	}
	fails(t, ErrInUse)(Open(path))
	s.Close()

	var got []string
	for _, task := range must(open(t, path).List(ctx, &a2a.ListTasksRequest{})).Tasks {
		got = append(got, fmt.Sprint(task.ID, " ", task.Status.State, " ", task.History[0].Parts[0].Text()))
	}
	if want := []string{"working TASK_STATE_FAILED 1 + 2", "recent TASK_STATE_COMPLETED 1 + 2", "paused TASK_STATE_INPUT_REQUIRED 1 + 2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if mode := must(os.Stat(path)).Mode(); runtime.GOOS != "windows" && mode.Perm() != 0o600 {
		t.Errorf("the file's mode is %v", mode)
	}
}

func TestBrokenDiskLeavesNoTaskRunning(t *testing.T) {
	ctx, s := t.Context(), open(t, filepath.Join(t.TempDir(), "tasks.db"))
	must(s.Create(ctx, task("x", a2a.TaskStateWorking, 0)))
	must(s.disk.db.Exec("PRAGMA query_only = true"))
	if _, err := s.Update(ctx, &taskstore.UpdateRequest{Task: task("x", a2a.TaskStateCompleted, 0)}); err == nil {
		t.Error("a result that is not on disk was acknowledged")
	}
	must(s.Update(ctx, &taskstore.UpdateRequest{Task: task("x", a2a.TaskStateFailed, 0)}))
	if got := must(s.Get(ctx, "x")).Task.Status.State; got != a2a.TaskStateFailed {
		t.Errorf("the task is %s", got)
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
	ctx, s := t.Context(), Memory()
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
	if early, late := heapAfter(0, 20_000), heapAfter(20_000, 100_000); late > early*5/4 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
	must(s.Get(ctx, "paused"))
	must(s.Get(ctx, "90000"))
	fails(t, a2a.ErrTaskNotFound)(s.Get(ctx, "89999"))
}

func TestLargeTasksAreDroppedSooner(t *testing.T) {
	ctx, s := t.Context(), Memory()
	large := a2a.NewTextPart(strings.Repeat("x", MaxFinishedBytes/10))
	for i := range 10 {
		next := task(i, a2a.TaskStateCompleted, 0)
		next.Artifacts = []*a2a.Artifact{{Parts: a2a.ContentParts{large}}}
		must(s.Create(ctx, next))
	}
	must(s.Get(ctx, "1"))
	fails(t, a2a.ErrTaskNotFound)(s.Get(ctx, "0"))
}

func TestUnfinishedTasksAreRefusedNotDropped(t *testing.T) {
	s := Memory()
	for i := range MaxUnfinished {
		must(s.Create(t.Context(), task(i, a2a.TaskStateInputRequired, 0)))
	}
	fails(t, a2a.ErrServerError)(s.Create(t.Context(), task("more", a2a.TaskStateSubmitted, 0)))
	must(s.Update(t.Context(), &taskstore.UpdateRequest{Task: task(0, a2a.TaskStateCanceled, 0)}))
	must(s.Create(t.Context(), task("more", a2a.TaskStateSubmitted, 0)))
}

func BenchmarkHundredThousandTasks(b *testing.B) {
	ctx, path := context.Background(), filepath.Join(b.TempDir(), "tasks.db")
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
	tasks := Memory() // or Open("tasks.db")
	alice, bob := WithOwner(context.Background(), "alice"), WithOwner(context.Background(), "bob")
	fmt.Println(tasks.Create(alice, &a2a.Task{ID: "sum"}))
	fmt.Println(tasks.Get(bob, "sum"))
	// Output:
	// 1 <nil>
	// <nil> task not found
}
