package rules

// This file has the table of A2A checks, and those about methods.

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// Send is the id of the check that sends the user's message.
const Send = "a2a.send"

// noSuchTask looks like a real id, since some agents refuse any other form.
const noSuchTask = "00000000-0000-4000-8000-000000000000"

// A2A's own error codes.
const (
	taskNotFound         = -32001
	taskNotCancelable    = -32002
	pushNotSupported     = -32003
	unsupportedOperation = -32004
	contentNotSupported  = -32005
	extensionRequired    = -32008
	versionNotSupported  = -32009
)

var a2aCodes = []int{
	taskNotFound, taskNotCancelable, pushNotSupported, unsupportedOperation,
	contentNotSupported, extensionRequired, versionNotSupported,
}

func a2aChecks(version string) []check.Check[*a2aAgent] {
	spec := a2aSpec(version)
	errorCodes := check.Must
	if spec.isOld() { // 0.3 only advises which code to use.
		errorCodes = check.Should
	}
	return []check.Check[*a2aAgent]{
		{ID: "a2a.card-path", Severity: check.Should, Run: cardPath, Spec: spec.at("8.2", "5.3")},
		{ID: "a2a.card-url", Severity: check.Must, Run: cardURL, Spec: spec.at("8.3.1", "5.6.1")},
		{ID: "a2a.card-version", Severity: check.Must, Run: cardVersion, Spec: spec.at("3.6.2, 8.3", "5.5, 11.1.2")},
		{ID: "a2a.extensions", Severity: check.Should, Run: optionalExtensions, Spec: spec.at("3.3.4, 4.6", "5.5.2.1")},
		{ID: "a2a.unknown-task", Severity: errorCodes, Run: unknownTask, Spec: spec.at("3.3.2, 5.4", "8.2")},
		{ID: "a2a.cancel", Severity: errorCodes, Run: cancelsUnknownTask, Spec: spec.at("3.1.5, 3.3.2", "7.4, 8.2")},
		{ID: "a2a.list-tasks", Severity: check.Must, Run: listsTasks, Spec: spec.at("3.1, 3.1.4", "")},
		{ID: "a2a.version", Severity: check.Must, Run: unknownVersion, Spec: spec.at("3.6.2", "")},
		{ID: "a2a.capabilities", Severity: check.Must, Run: hasCapabilities, Spec: spec.at("3.3.4", "")},
		{ID: Send, Severity: check.Must, Run: sendsMessage, Spec: spec.at("3.1.1, 3.2.2", "7.1")},
		{ID: "a2a.stream", Severity: check.Must, Run: streamsMessage, Spec: spec.at("3.1.2", "7.2")},
		{ID: "a2a.send-unknown-task", Severity: errorCodes, Run: sendsToUnknownTask, Spec: spec.at("3.4.2", "7.1, 8.2")},
		{ID: "rpc.id", Severity: check.Must, Run: answersStringID, Spec: jsonRPCSpec + "5"},
		{ID: "rpc.unknown-method", Severity: check.Must, Run: unknownA2AMethod, Spec: jsonRPCSpec + "5; " + spec.at("9.5", "8.1")},
		{ID: "rpc.bad-json", Severity: check.Should, Run: reportsBrokenJSON, Spec: jsonRPCSpec + "5.1; " + spec.at("9.5", "8.1")},
	}
}

// needJSONRPC returns nil if the agent has a JSON-RPC interface that works.
func (a *a2aAgent) needJSONRPC() error {
	if a.client.Binding != probe.JSONRPC {
		return check.ErrNotApplicable
	}
	return a.unusable
}

// needPermission returns nil if the user has asked for real tasks, and we can start one.
func (a *a2aAgent) needPermission() error {
	if a.opts.Message == "" {
		return check.ErrNotApplicable
	}
	if a.unusable == nil && a.client.Binding != probe.JSONRPC {
		return check.CouldNotCheck(check.Binding, "", a.client.Binding)
	}
	return a.unusable
}

func unknownTask(_ context.Context, a *a2aAgent) error {
	if a.unusable != nil {
		return a.unusable
	}
	if a.client.Binding == probe.HTTPJSON {
		return a.lookup.HasStatus(http.StatusNotFound)
	}
	return taskIsNotFound(unlessMalformed(a.lookup))
}

// taskIsNotFound expects the error for a task that does not exist.
func taskIsNotFound(r probe.Reply) error {
	err := r.Equal("error.code", taskNotFound)
	switch errorCode(r) {
	case methodNotFound: // Every agent has these methods, in 0.3 too.
		return check.Amend(check.WithCause(NoMethod, err), func(p *check.Problem) { p.Verdict = check.Fail })
	case taskNotCancelable, unsupportedOperation, contentNotSupported:
		return check.AsWarning(err) // True as well, but it tells the caller less.
	}
	return excuseOwnError(r, a2aCodes, err)
}

// expectTaskNotFound does not report a wrong code that GetTask gives too: the
// agent then has one fault, and a2a.unknown-task reports it.
func (a *a2aAgent) expectTaskNotFound(r probe.Reply) error {
	code := errorCode(r)
	isWrongCode := r.Err == nil && code != 0 && code != taskNotFound
	if isWrongCode && code == errorCode(a.lookup) {
		return errSameCause
	}
	return failIfUnreachable(taskIsNotFound(r))
}

func cancelsUnknownTask(ctx context.Context, a *a2aAgent) error {
	if err := a.needJSONRPC(); err != nil {
		return err
	}
	return a.expectTaskNotFound(a.call(ctx, "CancelTask", probe.Object{"id": noSuchTask}))
}

// listsTasks asks for the tasks of a context that does not exist, so that
// nobody's real task ends up in a report.
func listsTasks(ctx context.Context, a *a2aAgent) error {
	if a.client.IsOld() {
		return check.ErrNotApplicable
	}
	if err := a.needJSONRPC(); err != nil {
		return err
	}
	r := a.call(ctx, "ListTasks", probe.Object{"contextId": noSuchTask, "pageSize": 1})
	if r.Err == nil && r.Get("error").IsObject() && errorCode(r) != methodNotFound { // It may want a login first.
		return check.CouldNotCheck(check.NoTaskList, r.Sent, r.Body)
	}
	return failIfUnreachable(hasResult(r))
}

func unknownVersion(ctx context.Context, a *a2aAgent) error {
	if a.client.IsOld() {
		return check.ErrNotApplicable
	}
	if a.unusable != nil {
		return a.unusable
	}
	return a.expectError(a.getUnknownTask(ctx, "99.0"), versionNotSupported, http.StatusBadRequest)
}

// hasCapabilities accepts "task not found" from any agent, since that is true too.
func hasCapabilities(ctx context.Context, a *a2aAgent) error {
	if a.client.IsOld() {
		return check.ErrNotApplicable
	}
	if err := a.needJSONRPC(); err != nil {
		return err
	}
	try := func(capability, method string, unsupported int, params probe.Object) error {
		r := a.call(ctx, method, params)
		if !a.client.Card.Get(capability).Bool() {
			return at(capability, excuseOwnError(r, a2aCodes, r.Equal("error.code", unsupported, taskNotFound)))
		}
		want := fmt.Sprintf("error.code = %d | %s = false", taskNotFound, capability)
		isRefused := errorCode(r) == unsupported || errorCode(r) == methodNotFound
		hasAnswered := r.IsResponse() && !hasOwnError(r, a2aCodes)
		return at(capability, check.First(
			r.Expect(!isRefused, want),
			check.AsWarning(excuseOwnError(r, a2aCodes, r.Expect(hasAnswered, want))),
		))
	}
	streaming := try("capabilities.streaming", "SubscribeToTask", unsupportedOperation,
		probe.Object{"id": noSuchTask})
	push := try("capabilities.pushNotifications", "GetTaskPushNotificationConfig", pushNotSupported,
		probe.Object{"taskId": noSuchTask, "id": noSuchTask})
	return combine(streaming, push)
}

// runningStates are those in which a task is not over, and does not wait for its caller.
var runningStates = []string{"TASK_STATE_SUBMITTED", "TASK_STATE_WORKING", "TASK_STATE_UNSPECIFIED"}

const wantNotRunning = `status.state ≠ "TASK_STATE_SUBMITTED" | "TASK_STATE_WORKING"`

// startTask sends the user's text. An agent is free to decline it, or to take its time.
func (a *a2aAgent) startTask(ctx context.Context, method string) probe.Reply {
	r := a.call(ctx, method, a.client.Message(a.opts.Message, ""))
	cause := check.CauseOf(r.Err)
	switch {
	case cause == check.Silent, cause == check.Endless:
		r.Err = check.AsUnchecked(r.Err)
		a.unanswered = 0
	case r.Err != nil:
	case errorCode(r) == methodNotFound:
		r.Err = check.WithCause(NoMethod, hasResult(r))
	case errorCode(r) == internalError:
		r.Err = excuseOwnError(r, a2aCodes, r.Expect(false, "result"))
	case r.Get("error").IsObject():
		r.Err = check.CouldNotCheck(check.Declined, r.Sent, r.Body)
	}
	r.Err = failIfUnreachable(r.Err)
	return r
}

func sendsMessage(ctx context.Context, a *a2aAgent) error {
	if err := a.needPermission(); err != nil {
		return err
	}
	r := a.startTask(ctx, "SendMessage")
	isRunning := slices.Contains(runningStates, r.Get("result.task.status.state").Str)
	return check.First(hasResult(r), r.Expect(!isRunning, wantNotRunning))
}

func streamsMessage(ctx context.Context, a *a2aAgent) error {
	if !a.client.Card.Get("capabilities.streaming").Bool() {
		return check.ErrNotApplicable
	}
	if err := a.needPermission(); err != nil {
		return err
	}
	r := a.startTask(ctx, "SendStreamingMessage")
	if err := r.Expect(len(r.Events) > 0, "text/event-stream"); err != nil || a.client.IsOld() {
		return err
	}
	first := probe.Reply{Sent: r.Sent, Body: r.Events[0]}
	if first.Get("result.message").IsObject() {
		return r.Expect(len(r.Events) == 1, "∅")
	}
	if first.Get("result.statusUpdate").IsObject() || first.Get("result.artifactUpdate").IsObject() {
		return first.Has("result.task: object")
	}
	for _, event := range r.Events {
		state := probe.Reply{Body: event}.Get("result.*.status.state").Str
		if state != "" && !slices.Contains(runningStates, state) {
			return nil
		}
	}
	// A stream may be cut for reasons that are not the agent's, and callers can subscribe again.
	return check.AsWarning(r.Expect(false, wantNotRunning))
}

// sendsToUnknownTask needs permission, because an agent that breaks this rule starts a real task.
func sendsToUnknownTask(ctx context.Context, a *a2aAgent) error {
	if err := a.needPermission(); err != nil {
		return err
	}
	// The id is new each time, since such an agent may also keep the task under that id.
	return a.expectTaskNotFound(a.call(ctx, "SendMessage", a.client.Message(a.opts.Message, string(a2a.NewTaskID()))))
}

// answersStringID leaves the comparison of the ids to the message checks.
func answersStringID(ctx context.Context, a *a2aAgent) error {
	if err := a.needJSONRPC(); err != nil {
		return err
	}
	request := a.client.Request("007", "GetTask", probe.Object{"id": noSuchTask})
	return a.use(func() probe.Reply { return a.client.Raw(ctx, request, nil) }).Err
}

func unknownA2AMethod(ctx context.Context, a *a2aAgent) error {
	if err := a.needJSONRPC(); err != nil {
		return err
	}
	return isRefused(a.call(ctx, noSuchMethod, probe.Object{"id": noSuchTask}), methodNotFound)
}

func reportsBrokenJSON(ctx context.Context, a *a2aAgent) error {
	if err := a.needJSONRPC(); err != nil {
		return err
	}
	r := a.use(func() probe.Reply { return a.client.Raw(ctx, brokenJSON, nil) })
	if r.Err != nil {
		return failIfUnreachable(r.Err)
	}
	next := a.getUnknownTask(ctx, a.client.Version)
	if next.Status == 0 {
		return failIfUnreachable(next.Err)
	}
	return check.WithCause(NoParseError, r.Equal("error.code", parseError))
}
