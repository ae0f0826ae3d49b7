package probe

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strings"
)

// Where an A2A agent publishes its card, and where it did before 0.3.
const (
	CardPath    = "/.well-known/agent-card.json"
	OldCardPath = "/.well-known/agent.json"
)

// The A2A bindings that a probe knows. [A2A.Call] speaks only the first.
const (
	JSONRPC  = "JSONRPC"
	HTTPJSON = "HTTP+JSON"
)

// An A2A is a raw client of one interface of an A2A agent.
type A2A struct {
	Card    Reply
	URL     string
	Binding string
	Version string // major and minor, as the card declares it
	Tenant  string

	probe  Probe
	lastID int
}

// A2A returns a client for the agent with this card, in 1.0 or 0.3 shape. It
// takes the first interface on JSON-RPC, or else the first on HTTP+JSON.
func (p Probe) A2A(card Reply) *A2A {
	interfaces := card.Items("supportedInterfaces")
	if len(interfaces) == 0 && card.Get("url").Exists() { // In 0.3 the card itself is the first.
		interfaces = append([]Reply{card}, card.Items("additionalInterfaces")...)
	}
	a := &A2A{Card: card, probe: p}
	if len(interfaces) == 0 {
		return a
	}
	preference := map[string]int{JSONRPC: 2, HTTPJSON: 1}
	best := slices.MaxFunc(interfaces, func(x, y Reply) int { return preference[bindingOf(x)] - preference[bindingOf(y)] })
	a.URL = best.Get("url").Str
	a.Binding = bindingOf(best)
	a.Tenant = best.Get("tenant").Str
	a.Version = versionOf(best, card)
	return a
}

// bindingOf reads the binding of an interface, which has had three names.
func bindingOf(entry Reply) string {
	return cmp.Or(entry.Get("protocolBinding").Str, entry.Get("preferredTransport").Str, entry.Get("transport").Str, JSONRPC)
}

// versionOf returns the version of an interface, without a patch number.
func versionOf(entry, card Reply) string {
	version := cmp.Or(entry.Get("protocolVersion").Str, card.Get("protocolVersion").Str, "0.3")
	numbers := strings.Split(version, ".")
	return strings.Join(numbers[:min(2, len(numbers))], ".")
}

// IsOld reports whether the agent speaks a version before 1.0.
func (a *A2A) IsOld() bool { return strings.HasPrefix(a.Version, "0.") }

// oldMethods gives the 0.3 names of the methods.
var oldMethods = map[string]string{
	"SendMessage":          "message/send",
	"SendStreamingMessage": "message/stream",
	"GetTask":              "tasks/get",
	"CancelTask":           "tasks/cancel",
	"SubscribeToTask":      "tasks/resubscribe",
}

// Message returns the params that send a text. If taskID is empty, the message
// starts a new task.
func (a *A2A) Message(text, taskID string) Object {
	message := Object{"role": "ROLE_USER", "parts": []Object{{"text": text}}}
	if a.IsOld() {
		message = Object{"kind": "message", "role": "user", "parts": []Object{{"kind": "text", "text": text}}}
	}
	message["messageId"] = rand.Text()
	if taskID != "" {
		message["taskId"] = taskID
	}
	return Object{"message": message}
}

// Call calls a method, by its 1.0 name, over JSON-RPC. It reads a stream to its end.
func (a *A2A) Call(ctx context.Context, method string, params Object) Reply {
	return a.Stream(ctx, method, params, func(Reply) bool { return true })
}

// Stream is Call with each event handed over as it comes. OnEvent says whether
// to read on, and may make other calls, such as one to cancel the task.
func (a *A2A) Stream(ctx context.Context, method string, params Object, onEvent func(Reply) bool) Reply {
	a.lastID++
	return a.Raw(ctx, a.Request(a.lastID, method, params), onEvent)
}

// Request writes a request for [A2A.Raw]. Give the method by its 1.0 name.
func (a *A2A) Request(id any, method string, params Object) string {
	if a.IsOld() && oldMethods[method] != "" {
		method = oldMethods[method]
	}
	all := Object{}
	if a.Tenant != "" {
		all["tenant"] = a.Tenant
	}
	maps.Copy(all, params)
	return JSONRPCRequest(id, method, all)
}

// Raw sends a request as it is.
func (a *A2A) Raw(ctx context.Context, request string, onEvent func(Reply) bool) Reply {
	header := map[string]string{"A2A-Version": a.Version, "Accept": "application/json, text/event-stream"}
	return a.probe.Do(ctx, Request{URL: a.URL, Header: header, Body: request, OnEvent: onEvent})
}
