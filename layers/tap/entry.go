package tap

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/limit"
)

// An Entry is a frame, with what an [Analyzer] found out about it.
type Entry struct {
	wire.Frame
	Data     string         // the JSON in the body, without the wrapping of a server-sent event
	Method   string         // the JSON-RPC method of the frame or its call; for a model, the end of the path
	Tool     string         // the MCP tool that the frame or its call is for
	Subject  string         // what that call is about; see [Call]
	Call     *Call          // the call that it answers or cancels, or nil
	Findings []Finding      // what a reader should know
	Broken   []check.Result // the rules that it breaks

	NextCallAt time.Duration // with [Unanswered], when the next call was made; 0 if none was

	Reason string   // the peer's own words, with [Failed] or [OlderServer]
	Joined string   // the start of what a model's stream said, with [ChunksJoined]
	Listed []string // the server's tools, with [UnlistedTool]
	Stderr string   // what the server logged, if the caller has added it from a [StderrLog]
}

// A Finding is something to point out about a frame, other than a broken rule.
type Finding string

// The findings that mean that something went wrong.
const (
	Failed     Finding = "failed"     // an error, a tool error, a failed task or an HTTP error
	Unanswered Finding = "unanswered" // a request with no reply
	Cancelled  Finding = "cancelled"  // the sender stopped waiting for a reply
	UnknownID  Finding = "unknown_id" // a reply whose id belongs to no request
	Unfinished Finding = "unfinished" // a last line with no newline
)

// The other findings.
const (
	Truncated     Finding = "truncated"      // only the start was recorded
	OlderServer   Finding = "older_server"   // server/discover was refused, which is allowed
	CutOff        Finding = "cut_off"        // with Unanswered: the reply began, and did not end
	UnlistedTool  Finding = "unlisted_tool"  // a failed call of a tool that the server did not list
	LateCancel    Finding = "late_cancel"    // a cancel of a call that was answered already
	LateReply     Finding = "late_reply"     // a reply to a call that was cancelled
	CardChanged   Finding = "card_changed"   // the tap pointed the card's URLs at itself
	URLChanged    Finding = "url_changed"    // the same, for a redirect or an HTTP+SSE endpoint
	NotReached    Finding = "not_reached"    // the reply is the tap's, not the server's
	LeavesTap     Finding = "leaves_tap"     // a redirect to another server
	NeedsLogin    Finding = "needs_login"    // the server wants OAuth, which cannot go through the tap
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

// IsCancel reports whether the frame asks to cancel a call.
func (e Entry) IsCancel() bool { return gjson.Get(e.Data, "method").Str == "notifications/cancelled" }

// Took returns the time since the request of the frame's call.
func (e Entry) Took() time.Duration {
	if e.Call == nil {
		return 0
	}
	return e.At - e.Call.Request.At
}

// IsJSON reports whether Data is valid JSON, and not nested too deeply to walk through.
func (e Entry) IsJSON() bool {
	data := []byte(e.Data)
	return limit.CheckDepth(data) == nil && json.Valid(data)
}

func (e *Entry) add(finding Finding) {
	if !e.Has(finding) {
		e.Findings = append(e.Findings, finding)
	}
}
