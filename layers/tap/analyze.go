package tap

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/mcpserve/revision"
)

// An Entry is a frame, with what an [Analyzer] found out about it.
type Entry struct {
	wire.Frame
	Data     string         // the JSON in the body, without the wrapping of a server-sent event
	Method   string         // the JSON-RPC method of the frame or its call; for a model, the end of the path
	Call     *Call          // the call that it answers or cancels, or nil
	Joined   string         // the start of what a model's stream said, with [ChunksJoined]
	Findings []Finding      // what a reader should know
	Broken   []check.Result // the rules that it breaks
}

// A Finding is something to point out about a frame, other than a broken rule.
type Finding string

// The findings.
const (
	Failed        Finding = "failed"         // an error, a tool error, a failed task or an HTTP error
	Unanswered    Finding = "unanswered"     // a request with no reply
	Cancelled     Finding = "cancelled"      // the sender stopped waiting for a reply
	UnknownID     Finding = "unknown_id"     // a reply whose id belongs to no request
	Unfinished    Finding = "unfinished"     // a last line with no newline
	Truncated     Finding = "truncated"      // only the start was recorded
	OlderServer   Finding = "older_server"   // server/discover was refused, which is allowed
	CardChanged   Finding = "card_changed"   // the tap pointed the card's URLs at itself
	NotReached    Finding = "not_reached"    // the reply is the tap's, not the server's
	LeavesTap     Finding = "leaves_tap"     // a redirect to an absolute URL
	SignedRefused Finding = "signed_refused" // perhaps because the signature names the tap's address
	ChunksJoined  Finding = "chunks_joined"  // the end of a model's stream, or all of it so far
)

// IsProblem reports whether the finding means that something went wrong.
func (f Finding) IsProblem() bool {
	return slices.Contains([]Finding{Failed, Unanswered, Cancelled, UnknownID, Unfinished}, f)
}

// Has reports whether the entry has that finding.
func (e Entry) Has(finding Finding) bool { return slices.Contains(e.Findings, finding) }

// HasProblem reports whether the frame shows that something went wrong.
func (e Entry) HasProblem() bool {
	return len(e.Broken) > 0 || slices.ContainsFunc(e.Findings, Finding.IsProblem)
}

// Took returns the time since the request of the frame's call.
func (e Entry) Took() time.Duration {
	if e.Call == nil {
		return 0
	}
	return e.At - e.Call.Request.At
}

// An Analyzer pairs replies with requests, and judges each message. Give it the
// frames of one recording, in order.
//
// The pairing in the frames is not enough. Over HTTP, a reply may come on another
// connection than its request, and a stream may carry requests from the server.
type Analyzer struct {
	isStdio  bool
	calls    callTable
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
		entry.add(Unanswered)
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
		a.calls.add(newCall(e, "", a.revision)) // It has no JSON-RPC id, but still gets an HTTP response.
	}
	if frame.Line != "" && frame.Kind == wire.Reply {
		a.addHTTPResponse(&e, len(messages) > 0)
	}
	if frame.Protocol == wire.Model && frame.Kind == wire.Reply {
		a.addChatReply(&e)
	} else if len(messages) == 0 {
		a.addOther(&e)
	}

	if frame.Truncated {
		e.add(Truncated)
	} else if frame.Unfinished {
		e.add(Unfinished)
	}
	return e
}

func (e *Entry) add(finding Finding) {
	if !e.Has(finding) {
		e.Findings = append(e.Findings, finding)
	}
}

// addRequest handles a JSON-RPC request or notification.
func (a *Analyzer) addRequest(e *Entry, message gjson.Result) {
	method, id := wire.MethodAndID(message.Raw)
	e.Method = method
	if id != "" {
		a.calls.add(newCall(*e, id, a.revision))
	}
	if method == "notifications/cancelled" {
		e.Call = a.calls.byID(e.From, message.Get("params.requestId").Raw, 0)
		if a.calls.finish(e.Call) && !e.Call.isEndless {
			e.add(Cancelled)
		}
	}
	a.judge(e, method, a.revision, message.Raw)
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
		if !e.Unfinished { // The client is still waiting for the end of the line.
			a.calls.finish(e.Call)
		}
	}

	// We may have forgotten the call of a stream that has run for a long time.
	isLaterEvent := e.Protocol == wire.A2A && e.Line == ""
	mayBeForgotten := a.hadGap || a.calls.untracked > 0 || isLaterEvent
	if e.Call == nil && hasID && !mayBeForgotten {
		e.add(UnknownID)
	}
	_, failed := wire.Failure(message)
	if e.Method == "server/discover" && message.Get("error").Exists() {
		e.add(OlderServer)
	} else if failed {
		e.add(Failed)
	}
	a.judge(e, e.Method, spoken, message.Raw)
}

// addHTTPResponse handles what the status and the headers say.
func (a *Analyzer) addHTTPResponse(e *Entry, hasMessages bool) {
	code, _, _ := strings.Cut(e.Line, " ")
	status, _ := strconv.Atoi(code)
	call := a.calls.bySeq(e.ReplyTo)
	if call == nil {
		call = &Call{}
	} else if !hasMessages {
		e.Call = call
		e.Method = call.Method
	}
	// After 202 Accepted, the JSON-RPC response is still to come, on another connection.
	hasMoreToCome := call.id != "" || e.startsChatStream()
	if !hasMoreToCome || status >= http.StatusMultipleChoices {
		a.calls.finish(call)
	}

	switch e.Header.Get(ChangeHeader) {
	case CardRewritten:
		e.add(CardChanged)
	case Unreachable:
		e.add(NotReached)
	}
	if status/100 == 3 && strings.HasPrefix(e.Header.Get("Location"), "http") {
		e.add(LeavesTap)
	}
	if status == http.StatusUnauthorized && call.isSigned {
		e.add(SignedRefused)
	}
	switch {
	case status < http.StatusBadRequest, e.Has(OlderServer):
	case status == http.StatusBadRequest && call.Method == "server/discover":
		e.add(OlderServer)
	case status == http.StatusMethodNotAllowed && e.Protocol == wire.MCP && call.Method == "":
		// An MCP server need not offer GET or DELETE.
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

// IsJSON reports whether Data is valid JSON, and not nested too deeply to walk through.
func (e Entry) IsJSON() bool {
	data := []byte(e.Data)
	return limit.CheckDepth(data) == nil && json.Valid(data)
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
