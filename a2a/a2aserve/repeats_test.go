package a2aserve_test

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
)

// paying is an agent that counts its payments. It first asks if the text is "ask".
func paying(payments *atomic.Int32) a2asrv.AgentExecutor {
	return a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		if tasks.Text(req.Message) == "ask" {
			emit(tasks.Status(req, a2a.TaskStateInputRequired, "How much?"))
			return
		}
		payments.Add(1)
		emit(tasks.Status(req, a2a.TaskStateCompleted, "paid"))
	})
}

func TestAMessageThatIsSentAgainGetsTheFirstTask(t *testing.T) {
	for _, path := range []string{":memory:", filepath.Join(t.TempDir(), "tasks.db")} {
		var payments atomic.Int32
		taskStore := a2atest.Must(store.Open(path))
		t.Cleanup(func() { taskStore.Close() })
		tokens := map[string]string{"alice-token": "alice", "bob-token": "bob"}
		site := a2atest.Serve(t, paying(&payments), mathagent.Card(), &a2aserve.Options{Store: taskStore, Auth: a2aserve.Bearer(tokens)})
		const alice = "Authorization: Bearer alice-token"

		var ids sync.Map
		var callers sync.WaitGroup
		for i := range 20 {
			callers.Go(func() {
				reply := httpCall(site.URL+[]string{"/message:send", "/message:stream"}[i%2], message("pay"), alice)
				contains(t, reply, "TASK_STATE_COMPLETED", "paid")
				ids.Store(regexp.MustCompile(`"task":\{"id":"[^"]+`).FindString(reply), true)
			})
		}
		callers.Wait()
		count := 0
		for range ids.Range {
			count++
		}
		if count != 1 || payments.Load() != 1 {
			t.Errorf("%s: %d tasks and %d payments", path, count, payments.Load())
		}

		// Another caller, other text and another id each make a new message.
		httpCall(site.URL+"/message:send", message("pay"), "Authorization: Bearer bob-token")
		httpCall(site.URL+"/message:send", message("pay more"), alice)
		httpCall(site.URL+"/message:send", strings.Replace(message("pay"), `"m"`, `"n"`, 1), alice)
		if payments.Load() != 4 {
			t.Errorf("%s: %d payments, want 4", path, payments.Load())
		}
	}
}

// A fullStore cannot write a task in the state that refused holds.
type fullStore struct {
	a2aserve.Store
	refused atomic.Value
}

var errFull = errors.New("the disk is full")

func (s *fullStore) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	if s.refused.Load() == task.Status.State {
		return 0, errFull
	}
	return s.Store.Create(ctx, task)
}

func (s *fullStore) Update(ctx context.Context, req *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	if s.refused.Load() == req.Task.Status.State {
		return 0, errFull
	}
	return s.Store.Update(ctx, req)
}

func TestNoWorkIsDoneForATaskThatIsNotStored(t *testing.T) {
	var payments atomic.Int32
	disk := &fullStore{Store: memory.New(nil)}
	site := a2atest.Serve(t, paying(&payments), mathagent.Card(), &a2aserve.Options{Store: disk})
	paused := site.Run(t.Context(), a2atest.Say("ask"))

	disk.refused.Store(a2a.TaskStateSubmitted)
	for range 10 {
		contains(t, httpCall(site.URL+"/message:send", message("pay")), "the disk is full")
	}
	site.Run(t.Context(), a2a.NewMessageForTask(a2a.MessageRoleUser, paused, a2a.NewTextPart("5")))
	if payments.Load() != 0 {
		t.Errorf("%d payments", payments.Load())
	}

	// If only the result cannot be stored, the caller learns that the work may be done.
	disk.refused.Store(a2a.TaskStateCompleted)
	for range 2 {
		contains(t, httpCall(site.URL+"/message:send", message("pay")), "TASK_STATE_FAILED", "may have done some of its work")
	}
	if payments.Load() != 1 {
		t.Errorf("%d payments", payments.Load())
	}
}
