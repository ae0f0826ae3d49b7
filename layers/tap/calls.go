package tap

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
)

// These limits keep the memory the same for a recording of any length.
const (
	maxOpenCalls     = 4096
	maxFinishedCalls = 256
	maxRequestBody   = 2 << 10 // bytes kept of each call's request
)

// A Call is a request that expects a reply.
type Call struct {
	Request wire.Frame // without its headers, and with only the start of a long body
	Method  string
	Tool    string // for tools/call
	Subject string // the start of what the call is about, such as a tool's arguments

	id          string // as it was written; empty for an HTTP request with no JSON-RPC id
	endpoint    string // its URL and session, since each may have tools of its own
	joined      string // the start of what a model has streamed so far
	revision    string
	hasCursor   bool // it asks for a later page of a list
	nextCallAt  time.Duration
	hasBegun    bool // a part of its reply has come
	isSigned    bool
	isEndless   bool // a stream that may stay silent, such as a subscription
	isCancelled bool
}

// subjects lists the fields that say what a request is about. The first one found is used.
var subjects = []string{"arguments", "uri", "message.parts.0.text", "id"}

// newCall makes a call from a request and its JSON-RPC message, which may be missing.
func newCall(request Entry, message gjson.Result, revision string) *Call {
	_, id := wire.MethodAndID(message.Raw)
	params := message.Get("params")
	frame := request.Frame
	frame.Header = nil
	frame.Line = startOf(frame.Line)
	if len(frame.Body) > maxRequestBody {
		frame.Body = startOf(frame.Body)
		frame.Truncated = true
	}
	opensStream := id == "" && strings.Contains(request.Header.Get("Accept"), "text/event-stream") && request.Body == ""
	call := &Call{
		Request:   frame,
		Method:    request.Method,
		id:        id,
		endpoint:  frame.Line + startOf(request.Header.Get("Mcp-Session-Id")),
		revision:  revision,
		hasCursor: params.Get("cursor").Type == gjson.String,
		isSigned:  request.Header.Get("Signature-Input") != "",
		isEndless: opensStream || request.Method == "subscriptions/listen",
	}
	if call.Method == "tools/call" {
		call.Tool = startOf(params.Get("name").Str)
	}
	for _, path := range subjects {
		if subject := params.Get(path); subject.Exists() {
			call.Subject = startOf(subject.String())
			break
		}
	}
	return call
}

// startOf copies the start of text, so that the message around it can be freed.
func startOf(text string) string { return strings.Clone(text[:min(len(text), maxRequestBody)]) }

// Entry returns the call's request as an entry.
func (c *Call) Entry() Entry {
	return Entry{Frame: c.Request, Data: dataOf(c.Request), Method: c.Method, Tool: c.Tool, Subject: c.Subject}
}

// callTable holds the calls that are open, and the latest ones that have finished.
type callTable struct {
	open      []*Call // oldest first
	finished  []*Call // oldest first
	latest    *Call
	untracked int // calls that were dropped from open
}

func (t *callTable) add(call *Call) {
	if len(t.open) == maxOpenCalls {
		t.open = t.open[1:]
		t.untracked++
	}
	t.open = append(t.open, call)
	if t.latest != nil {
		t.latest.nextCallAt = call.Request.At
	}
	t.latest = call
}

// finish moves call from the open ones to the finished ones, and reports whether it was open.
func (t *callTable) finish(call *Call) bool {
	i := slices.Index(t.open, call)
	if i < 0 {
		return false
	}
	t.open = slices.Delete(t.open, i, i+1)
	if len(t.finished) == maxFinishedCalls {
		t.finished = t.finished[1:]
	}
	t.finished = append(t.finished, call)
	return true
}

// find returns the newest call that matches, or nil. Open calls come first.
func (t *callTable) find(matches func(*Call) bool) *Call {
	for _, calls := range [][]*Call{t.open, t.finished} {
		for _, call := range slices.Backward(calls) {
			if matches(call) {
				return call
			}
		}
	}
	return nil
}

// bySeq returns the call whose request is the frame with that number.
func (t *callTable) bySeq(seq int) *Call {
	return t.find(func(c *Call) bool { return c.Request.Seq == seq })
}

// byID returns the call that caller made with that id. Two HTTP clients may use the
// same id, so it prefers the call in the frame with the number seq.
func (t *callTable) byID(caller, id string, seq int) *Call {
	hasID := func(c *Call) bool { return c.id == id && c.Request.From == caller }
	call := t.find(func(c *Call) bool { return c.Request.Seq == seq && hasID(c) })
	if call == nil {
		return t.find(hasID)
	}
	return call
}

// forgetOpen gives up on the open calls, whose replies may have been lost.
func (t *callTable) forgetOpen() {
	t.untracked += len(t.open)
	t.open = nil
}
