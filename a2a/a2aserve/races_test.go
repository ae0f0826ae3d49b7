package a2aserve_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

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

func answer(task *a2a.Task, text string) *a2a.Message {
	return a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart(text))
}

// Answers and a cancellation meet at one paused task. At most one of them wins,
// the others are told that they lost, and the store and a subscriber agree.
func TestRaceForAPausedTask(t *testing.T) {
	for _, path := range []string{":memory:", filepath.Join(t.TempDir(), "tasks.db")} {
		kept := a2atest.Must(store.Open(path))
		t.Cleanup(func() { kept.Close() })
		site := serveMath(t, &a2aserve.Options{Store: kept})
		ctx := t.Context()
		for round := range 60 {
			task := site.Run(ctx, a2atest.Say("12 /"))
			var racers sync.WaitGroup
			won := make(chan string, 4)
			report := func(result a2a.SendMessageResult, err, lost error) {
				if err == nil {
					won <- a2atest.Outcome(result.(*a2a.Task))
				} else if !errors.Is(err, lost) {
					t.Errorf("got %v, want %v", err, lost)
				}
			}
			var watched *a2a.Task
			for event, err := range site.SubscribeToTask(ctx, &a2a.SubscribeToTaskRequest{ID: task.ID}) {
				if watched != nil {
					watched = a2atest.Must(tasks.Apply(watched, a2atest.Must(event, err)))
					continue
				}
				watched = a2atest.Must(event, err).(*a2a.Task)
				for _, number := range []string{"2", "3", "4"} {
					racers.Go(func() {
						result, err := site.Send(ctx, answer(task, number), nil)
						report(result, err, a2a.ErrUnsupportedOperation)
					})
				}
				if round%2 == 1 {
					racers.Go(func() {
						result, err := site.CancelTask(ctx, &a2a.CancelTaskRequest{ID: task.ID})
						report(result, err, a2a.ErrTaskNotCancelable)
					})
				}
			}
			racers.Wait()
			won <- a2atest.Outcome(watched)
			close(won)
			stored := a2atest.Outcome(a2atest.Must(site.GetTask(ctx, &a2a.GetTaskRequest{ID: task.ID})))
			for outcome := range won {
				if outcome != stored {
					t.Errorf("a caller heard %q, and the task is %q", outcome, stored)
				}
			}
		}
	}
}

func TestCancelRacingTheEnd(t *testing.T) {
	site := serveMath(t, nil)
	ctx := t.Context()
	for range 100 {
		for _, question := range []string{"1 + 2 + 3", "1 +"} {
			id := site.Start(ctx, question, nil).ID
			want := "canceled "
			if _, err := site.CancelTask(ctx, &a2a.CancelTaskRequest{ID: id}); errors.Is(err, a2a.ErrTaskNotCancelable) {
				want = "completed 6"
			} else if err != nil {
				t.Fatal(err)
			}
			got := a2atest.Outcome(a2atest.Must(site.GetTask(ctx, &a2a.GetTaskRequest{ID: id})))
			if got != want {
				t.Fatalf("%s: got %q, want %q", question, got, want)
			}
		}
	}
}

// A pausingCanceler lets its task pause just before the first cancellation reaches it.
type pausingCanceler struct {
	a2asrv.AgentExecutor
	pause func()
}

func (c pausingCanceler) Cancel(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	c.pause()
	synctest.Wait()
	return c.AgentExecutor.Cancel(ctx, req)
}

func TestCancelThatMeetsAPauseTakesNoTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		paused := make(chan struct{})
		agent := a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
			<-paused
			emit(tasks.Status(req, a2a.TaskStateInputRequired, ""))
		})
		canceler := pausingCanceler{AgentExecutor: agent, pause: sync.OnceFunc(func() { close(paused) })}
		server := a2atest.Must(a2aserve.New(canceler, mathagent.Card(), nil))
		defer server.Close(context.Background())
		post := func(path, body string) string {
			req := httptest.NewRequest(http.MethodPost, "http://localhost"+path, strings.NewReader(body))
			req.Header = http.Header{"Content-Type": {"application/json"}, "A2a-Version": {"1.0"}}
			recorder := httptest.NewRecorder()
			server.ServeHTTP(recorder, req)
			return recorder.Body.String()
		}
		id := strings.Split(post("/message:send", `{"configuration":{"returnImmediately":true},`+message("go")[1:]), `"`)[5]
		start := time.Now()
		contains(t, post("/tasks/"+id+":cancel", ""), "TASK_STATE_CANCELED")
		if time.Since(start) > 0 {
			t.Errorf("it slept for %s", time.Since(start))
		}
	})
}

// An answer that is refused and sent again must not fill two gaps.
func TestRefusedAnswerDoesNotCount(t *testing.T) {
	ctx := t.Context()
	opts := &a2aserve.Options{Store: memory.New(nil), Push: a2aserve.Push{Origins: []string{"http://127.0.0.1"}}}
	before := serveMath(t, opts)
	task := before.Run(ctx, a2atest.Say("(1 + ) * (2 + )"))
	if err := before.Server.Close(ctx); err != nil {
		t.Fatal(err)
	}
	fails(t, a2a.ErrServerError)(before.Send(ctx, answer(task, "10"), nil))

	// The SDK stores this answer, and only then finds that it has a webhook too many.
	after := serveMath(t, opts)
	hook := &a2a.PushConfig{TaskID: task.ID, URL: acceptingWebhook(t)}
	for range memory.MaxWebhooks {
		a2atest.Must(after.CreateTaskPushConfig(ctx, hook))
	}
	fails(t, a2a.ErrInvalidParams)(after.SendMessage(ctx, &a2a.SendMessageRequest{Message: answer(task, "10"), Config: &a2a.SendMessageConfig{PushConfig: hook}}))

	after.Run(ctx, answer(task, "10"))
	contains(t, a2atest.Outcome(after.Run(ctx, answer(task, "100"))), "completed 1122")
}

func TestCloseDrains(t *testing.T) {
	site, chunks := serveChunkAgent(t, nil)
	task := site.Start(t.Context(), "go", nil)
	closed := make(chan error)
	go func() { closed <- site.Server.Close(t.Context()) }()
	for _, err := site.Ask(t.Context(), "ping"); !errors.Is(err, a2a.ErrServerError); {
		_, err = site.Ask(t.Context(), "ping")
	}
	chunks <- "done"
	close(chunks)
	if err := <-closed; err != nil {
		t.Fatal(err)
	}
	contains(t, a2atest.Outcome(a2atest.Must(site.GetTask(t.Context(), &a2a.GetTaskRequest{ID: task.ID}))), "completed done")
}

func TestCloseFailsWhatTakesTooLong(t *testing.T) {
	site, _ := serveChunkAgent(t, nil)
	task := site.Start(t.Context(), "go", nil)
	ended, end := context.WithCancel(t.Context())
	end()
	if err := site.Server.Close(ended); err != nil {
		t.Fatal(err)
	}
	contains(t, a2atest.Outcome(a2atest.Must(site.GetTask(t.Context(), &a2a.GetTaskRequest{ID: task.ID}))), "failed the agent was shut down")
}

// A slowStore shows a pause to readers before Update returns, as one that flushes a disk does.
type slowStore struct {
	a2aserve.Store
	flushed chan struct{}
}

func (s slowStore) Update(ctx context.Context, req *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	version, err := s.Store.Update(ctx, req)
	if tasks.Paused(req.Task.Status.State) {
		<-s.flushed
	}
	return version, err
}

func TestAnAnswerIsAcceptedAsSoonAsThePauseCanBeSeen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := slowStore{Store: memory.New(nil), flushed: make(chan struct{})}
		server := a2atest.Must(a2aserve.New(askAgain, mathagent.Card(), &a2aserve.Options{Store: slow}))
		defer server.Close(context.Background())
		send := func(message *a2a.Message) (reply struct{ Task *a2a.Task }) {
			body := a2atest.Must(json.Marshal(&a2a.SendMessageRequest{Message: message, Config: &a2a.SendMessageConfig{ReturnImmediately: true}}))
			req := httptest.NewRequest(http.MethodPost, "http://localhost/message:send", bytes.NewReader(body))
			req.Header = http.Header{"Content-Type": {"application/json"}, "A2a-Version": {"1.0"}}
			recorder := httptest.NewRecorder()
			server.ServeHTTP(recorder, req)
			if json.Unmarshal(recorder.Body.Bytes(), &reply) != nil || reply.Task == nil {
				t.Errorf("got %s", recorder.Body)
			}
			return reply
		}
		task := send(a2atest.Say("go")).Task
		synctest.Wait()
		go send(answer(task, "more"))
		synctest.Wait()
		close(slow.flushed)
		synctest.Wait()
	})
}
