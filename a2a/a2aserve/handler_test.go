package a2aserve_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/httpserve"
)

func TestMessageToAFinishedTask(t *testing.T) {
	site := serveMath(t, nil)
	ctx := t.Context()
	first := site.Run(ctx, a2atest.Say("1 + 1"))
	next := a2a.NewMessageForTask(a2a.MessageRoleUser, first, a2a.NewTextPart("2 + 2"))
	fails(t, a2a.ErrUnsupportedOperation)(site.Send(ctx, next, nil))

	next.TaskID = ""
	second := site.Run(ctx, next)
	if second.ID == first.ID || second.ContextID != first.ContextID || tasks.Text(second) != "4" {
		t.Errorf("got %+v, want a new task in the context of %+v", second, first)
	}
}

func TestMessageToARunningTask(t *testing.T) {
	site, _ := serveChunkAgent(t, nil)
	task := site.Start(t.Context(), "go", nil)
	fails(t, a2a.ErrUnsupportedOperation)(site.Send(t.Context(), a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart("more")), nil))
}

func TestHistoryIsBounded(t *testing.T) {
	site := serveMath(t, nil)
	ctx := t.Context()
	task := site.Run(ctx, a2atest.Say("1 +"))
	reply := func() *a2a.Message { return a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart("hm")) }
	for len(task.History) < a2aserve.MaxHistory {
		task = site.Run(ctx, reply())
	}
	fails(t, a2a.ErrUnsupportedOperation)(site.Send(ctx, reply(), nil))
	page := a2atest.Must(site.ListTasks(ctx, &a2a.ListTasksRequest{HistoryLength: new(3)}))
	got := len(page.Tasks[0].History)
	if got != 3 {
		t.Errorf("listed %d messages, want 3", got)
	}
}

func TestAnotherCallerFindsNothing(t *testing.T) {
	site, _ := serveChunkAgent(t, &a2aserve.Options{
		Auth: a2aserve.Bearer(httpserve.Tokens{"a": "alice", "b": "bob"}),
		Push: a2aserve.Push{Origins: []string{"https://hook.example"}, Client: &http.Client{Transport: loopbackOnly{}}},
	})
	const alice = "Authorization: Bearer a"
	const bob = "Authorization: Bearer b"
	contains(t, httpCall(site.URL, rpc("SendMessage", message("go"))), "401")
	started := httpCall(site.URL+"/message:send", `{"configuration":{"returnImmediately":true},`+message("go")[1:], alice)
	id := strings.Split(started, `"`)[5]

	byID := `{"id":"` + id + `"}`
	byTaskID := `{"taskId":"` + id + `","id":"x","url":"https://hook.example"}`
	for method, params := range map[string]string{
		"GetTask": byID, "CancelTask": byID, "SubscribeToTask": byID,
		"SendMessage":                      strings.Replace(message("hi"), `"role"`, `"taskId":"`+id+`","role"`, 1),
		"CreateTaskPushNotificationConfig": byTaskID, "GetTaskPushNotificationConfig": byTaskID,
		"ListTaskPushNotificationConfigs": byTaskID, "DeleteTaskPushNotificationConfig": byTaskID,
	} {
		contains(t, httpCall(site.URL, rpc(method, params), bob), "-32001")
	}
	contains(t, httpCall(site.URL, rpc("tasks/resubscribe", byID), bob, "A2A-Version: 0.3"), "-32001")
	contains(t, httpCall(site.URL+"/tasks/"+id+":subscribe", "", bob, "Accept: text/event-stream"), "404")
	contains(t, httpCall(site.URL+"/tasks", "", bob), `"tasks":[]`)
	contains(t, httpCall(site.URL+"/tasks", "", alice), id)
	contains(t, httpCall(site.URL, rpc("CancelTask", byID), alice), "TASK_STATE_CANCELED")
}

// A hookedStore calls a function once, before its next Get.
type hookedStore struct {
	*memory.Store
	beforeGet atomic.Pointer[func()]
}

func (s *hookedStore) Get(ctx context.Context, id a2a.TaskID) (*taskstore.StoredTask, error) {
	hook := s.beforeGet.Swap(nil)
	if hook != nil {
		(*hook)()
	}
	return s.Store.Get(ctx, id)
}

// A subscription starts to listen, and then takes its snapshot. A chunk that
// arrives in between is in both, and must be sent only once.
func TestResubscribeGivesEachChunkOnce(t *testing.T) {
	hooked := &hookedStore{Store: memory.New(nil)}
	site, chunks := serveChunkAgent(t, &a2aserve.Options{Store: hooked})

	// The first stream shows when a chunk has been stored and published.
	published := make(chan a2a.TaskID)
	var firstStream sync.WaitGroup
	defer firstStream.Wait()
	ctx, dropFirstStream := context.WithCancel(t.Context())
	defer dropFirstStream()
	firstStream.Go(func() {
		for event := range site.SendStreamingMessage(ctx, &a2a.SendMessageRequest{Message: a2atest.Say("go")}) {
			if _, ok := event.(*a2a.TaskArtifactUpdateEvent); ok {
				published <- event.TaskInfo().TaskID
			}
		}
	})
	chunks <- "before,"
	id := <-published
	hooked.beforeGet.Store(new(func() {
		chunks <- "between,"
		<-published
		dropFirstStream()
	}))

	var task *a2a.Task
	for event, err := range site.SubscribeToTask(t.Context(), &a2a.SubscribeToTaskRequest{ID: id}) {
		if task != nil {
			task = a2atest.Must(tasks.Apply(task, a2atest.Must(event, err)))
			continue
		}
		task = a2atest.Must(event, err).(*a2a.Task)
		firstStream.Wait()
		chunks <- "after"
		close(chunks)
	}
	got := a2atest.Outcome(task)
	if got != "completed before,between,after" {
		t.Errorf("got %s", got)
	}
}

func TestSubscriptionOutlastsAPause(t *testing.T) {
	site := serveMath(t, nil)
	ctx := t.Context()
	for want, resume := range map[string]func(*a2a.Task){
		"input-required submitted working unspecified completed": func(task *a2a.Task) {
			site.Run(ctx, a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart("4")))
		},
		"input-required canceled": func(task *a2a.Task) { a2atest.Must(site.CancelTask(ctx, &a2a.CancelTaskRequest{ID: task.ID})) },
	} {
		task := site.Run(ctx, a2atest.Say("12 /"))
		var states []string
		for event, err := range site.SubscribeToTask(ctx, &a2a.SubscribeToTaskRequest{ID: task.ID}) {
			states = append(states, tasks.StateName(tasks.State(a2atest.Must(event, err))))
			if len(states) == 1 {
				resume(task)
			}
		}
		got := strings.Join(states, " ")
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSubscriberThatStopsReading(t *testing.T) {
	for name, timeout := range map[string]time.Duration{"nobody waits for it": time.Hour, "it is dropped": 50 * time.Millisecond} {
		t.Run(name, func(t *testing.T) {
			site, chunks := serveChunkAgent(t, &a2aserve.Options{WriteTimeout: timeout})
			task := site.Start(t.Context(), "go", nil)

			// A second listener for the same server shows when the subscriber is gone.
			gone := make(chan struct{})
			second := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				site.Server.ServeHTTP(w, r)
				close(gone)
			}))
			defer second.Close()
			conn := a2atest.Must(net.Dial("tcp", second.Listener.Addr().String()))
			defer conn.Close()
			fmt.Fprintf(conn, "GET /tasks/%s:subscribe?A2A-Version=1.0 HTTP/1.1\r\nHost: localhost\r\n\r\n", task.ID)
			a2atest.Must(conn.Read(make([]byte, 1)))
			for range 96 { // more than sockets and the SDK's queue would hold
				chunks <- strings.Repeat("x", 128<<10)
			}
			if timeout < time.Hour {
				<-gone // while the task is still running
			}
			if answer, err := site.Ask(t.Context(), "ping"); answer != "pong" {
				t.Errorf("another caller got %q, %v", answer, err)
			}
			close(chunks)
			for tasks.Running(task.Status.State) {
				task = a2atest.Must(site.ListTasks(t.Context(), &a2a.ListTasksRequest{ContextID: task.ContextID})).Tasks[0]
			}
			if task.Status.State != a2a.TaskStateCompleted {
				t.Errorf("the task is %s", task.Status.State)
			}
		})
	}
}

func TestThousandStreamsAtOnce(t *testing.T) {
	const streams = 1000
	var open, done sync.WaitGroup
	open.Add(streams)
	site := a2atest.Serve(t, a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		open.Wait() // no task ends until every caller has seen its own begin
		emit(tasks.Status(req, a2a.TaskStateCompleted, tasks.Text(req.Message)))
	}), mathagent.Card(), nil)
	for i := range streams {
		done.Go(func() {
			opened := sync.OnceFunc(open.Done)
			defer opened()
			result, err := site.Send(t.Context(), a2atest.Say(fmt.Sprint(i)), func(a2a.Event) { opened() })
			if err != nil || a2atest.Outcome(result.(*a2a.Task)) != fmt.Sprint("completed ", i) {
				t.Errorf("stream %d: %+v, %v", i, result, err)
			}
		})
	}
	done.Wait()
}

func TestEveryTaskEnds(t *testing.T) {
	failing := func(err error) a2asrv.AgentExecutor {
		return a2asrv.AgentExecutorFunc(func(context.Context, *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
			return func(yield func(a2a.Event, error) bool) { yield(nil, err) }
		})
	}
	for name, agent := range map[string]a2asrv.AgentExecutor{
		"returns early": a2atest.Script(func(context.Context, *a2asrv.ExecutorContext, func(a2a.Event)) {}),
		"panics":        a2atest.Script(func(context.Context, *a2asrv.ExecutorContext, func(a2a.Event)) { panic("secret") }),
		"fails":         failing(errors.New("secret")),
	} {
		task := a2atest.Serve(t, agent, mathagent.Card(), nil).Run(t.Context(), a2atest.Say("go"))
		got := a2atest.Outcome(task)
		if got != "failed the agent failed; its log says why" {
			t.Errorf("an agent that %s: %s", name, got)
		}
	}
	fails(t, a2a.ErrInvalidParams)(a2atest.Serve(t, failing(a2a.ErrInvalidParams), mathagent.Card(), nil).Ask(t.Context(), "go"))
}

func TestLegacySubscriptionEndsAtAPause(t *testing.T) {
	site := serveMath(t, nil)
	ctx := t.Context()
	card := *site.Card()
	card.SupportedInterfaces = card.SupportedInterfaces[2:]
	legacy := a2atest.Must(remote.New(ctx, nil, &card))
	task := site.Run(ctx, a2atest.Say("12 /"))
	var states []string
	for event, err := range legacy.SubscribeToTask(ctx, &a2a.SubscribeToTaskRequest{ID: task.ID}) {
		states = append(states, tasks.StateName(tasks.State(a2atest.Must(event, err))))
		if len(states) == 1 {
			site.Run(ctx, answer(task, "no idea"))
		}
	}
	got := strings.Join(states, " ")
	if got != "input-required submitted input-required" {
		t.Errorf("got %s", got)
	}
}
