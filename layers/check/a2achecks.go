package check

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
)

// noSuchTask looks like a real id, since some agents refuse any other form.
const noSuchTask = "00000000-0000-4000-8000-000000000000"

var errNoInterface = unchecked(NoInterface, "", "")

// An a2aRun is one inspection of an A2A agent.
type a2aRun struct {
	*A2A
	opts     *Options
	site     *url.URL // what the user named
	oldPath  bool     // the card was only at agent.json
	lookup   Reply    // to GetTask for noSuchTask
	unusable error    // why the card's interface cannot be checked further
}

func a2aChecks(old bool) []Check[*a2aRun] {
	spec := func(current, v03 string) string {
		if old {
			return "A2A 0.3 § " + v03
		}
		return "A2A 1.0 § " + current
	}
	return []Check[*a2aRun]{
		{"a2a.card-path", spec("8.2", "5.3"), should, (*a2aRun).cardPath},
		{"a2a.card-fields", spec("4.4.1, 5.5, 5.7", "5.5"), must, (*a2aRun).cardFields},
		{"a2a.card-url", spec("8.3.1", "5.6.1"), must, (*a2aRun).cardURL},
		{"a2a.card-version", spec("3.6.2, 8.3", "5.5, 11.1.2"), must, (*a2aRun).cardVersion},
		{"a2a.unknown-task", spec("3.3.2, 5.4", "8.2"), old, (*a2aRun).unknownTask},
		{"a2a.version", spec("3.6.2", ""), must, only(!old, (*a2aRun).version)},
		{"a2a.capabilities", spec("3.3.4", ""), must, only(!old, overRPC((*a2aRun).capabilities))},
		{"a2a.send", spec("3.1.1, 3.2.2", "7.1"), must, ifAsked((*a2aRun).send)},
		{"a2a.stream", spec("3.1.2", "7.2"), must, ifAsked((*a2aRun).stream)},
		{"rpc.id", "JSON-RPC 2.0 § 5", must, overRPC(func(a *a2aRun, ctx context.Context) error {
			return cmp.Or(a.post(ctx, a.request("007", "GetTask", Object{"id": noSuchTask}), nil).Err, a.sameIDs())
		})},
		{"rpc.unknown-method", "JSON-RPC 2.0 § 5; " + spec("9.5", "8.1"), must, overRPC(func(a *a2aRun, ctx context.Context) error {
			return refused(a.Call(ctx, noSuchMethod, Object{"id": noSuchTask}), -32601)
		})},
		{"rpc.bad-json", "JSON-RPC 2.0 § 5.1; " + spec("9.5", "8.1"), should, overRPC(func(a *a2aRun, ctx context.Context) error {
			return blameHangUp(a.post(ctx, brokenJSON, nil).Equal("error.code", -32700))
		})},
		{"rpc.envelope", "JSON-RPC 2.0 § 5", must, overRPC((*a2aRun).wellFormed)},
	}
}

// overRPC marks a check that needs a working JSON-RPC interface.
func overRPC(run func(*a2aRun, context.Context) error) func(*a2aRun, context.Context) error {
	return func(a *a2aRun, ctx context.Context) error {
		if a.Binding != jsonRPC {
			return ErrNotApplicable
		} else if a.unusable != nil {
			return a.unusable
		}
		return run(a, ctx)
	}
}

// ifAsked marks a check that starts a real task.
func ifAsked(run func(*a2aRun, context.Context) error) func(*a2aRun, context.Context) error {
	return func(a *a2aRun, ctx context.Context) error {
		if a.opts.Message == "" {
			return ErrNotApplicable
		} else if a.Binding != jsonRPC {
			return cmp.Or(a.unusable, unchecked(Binding, "", a.Binding))
		}
		return overRPC(run)(a, ctx)
	}
}

// getTask asks for a task that does not exist, which is safe and shows much.
func (a *a2aRun) getTask(ctx context.Context, version string) Reply {
	defer func(declared string) { a.Version = declared }(a.Version)
	if a.Version = version; a.Binding == jsonRPC {
		return a.Call(ctx, "GetTask", Object{"id": noSuchTask})
	}
	address, _ := url.JoinPath(a.URL, a.tenant, "tasks", noSuchTask) // cardURL has parsed it
	return a.probe.Do(ctx, Request{URL: address, Header: map[string]string{"A2A-Version": version}})
}

// errorIs expects an A2A error, in the form of the binding.
func (a *a2aRun) errorIs(r Reply, code, status int) error {
	if a.Binding == httpJSON {
		return r.HasStatus(status)
	}
	return r.Equal("error.code", code)
}

func (a *a2aRun) unknownTask(context.Context) error {
	return cmp.Or(a.unusable, a.errorIs(a.lookup, -32001, http.StatusNotFound))
}

func (a *a2aRun) version(ctx context.Context) error {
	if a.unusable != nil {
		return a.unusable
	}
	return a.errorIs(a.getTask(ctx, "99.0"), -32009, http.StatusBadRequest)
}

// capabilities takes -32001 from either kind of agent: the task is missing too.
func (a *a2aRun) capabilities(ctx context.Context) error {
	try := func(capability, method string, unsupported int, params Object) error {
		r := a.Call(ctx, method, params)
		if a.Card.Get("capabilities." + capability).Bool() {
			code := int(r.Get("error.code").Int())
			return r.Expect(code != unsupported && code != -32601, "error.code = -32001 | capabilities."+capability+" = false")
		}
		return r.Equal("error.code", unsupported, -32001)
	}
	return cmp.Or(
		try("streaming", "SubscribeToTask", -32004, Object{"id": noSuchTask}),
		try("pushNotifications", "GetTaskPushNotificationConfig", -32003, Object{"taskId": noSuchTask, "id": noSuchTask}))
}

// restingStates are those in which a task is over or waits for its caller.
func restingStates() []any {
	return []any{"TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED", "TASK_STATE_REJECTED",
		"TASK_STATE_INPUT_REQUIRED", "TASK_STATE_AUTH_REQUIRED"}
}

// realTask sends the user's text. An agent is free to decline it or to take its time.
func (a *a2aRun) realTask(ctx context.Context, method string) Reply {
	r := a.Call(ctx, method, a.Message(a.opts.Message, ""))
	if r.Get("error").IsObject() {
		r.Err = unchecked(Declined, r.Sent, r.Body)
	} else if slip := causeOf(r.Err); slip == Silent || slip == Endless {
		r.Err, a.misses = inconclusive(r.Err), 0
	}
	return r
}

func (a *a2aRun) send(ctx context.Context) error {
	r := a.realTask(ctx, "SendMessage")
	switch {
	case a.old():
		return r.Equal("result.kind", "task", "message")
	case r.Get("result.message").Exists():
		return r.Has("result.message.messageId: string", "result.message.parts.0: object")
	}
	return cmp.Or(r.Has("result.task.id: string"), r.Equal("result.task.status.state", restingStates()...),
		each(r.Items("result.task.artifacts"), func(artifact Reply) error {
			return artifact.Has("artifactId: string", "parts.0: object")
		}))
}

func (a *a2aRun) stream(ctx context.Context) error {
	if !a.Card.Get("capabilities.streaming").Bool() {
		return ErrNotApplicable
	}
	r := a.realTask(ctx, "SendStreamingMessage")
	if err := r.Expect(len(r.Events) > 0, "text/event-stream"); err != nil || a.old() {
		return err
	}
	first := Reply{Sent: r.Sent, Body: r.Events[0]}
	if first.Get("result.message").Exists() {
		return r.Expect(len(r.Events) == 1, "∅")
	}
	rested := slices.ContainsFunc(r.Events, func(event string) bool {
		return slices.Contains(restingStates(), any(Reply{Body: event}.Get("result.*.status.state").Str))
	})
	// A stream may be cut for reasons that are not the agent's, and callers can subscribe again.
	return cmp.Or(first.Has("result.task: object"), soften(r.Expect(rested, "status.state ∈ "+encode(restingStates()))))
}
