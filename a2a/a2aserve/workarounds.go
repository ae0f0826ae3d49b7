package a2aserve

// Everything in this file makes up for a defect of a2a-go v2.7.0. For each one,
// workarounds_test.go has a test that fails once the SDK no longer has it.
//
// Two defects are avoided by the design, and are tested there too. The SDK's
// SubscribeToTask does not check the owner, and does not follow a paused task
// (https://github.com/a2aproject/a2a-go/issues/439); see handler.go. And in its
// event queues, a reader that stops also stops the task
// (https://github.com/a2aproject/a2a-go/pull/414); see queues.go.

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"strings"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/internal/exactjson"
	"example.com/protocols/a2a/tasks"
)

// newBareHandler returns the SDK's handler without its layer of interceptors. The
// SDK has no option for putting our handler between the two.
func newBareHandler(agent a2asrv.AgentExecutor, options ...a2asrv.RequestHandlerOption) a2asrv.RequestHandler {
	return a2asrv.NewHandler(agent, options...).(*a2asrv.InterceptedHandler).Handler
}

// serveWithRepairs passes a request to one of the SDK's bindings. It adjusts the
// request on the way in, and the reply on the way out.
func serveWithRepairs(binding http.Handler, w http.ResponseWriter, r *http.Request, call rpcCall, body []byte) {
	// JSON-RPC lets a caller leave out "params", but the SDK does not. And it
	// panics on a 0.3 send that has a webhook but no message.
	if call.Method != "" && (call.Params == nil || isLegacySendWithoutMessage(call)) {
		call.Params = json.RawMessage("{}")
		body, _ = json.Marshal(call) // It has just been decoded.
	}

	// The SDK rounds large numbers, and the request's id may be one of them.
	body, hasQuotedNumbers := exactjson.Quote(body)
	if hasQuotedNumbers {
		w = rewritingWriter{ResponseWriter: w, rewrite: exactjson.Unquote}
	}

	// The SDK's reply to deleting a webhook has neither "result" nor "error". And
	// in 0.3 it sends an empty list of webhooks as null.
	switch call.Method {
	case "DeleteTaskPushNotificationConfig":
		w = rewritingWriter{ResponseWriter: w, rewrite: addResult("{}")}
	case "tasks/pushNotificationConfig/delete":
		w = rewritingWriter{ResponseWriter: w, rewrite: addResult("null")}
	case "tasks/pushNotificationConfig/list":
		w = rewritingWriter{ResponseWriter: w, rewrite: addResult("[]")}
	}

	// Unless Accept names JSON, the SDK sends an early error inside a "200 OK"
	// stream, which some clients take for an empty success.
	if strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
		r.Header.Add("Accept", "application/json")
	}

	// The errors of the SDK's 0.3 binding have no Content-Type.
	w.Header().Set("Content-Type", "application/json")

	r.Body = io.NopCloser(bytes.NewReader(body))
	binding.ServeHTTP(w, r)
}

func isLegacySendWithoutMessage(call rpcCall) bool {
	if !strings.HasPrefix(call.Method, "message/") {
		return false
	}
	var params struct{ Message *struct{} }
	err := json.Unmarshal(call.Params, &params)
	return err == nil && params.Message == nil
}

// addResult returns a function that gives a reply this result, if it has none.
func addResult(result string) func([]byte) []byte {
	return func(reply []byte) []byte {
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(reply, &fields); err != nil || fields["error"] != nil {
			return reply
		}
		if fields["result"] != nil && string(fields["result"]) != "null" {
			return reply
		}
		fields["result"] = json.RawMessage(result)
		repaired, _ := json.Marshal(fields) // It has just been decoded.
		return repaired
	}
}

// A rewritingWriter changes each reply or event. The SDK writes each in one call.
type rewritingWriter struct {
	http.ResponseWriter
	rewrite func([]byte) []byte
}

func (w rewritingWriter) Write(data []byte) (int, error) {
	if _, err := w.ResponseWriter.Write(w.rewrite(data)); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (w rewritingWriter) Flush() {
	_ = http.NewResponseController(w.ResponseWriter).Flush() // The next write reports a failure.
}

// checkStatusFilter refuses a ListTasks call with an unknown status. The SDK
// drops such a filter, and so lists every task.
func checkStatusFilter(r *http.Request, call rpcCall) error {
	var params struct{ Status string }
	if call.Method == "ListTasks" {
		_ = json.Unmarshal(call.Params, &params) // The SDK reports bad params.
	} else if strings.HasSuffix(r.URL.Path, "/tasks") {
		params.Status = r.URL.Query().Get("status")
	}
	if params.Status == "" || a2a.TaskStateFromString(params.Status).String() == params.Status {
		return nil
	}
	return fmt.Errorf("%w: status %.40q is not a task state such as TASK_STATE_WORKING", a2a.ErrInvalidParams, params.Status)
}

// repairs is the first interceptor to see a call, and the last to see its reply.
type repairs struct{}

// Before restores the numbers that serveWithRepairs quoted.
func (repairs) Before(ctx context.Context, _ *a2asrv.CallContext, req *a2asrv.Request) (context.Context, any, error) {
	switch req := req.Payload.(type) {
	case *a2a.SendMessageRequest:
		exactjson.RestoreMap(req.Metadata)
		exactjson.Restore(req.Message)
	case *a2a.CancelTaskRequest:
		exactjson.RestoreMap(req.Metadata)
	}
	return ctx, nil, nil
}

// After rewords two errors that the SDK makes hard to understand.
func (repairs) After(_ context.Context, _ *a2asrv.CallContext, resp *a2asrv.Response) error {
	if resp.Err == nil {
		return nil
	}
	// The SDK buries an error of the store under several prefixes of its own.
	if original, ok := errors.AsType[*a2a.Error](resp.Err); ok {
		resp.Err = original
	}
	// When two messages race for a paused task, the SDK gives the loser an internal
	// error. It exports no value for that error, so we can only match the text.
	if !isForCaller(resp.Err) && strings.HasSuffix(resp.Err.Error(), " in progress") {
		resp.Err = fmt.Errorf("%w: another call has just answered or canceled the task; get it to see how it stands", a2a.ErrUnsupportedOperation)
	}
	return nil
}

// SendMessage replaces an outline in the result. It also applies historyLength,
// which the SDK ignores for this method.
func (h *handler) SendMessage(ctx context.Context, req *a2a.SendMessageRequest) (a2a.SendMessageResult, error) {
	result, err := h.send(ctx, req)
	task, isTask := result.(*a2a.Task)
	if err != nil || !isTask {
		return result, err
	}
	task, err = wholeTask(ctx, h.store, task)
	if err != nil {
		return nil, err
	}
	if req.Config != nil {
		task = tasks.Recent(task, req.Config.HistoryLength)
	}
	return task, nil
}

// retryCancel calls cancel again if it fails. The SDK's CancelTask fails when it
// reaches a task just as the task pauses or finishes.
func retryCancel(ctx context.Context, cancel func() (*a2a.Task, error)) (*a2a.Task, error) {
	const maxTries = 4
	for tries := 1; ; tries++ {
		task, err := cancel()
		isSettled := err == nil || errors.Is(err, a2a.ErrTaskNotFound)
		if isSettled || ctx.Err() != nil || tries == maxTries {
			return task, err
		}
	}
}

// waitForRemoval returns once the SDK has removed a task's execution, which has ended.
// Until then, each cancellation fails with [eventqueue.ErrQueueClosed].
//
// The SDK has no hook for that moment, but a subscription whose queue is closed ends
// at it. Call this while the cancellation is in progress, when no other execution can start.
func waitForRemoval(ctx context.Context, sdk a2asrv.RequestHandler, id a2a.TaskID) {
	ctx = context.WithValue(ctx, closedQueueKey{}, true)
	for _, err := range sdk.SubscribeToTask(ctx, &a2a.SubscribeToTaskRequest{ID: id}) {
		if err != nil {
			return
		}
	}
}

// closedQueueKey makes [eventQueues.CreateReader] return the reader of a closed queue.
type closedQueueKey struct{}

// announceCancellation tells a task's subscribers if it was canceled. The SDK
// publishes no event when a paused task is canceled.
func announceCancellation(queues *eventQueues, task *a2a.Task) {
	if task.Status.State != a2a.TaskStateCanceled {
		return
	}
	event := &a2a.TaskStatusUpdateEvent{TaskID: task.ID, ContextID: task.ContextID, Status: task.Status}
	queues.publish(task.ID, &eventqueue.Message{Event: event, TaskVersion: math.MaxInt64})
}

// An outlineStore is the store as the SDK sees it. It gives the SDK only the outline
// of each task: its ids and its state.
//
// The SDK copies a task with gob when it creates, resumes or cancels it. Given whole
// tasks, it turns [] into null, fails on a data part that holds a struct, and takes
// the task's size in memory once for each level of nesting. So this store applies
// the events itself, and [wholeTask] replaces each outline that the SDK passes on.
type outlineStore struct {
	Store
	newTasks sync.Map // from a2a.TaskID to the *a2a.Task that Create is to store
}

// outlineKey marks an outline, in its metadata. It is random, so no real task has it.
var outlineKey = rand.Text()

func outlineOf(task *a2a.Task) *a2a.Task {
	return &a2a.Task{
		ID:        task.ID,
		ContextID: task.ContextID,
		Status:    a2a.TaskStatus{State: task.Status.State},
		Metadata:  map[string]any{outlineKey: true},
	}
}

func isOutline(event a2a.Event) bool {
	task, ok := event.(*a2a.Task)
	return ok && task != nil && task.Metadata[outlineKey] != nil
}

// wholeTask returns the stored task if event is an outline, and otherwise event.
func wholeTask[E a2a.Event](ctx context.Context, store Store, event E) (E, error) {
	if !isOutline(event) {
		return event, nil
	}
	stored, err := store.Get(ctx, event.TaskInfo().TaskID)
	if err != nil {
		return event, err
	}
	return any(stored.Task).(E), nil
}

// holdNewTask keeps a new task for Create, and returns what the SDK gets in its place.
func (s *outlineStore) holdNewTask(id a2a.TaskID, task *a2a.Task) *a2a.Task {
	s.newTasks.Store(id, new(*task))
	return outlineOf(task)
}

func (s *outlineStore) forget(id a2a.TaskID) { s.newTasks.Delete(id) }

func (s *outlineStore) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	if held, ok := s.newTasks.LoadAndDelete(task.ID); ok {
		task = held.(*a2a.Task)
	}
	return s.Store.Create(ctx, task)
}

func (s *outlineStore) Get(ctx context.Context, id a2a.TaskID) (*taskstore.StoredTask, error) {
	stored, err := s.Store.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	outline := outlineOf(stored.Task)
	for _, message := range stored.Task.History { // The SDK looks for a message that it has seen before.
		if message != nil {
			outline.History = append(outline.History, &a2a.Message{ID: message.ID})
		}
	}
	return &taskstore.StoredTask{Task: outline, Version: stored.Version, User: stored.User}, nil
}

func (s *outlineStore) Update(ctx context.Context, req *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	if isEndMark(req.Event) {
		return req.PrevVersion, nil
	}
	before, err := s.Store.Get(ctx, req.Task.ID)
	if err != nil {
		return 0, err
	}
	after, err := tasks.Apply(before.Task, withFailureReason(req.Event))
	if err != nil {
		return 0, err
	}
	return s.Store.Update(ctx, &taskstore.UpdateRequest{Task: after, Event: req.Event, PrevTask: before.Task, PrevVersion: req.PrevVersion})
}

// Intercept is the SDK's hook for changing what Execute and Cancel are given.
func (s *outlineStore) Intercept(ctx context.Context, req *a2asrv.ExecutorContext) (context.Context, error) {
	var err error
	req.StoredTask, err = wholeTask(ctx, s.Store, req.StoredTask)
	return ctx, err
}

// withFailureReason gives a reason to a failure that has none. The SDK fails a task
// in that way when it cannot store an event, as on a full disk.
func withFailureReason(event a2a.Event) a2a.Event {
	update, ok := event.(*a2a.TaskStatusUpdateEvent)
	if !ok || update.Status.State != a2a.TaskStateFailed || update.Status.Message != nil {
		return event
	}
	return tasks.Status(update, a2a.TaskStateFailed, "the task failed, and may have done some of its work; see the agent's log")
}

// GetTask goes to the store itself, because the SDK would return an outline.
func (h *handler) GetTask(ctx context.Context, req *a2a.GetTaskRequest) (*a2a.Task, error) {
	if req.ID == "" {
		return nil, fmt.Errorf("%w: id is required", a2a.ErrInvalidParams)
	}
	stored, err := h.store.Get(ctx, req.ID)
	if err != nil {
		return nil, fmt.Errorf("failed to get task: %w", err)
	}
	return tasks.Recent(stored.Task, req.HistoryLength), nil
}

// cardForBothVersions returns a card with the fields of 1.0 and of 0.3. The SDK
// makes such a card, but its security schemes lose their 1.0 form.
func cardForBothVersions(ctx context.Context, card *a2a.AgentCard, modernJSON []byte) ([]byte, error) {
	producer := a2av0.NewStaticAgentCardProducer(card).(a2asrv.AgentCardJSONProducer)
	bothJSON, err := producer.CardJSON(ctx)
	if err != nil {
		return nil, err
	}
	var both map[string]any
	if err := json.Unmarshal(bothJSON, &both); err != nil {
		return nil, err
	}
	var modern struct{ SecuritySchemes map[string]map[string]any }
	if err := json.Unmarshal(modernJSON, &modern); err != nil {
		return nil, err
	}
	for name, modernScheme := range modern.SecuritySchemes {
		schemes := both["securitySchemes"].(map[string]any)
		maps.Copy(schemes[name].(map[string]any), modernScheme)
	}
	return json.Marshal(both)
}
