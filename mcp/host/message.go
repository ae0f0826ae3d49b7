package host

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
)

// A Role says who wrote a message.
type Role string

// The roles have the names that most providers use.
const (
	RoleUser  Role = "user"
	RoleModel Role = "assistant"
	RoleTool  Role = "tool"
)

// A Message is one step of a conversation, in a form that belongs to no provider.
// It can be stored as JSON.
type Message struct {
	Role Role   `json:"role"`
	Text string `json:"text,omitempty"`

	// Calls is set in a model's message. Their results follow it, in the same order.
	Calls []Call `json:"calls,omitempty"`

	// These are set in a tool's message.
	CallID  string              `json:"callId,omitempty"`
	IsError bool                `json:"isError,omitempty"`
	Result  *mcp.CallToolResult `json:"-"` // with its images; nil unless a server has just sent it

	// Extra is what the writer of the message wants to see again, such as a model's
	// reasoning. The loop does not read it.
	Extra map[string]json.RawMessage `json:"extra,omitempty"`
}

// A Call is a model's request to run a tool.
type Call struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments should be a JSON object. It is text, since a model may write broken JSON.
	Arguments string                     `json:"arguments"`
	Extra     map[string]json.RawMessage `json:"extra,omitempty"`
	// ToolsetID is the [Offer.ID] of the tool's owner, if it has one. The loop sets it.
	ToolsetID string `json:"toolsetId,omitempty"`
}

// HasValidArguments reports whether the call's arguments are a JSON object.
func (c Call) HasValidArguments() bool {
	data := []byte(strings.TrimSpace(c.Arguments))
	return len(data) > 0 && data[0] == '{' && limit.CheckDepth(data) == nil && json.Valid(data)
}

// Params returns the call as MCP sends it. The arguments stay as the model wrote them,
// so that no digit is lost.
func (c Call) Params() *mcp.CallToolParams {
	return &mcp.CallToolParams{Name: c.Name, Arguments: json.RawMessage(c.Arguments)}
}

// String returns the call for a person to read, such as `add {"a":1,"b":2}`.
func (c Call) String() string {
	if !c.HasValidArguments() {
		return c.Name + " " + c.Arguments
	}
	return c.Name + " " + JSONText(json.RawMessage(c.Arguments))
}

// Failure returns a result that tells the model why its call has failed.
func Failure(reason string) Message {
	return Message{Role: RoleTool, Text: reason, IsError: true}
}

// LastQuestion returns the user's last message, and all that came after it.
func LastQuestion(messages []Message) []Message {
	for i, message := range slices.Backward(messages) {
		if message.Role == RoleUser {
			return messages[i:]
		}
	}
	return messages
}

// OpenCalls returns the calls of the model's last message that have no result yet.
func OpenCalls(messages []Message) []Call {
	results := 0
	for _, message := range slices.Backward(messages) {
		if message.Role != RoleTool {
			return message.Calls[min(results, len(message.Calls)):]
		}
		results++
	}
	return nil
}
