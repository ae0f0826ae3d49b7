package check

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"strings"
)

// Where an A2A agent publishes its card, and where it did before 0.3.
const (
	CardPath    = "/.well-known/agent-card.json"
	oldCardPath = "/.well-known/agent.json"
)

// The A2A bindings that a probe speaks. Of HTTP+JSON it knows only GetTask.
const (
	jsonRPC  = "JSONRPC"
	httpJSON = "HTTP+JSON"
)

// An A2A is a raw client of one interface of an A2A agent.
type A2A struct {
	Card    Reply
	URL     string
	Binding string
	Version string // major and minor, as the card declares it

	session
	probe  Probe
	tenant string
}

// A2A returns a client for the agent with this card, in 1.0 or 0.3 shape. It
// takes the first interface on JSON-RPC, or failing that on HTTP+JSON.
func (p Probe) A2A(card Reply) *A2A {
	a := &A2A{Card: card, probe: p}
	offers := card.Items("supportedInterfaces")
	if len(offers) == 0 && card.Get("url").Exists() { // in 0.3 the card itself is the first
		offers = append([]Reply{card}, card.Items("additionalInterfaces")...)
	}
	for _, o := range offers {
		binding := cmp.Or(o.Get("protocolBinding").Str, o.Get("preferredTransport").Str, o.Get("transport").Str, jsonRPC)
		if a.Binding == "" || a.Binding != jsonRPC && (binding == jsonRPC || binding == httpJSON && a.Binding != httpJSON) {
			version := strings.Split(cmp.Or(o.Get("protocolVersion").Str, card.Get("protocolVersion").Str, "0.3"), ".")
			a.URL, a.Binding, a.tenant = o.Get("url").Str, binding, o.Get("tenant").Str
			a.Version = strings.Join(version[:min(2, len(version))], ".")
		}
	}
	return a
}

// old reports whether the agent speaks a version before 1.0.
func (a *A2A) old() bool { return strings.HasPrefix(a.Version, "0.") }

// oldMethods gives the 0.3 names of the methods.
var oldMethods = map[string]string{
	"SendMessage": "message/send", "SendStreamingMessage": "message/stream",
	"GetTask": "tasks/get", "CancelTask": "tasks/cancel", "SubscribeToTask": "tasks/resubscribe",
}

// Message returns the params that send a text: to a new task, or if taskID is set to that one.
func (a *A2A) Message(text, taskID string) Object {
	m := Object{"messageId": rand.Text(), "role": "ROLE_USER", "parts": []Object{{"text": text}}}
	if a.old() {
		m["kind"], m["role"], m["parts"] = "message", "user", []Object{{"kind": "text", "text": text}}
	}
	if taskID != "" {
		m["taskId"] = taskID
	}
	return Object{"message": m}
}

// Call calls a method, by its 1.0 name, over JSON-RPC. It reads a stream to its end.
func (a *A2A) Call(ctx context.Context, method string, params Object) Reply {
	return a.Stream(ctx, method, params, func(Reply) bool { return true })
}

// Stream is Call with each event handed over as it comes. OnEvent says whether
// to read on, and may make other calls, such as one to cancel the task.
func (a *A2A) Stream(ctx context.Context, method string, params Object, onEvent func(Reply) bool) Reply {
	return a.post(ctx, a.request(a.nextID(), method, params), onEvent)
}

func (a *A2A) request(id any, method string, params Object) string {
	if a.old() {
		method = cmp.Or(oldMethods[method], method)
	}
	all := Object{}
	if a.tenant != "" {
		all["tenant"] = a.tenant
	}
	maps.Copy(all, params)
	return request(id, method, all)
}

func (a *A2A) post(ctx context.Context, message string, onEvent func(Reply) bool) Reply {
	return a.record(func() Reply {
		return a.probe.Do(ctx, Request{URL: a.URL, Body: message, OnEvent: onEvent,
			Header: map[string]string{"A2A-Version": a.Version, "Accept": "application/json, text/event-stream"}})
	})
}
