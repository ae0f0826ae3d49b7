package tap

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/mcpserve/revision"
)

// An Analyzer pairs replies with requests, and judges each message. Give it the
// frames of one recording, in order.
//
// The pairing in the frames is not enough. Over HTTP, a reply may come on another
// connection than its request, and a stream may carry requests from the server.
type Analyzer struct {
	isStdio  bool
	calls    callTable
	tools    toolLists
	revision string // the MCP revision that was named last
	hadGap   bool
}

// NewAnalyzer returns an analyzer for the recording that has this header.
func NewAnalyzer(header Header) *Analyzer {
	// A client that is newer than the handshake names its revision in every request.
	return &Analyzer{isStdio: header.Transport == "stdio", revision: revision.Handshake}
}

// Gap says that frames are missing here. The replies to the open calls may be among them.
func (a *Analyzer) Gap() {
	a.calls.forgetOpen()
	a.tools.forget()
	a.hadGap = true
}

// Untracked counts the calls of which we cannot say whether they were answered,
// because of a gap or because too many were open at once.
func (a *Analyzer) Untracked() int { return a.calls.untracked }

// Unanswered returns an entry for each request that has no reply so far, oldest first.
func (a *Analyzer) Unanswered() []Entry {
	var entries []Entry
	for _, call := range a.calls.open {
		if call.isEndless {
			continue
		}
		entry := call.Entry()
		entry.NextCallAt = call.nextCallAt
		entry.add(Unanswered)
		if call.hasBegun && call.joined == "" {
			entry.add(CutOff)
		}
		entry.addJoined(call)
		entries = append(entries, entry)
	}
	return entries
}

// Add returns what there is to say about the next frame.
func (a *Analyzer) Add(frame wire.Frame) Entry {
	e := Entry{Frame: frame, Data: dataOf(frame)}
	var messages []gjson.Result
	if frame.Protocol == wire.Model {
		_, e.Method, _ = strings.Cut(frame.Name, " ")
	} else {
		messages = messagesIn(e)
	}
	for _, message := range messages {
		a.noteRevision(e, message)
		if message.Get("method").Exists() {
			a.addRequest(&e, message)
		} else {
			a.addResponse(&e, message)
		}
	}
	if frame.Line != "" && frame.Kind == wire.Request && a.calls.bySeq(frame.Seq) == nil {
		a.calls.add(newCall(e, gjson.Result{}, a.revision)) // It has no JSON-RPC id, but still gets an HTTP response.
	}
	if frame.Line != "" && frame.Kind == wire.Reply {
		a.addHTTPResponse(&e, len(messages) > 0)
	}
	if frame.Protocol == wire.Model && frame.Kind == wire.Reply {
		a.addChatReply(&e)
	} else if len(messages) == 0 {
		a.addOther(&e)
	}

	if e.Call != nil {
		e.Tool = e.Call.Tool
		e.Subject = e.Call.Subject
	}
	if strings.Contains(frame.Body, changeComment) {
		e.add(URLChanged)
	}
	if frame.Truncated {
		e.add(Truncated)
	} else if frame.Unfinished {
		e.add(Unfinished)
	}
	return e
}

// addRequest handles a JSON-RPC request or notification.
func (a *Analyzer) addRequest(e *Entry, message gjson.Result) {
	method, id := wire.MethodAndID(message.Raw)
	e.Method = method
	if id != "" {
		call := newCall(*e, message, a.revision)
		a.calls.add(call)
		e.Tool = call.Tool
		e.Subject = call.Subject
	}
	switch method {
	case "notifications/cancelled":
		a.addCancel(e, message)
	case "notifications/tools/list_changed":
		a.tools.forget()
	}
	a.judge(e, method, a.revision, message.Raw)
}

func (a *Analyzer) addCancel(e *Entry, message gjson.Result) {
	e.Call = a.calls.byID(e.From, message.Get("params.requestId").Raw, 0)
	switch {
	case e.Call == nil || e.Call.isCancelled:
	case e.Call.isEndless: // This is how a subscription ends.
		a.calls.finish(e.Call)
	case a.calls.finish(e.Call):
		e.Call.isCancelled = true
		e.add(Cancelled)
	default:
		e.add(LateCancel)
	}
}

// addResponse handles a JSON-RPC response. An A2A stream has many for one call.
func (a *Analyzer) addResponse(e *Entry, message gjson.Result) {
	_, id := wire.MethodAndID(message.Raw)
	hasID := id != "" && id != "null"
	spoken := a.revision
	e.Method = e.Name
	e.Call = nil
	if hasID {
		e.Call = a.calls.byID(e.To, id, e.ReplyTo)
	}
	if e.Call != nil {
		e.Method = e.Call.Method
		if e.Method != "initialize" { // Its result names the revision to use.
			spoken = e.Call.revision
		}
		// The client is still waiting for the end of the line, or of the stream.
		if !e.Unfinished && !streamGoesOn(e.Call, message) {
			a.calls.finish(e.Call)
		}
		if e.Call.isCancelled {
			e.add(LateReply)
		}
		if e.Method == "tools/list" && !e.Truncated {
			a.tools.addPage(e.Call, message.Get("result"))
		}
	}

	// We may have forgotten the call of a stream that has run for a long time.
	isLaterEvent := e.Protocol == wire.A2A && e.Line == ""
	mayBeForgotten := a.hadGap || a.calls.untracked > 0 || isLaterEvent
	// A server that refuses a request unread makes up an id, as the Python SDK 1.x does.
	wasRefusedUnread := e.status() >= http.StatusBadRequest
	if e.Call == nil && hasID && !mayBeForgotten && !wasRefusedUnread {
		e.add(UnknownID)
	}
	if _, failed := wire.Failure(message); failed {
		a.addFailure(e, message)
	}
	a.judge(e, e.Method, spoken, message.Raw)
}

// streamGoesOn reports whether a response is an event of an A2A stream, and not its last.
func streamGoesOn(call *Call, response gjson.Result) bool {
	streams := []string{"SendStreamingMessage", "SubscribeToTask", "message/stream", "tasks/resubscribe"}
	if !slices.Contains(streams, call.Method) || response.Get("result.final").Bool() {
		return false
	}
	state := cmp.Or(response.Get("result.*.status.state").Str, response.Get("result.status.state").Str)
	isArtifact := response.Get("result.artifactUpdate").Exists() || response.Get("result.artifact").Exists()
	return isArtifact || slices.Contains([]string{"TASK_STATE_SUBMITTED", "TASK_STATE_WORKING", "submitted", "working"}, state)
}

// addFailure handles a JSON-RPC response that says that its call failed.
func (a *Analyzer) addFailure(e *Entry, response gjson.Result) {
	e.Reason = reasonOf(response)
	switch {
	case e.Method == "server/discover" && isOlderServer(e.status(), response.Get("error")):
		e.add(OlderServer)
	case e.Has(LateReply): // The cancel is what went wrong, and the caller ignores this.
	case e.Call != nil && a.tools.lacks(e.Call):
		e.add(Failed)
		e.add(UnlistedTool)
		e.Listed = a.tools.names(e.Call)
	default:
		e.add(Failed)
	}
}

// addOther handles a frame that holds no JSON-RPC message.
func (a *Analyzer) addOther(e *Entry) {
	file, isGet := strings.CutPrefix(e.Name, "GET ")
	switch {
	case e.Truncated && e.From == Server:
		// It may be a reply whose id is in the part that was not recorded.
		if a.isStdio || e.Line == "" {
			a.Gap()
		} else {
			a.calls.finish(e.Call)
		}
	case a.isStdio:
		a.judge(e, "", a.revision, e.Body)
	case isGet && isCardFile(file) && strings.HasPrefix(e.Line, "200"):
		a.judge(e, rules.AgentCard, "", e.Data)
	}
}

// judge adds the rules that one message of the frame breaks.
func (a *Analyzer) judge(e *Entry, method, spoken, body string) {
	if e.Truncated {
		return
	}
	if e.Protocol == wire.A2A {
		isOldCard := method == rules.AgentCard && !gjson.Get(body, "supportedInterfaces").Exists()
		spoken = "1.0"
		if isOldCard || strings.Contains(method, "/") {
			spoken = "0.3"
		}
	}
	e.Broken = append(e.Broken, rules.Judge(rules.Message{
		Protocol: e.Protocol,
		Revision: spoken,
		Method:   method,
		Body:     []byte(body),
		Stdout:   a.isStdio && e.From == Server,

		OutputSchema: a.tools.outputSchema(e.Call, body),
	})...)
}

// noteRevision remembers the MCP revision that a message names, if we know it.
func (a *Analyzer) noteRevision(e Entry, message gjson.Result) {
	for _, named := range []string{
		e.Header.Get("Mcp-Protocol-Version"),
		message.Get("params.protocolVersion").Str,
		message.Get("result.protocolVersion").Str,
		message.Get(`params._meta.io\.modelcontextprotocol/protocolVersion`).Str,
	} {
		if slices.Contains(revision.All(), named) {
			a.revision = strings.Clone(named) // A part of the message would keep all of it in memory.
		}
	}
}

// dataOf returns the JSON of a frame. Only a reply can be a server-sent event.
func dataOf(frame wire.Frame) string {
	if frame.Kind != wire.Reply {
		return frame.Body
	}
	return wire.EventData(frame.Body)
}

// messagesIn returns the JSON-RPC messages of a frame: none, one, or a batch.
func messagesIn(e Entry) []gjson.Result {
	if !json.Valid([]byte(e.Data)) && !e.Truncated {
		return nil
	}
	var messages []gjson.Result
	for _, item := range gjson.Parse(e.Data).Array() { // For one object, Array gives just that.
		has := func(key string) bool { return item.IsObject() && item.Get(key).Exists() }
		hasContent := has("method") || has("result") || has("error")
		canBePaired := !e.Truncated || has("id")
		isRPC := has("jsonrpc") || has("id")
		if hasContent && isRPC && canBePaired {
			messages = append(messages, item)
		}
	}
	return messages
}
