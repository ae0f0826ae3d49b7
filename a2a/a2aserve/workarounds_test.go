package a2aserve_test

// These tests use the SDK alone. Each passes while the SDK has a defect, and
// fails once it is fixed. Then delete the test and the workaround that it names.

import (
	"context"
	"errors"
	"iter"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"
	"github.com/a2aproject/a2a-go/v2/a2asrv/push"

	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
)

func stillNeeded(t *testing.T, workaround string, hasDefect bool, got any) {
	t.Helper()
	if !hasDefect {
		t.Errorf("the SDK may no longer need the workaround for %s: got %v", workaround, got)
	}
}

func TestSDKStillNeedsRepairsToRequests(t *testing.T) {
	sdk := a2asrv.NewHandler(askAgain,
		a2asrv.WithTaskStore(memory.New(nil)),
		a2asrv.WithPushNotifications(push.NewInMemoryStore(), push.NewHTTPPushSender(nil)))
	onPanic := a2asrv.WithTransportPanicHandler(func(any) error { return errors.New("panicked") })
	modern := httptest.NewServer(a2asrv.NewJSONRPCHandler(sdk))
	defer modern.Close()
	legacy := a2av0.NewJSONRPCHandler(sdk, onPanic)
	legacyCall := func(body string) *httptest.ResponseRecorder {
		reply := httptest.NewRecorder()
		legacy.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
		return reply
	}
	task := a2atest.Must(sdk.SendMessage(t.Context(), &a2a.SendMessageRequest{Message: a2atest.Say("go")})).(*a2a.Task)

	for _, test := range []struct{ workaround, call, header, defect string }{
		{workaround: "missing params", call: `{"jsonrpc":"2.0","id":1,"method":"ListTasks"}`, defect: "-32700"},
		{workaround: "large ids", call: `{"jsonrpc":"2.0","id":9007199254740993,"method":"x"}`, defect: "9007199254740992"},
		{workaround: "deleting a webhook", call: rpc("DeleteTaskPushNotificationConfig", `{"id":"h","taskId":"`+string(task.ID)+`"}`), defect: `"id":1}`},
		{workaround: "early stream errors", call: rpc("SubscribeToTask", `{"id":"none"}`), header: "Accept: text/event-stream", defect: "data: "},
		{workaround: "unknown statuses", call: rpc("ListTasks", `{"status":"TASK_STATE_RUNNING"}`), defect: string(task.ID)},
		{workaround: "historyLength", call: rpc("SendMessage", `{"configuration":{"historyLength":0},`+message("go")[1:]), defect: `"history"`},
		{workaround: "copying tasks", call: rpc("SendMessage", dataMessage(`{"list":[]}`)), defect: `"list":null`},
	} {
		headers := []string{}
		if test.header != "" {
			headers = append(headers, test.header)
		}
		reply := httpCall(modern.URL, test.call, headers...)
		stillNeeded(t, test.workaround, strings.Contains(reply, test.defect), reply)
	}

	reply := legacyCall(rpc("message/send", `{"configuration":{"pushNotificationConfig":{}}}`))
	stillNeeded(t, "0.3 sends without a message", strings.Contains(reply.Body.String(), "panicked"), reply.Body)
	reply = legacyCall(rpc("tasks/pushNotificationConfig/list", `{"id":"`+string(task.ID)+`"}`))
	stillNeeded(t, "0.3's empty list", strings.Contains(reply.Body.String(), `"result":null`), reply.Body)
	reply = legacyCall(rpc("tasks/get", `{"id":"none"}`))
	stillNeeded(t, "0.3's Content-Type", reply.Header().Get("Content-Type") != "application/json", reply.Header())
}

func TestSDKStillDoesNotFollowAPausedTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := t.Context()
		sdk := a2asrv.NewHandler(askAgain, a2asrv.WithTaskStore(memory.New(nil)))
		task := a2atest.Must(sdk.SendMessage(ctx, &a2a.SendMessageRequest{Message: a2atest.Say("go")})).(*a2a.Task)
		// The SDK replies before it has removed the execution, and CancelTask fails until it has.
		synctest.Wait()

		events := 0
		for range sdk.SubscribeToTask(ctx, &a2a.SubscribeToTaskRequest{ID: task.ID}) {
			events++
			a2atest.Must(sdk.CancelTask(ctx, &a2a.CancelTaskRequest{ID: task.ID}))
		}
		stillNeeded(t, "canceling a paused task", events == 1, events)
	})
}

func TestSDKCardStillLosesItsSchemes(t *testing.T) {
	card := &a2a.AgentCard{SecuritySchemes: a2a.NamedSecuritySchemes{"bearer": a2a.HTTPAuthSecurityScheme{Scheme: "Bearer"}}}
	both := string(a2atest.Must(a2av0.NewStaticAgentCardProducer(card).(a2asrv.AgentCardJSONProducer).CardJSON(t.Context())))
	stillNeeded(t, "cardForBothVersions", !strings.Contains(both, "httpAuthSecurityScheme"), both)
}

// A lateCanceler lets its task pause before it agrees to cancel it.
type lateCanceler struct {
	a2asrv.AgentExecutor
	pause chan struct{}
}

func (c lateCanceler) Cancel(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	close(c.pause)
	synctest.Wait()
	return c.AgentExecutor.Cancel(ctx, req)
}

func TestSDKStillFailsOnARunningTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := t.Context()
		pause := make(chan struct{})
		agent := a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
			<-pause
			emit(tasks.Status(req, a2a.TaskStateInputRequired, ""))
		})
		sdk := a2asrv.NewHandler(lateCanceler{AgentExecutor: agent, pause: pause}, a2asrv.WithTaskStore(memory.New(nil)))
		config := &a2a.SendMessageConfig{ReturnImmediately: true}
		task := a2atest.Must(sdk.SendMessage(ctx, &a2a.SendMessageRequest{Message: a2atest.Say("go"), Config: config})).(*a2a.Task)

		_, err := sdk.SendMessage(ctx, &a2a.SendMessageRequest{Message: answer(task, "more")})
		isInternal := a2a.ErrorReason(err) == "INTERNAL_ERROR"
		stillNeeded(t, "a lost race", isInternal && strings.HasSuffix(err.Error(), " in progress"), err)

		// A stranger gets no snapshot, but is not refused.
		stranger, cancel := context.WithCancel(tasks.WithOwner(ctx, "bob"))
		go func() {
			synctest.Wait()
			cancel()
		}()
		for _, err := range sdk.SubscribeToTask(stranger, &a2a.SubscribeToTaskRequest{ID: task.ID}) {
			stillNeeded(t, "a stranger's subscription", !errors.Is(err, a2a.ErrTaskNotFound), err)
		}

		_, err = sdk.CancelTask(ctx, &a2a.CancelTaskRequest{ID: task.ID})
		stillNeeded(t, "retryCancel", errors.Is(err, eventqueue.ErrQueueClosed), err)
	})
}

func TestSDKQueueStillWaitsForAReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		queues := eventqueue.NewInMemoryManager()
		writer := a2atest.Must(queues.CreateWriter(ctx, "task"))
		reader := a2atest.Must(queues.CreateReader(ctx, "task"))
		finished := make(chan struct{})
		go func() {
			defer close(finished)
			for range 1000 {
				_ = writer.Write(ctx, &eventqueue.Message{Event: &a2a.Task{}})
			}
		}()
		synctest.Wait()
		select {
		case <-finished:
			stillNeeded(t, "a slow reader", false, "a writer that did not wait")
		default:
		}
		go func() {
			for ctx.Err() == nil {
				_, _ = reader.Read(ctx)
			}
		}()
		<-finished
		cancel()
		_ = queues.Destroy(t.Context(), "task")
	})
}
