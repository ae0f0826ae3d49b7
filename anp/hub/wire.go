// Package hub lets ANP agents send messages to one another through a server.
//
// The messages are those of ANP-09 (package message). The sender signs each one
// and the recipient checks it, so a hub can read or drop a message but cannot
// forge or change one. Hubs of different domains pass messages to each other as
// ANP's federation profile says; see federation.go.
//
// The rest is this course's own design, because ANP leaves it open: the WebSocket
// handshake, the registry by skill, heartbeats, the choice among equal agents,
// failover, and replicas. The names of our own methods start with "x_hub.".
//
// [New] makes a hub, and [Join] connects an agent to one. Read wire.go first, then
// route.go for the hub's side and call.go for the caller's.
//
// # Order of messages
//
// An agent joins with a signed GET, which is upgraded to a WebSocket. Its
// skills are in the URL, so the signature covers them. So are those of them that
// do no harm if they run twice:
//
//	GET https://hub.example/?repeatable=add&skill=add&skill=pay
//
// From then on each WebSocket message is one JSON-RPC object. A call is:
//
//	caller → hub     x_hub.pick       who can add?        result: a DID
//	caller → hub     direct.send      the question        result: accepted
//	hub → worker     direct.incoming  the same params
//	worker → hub     direct.send      the reply           result: accepted
//	hub → caller     direct.incoming  the same params
//
// A question is text, with its skill in body.annotations.skill. A reply names
// the question in body.reply_to_message_id, and is text or else the payload
// {"error": a JSON-RPC error}. If the worker leaves or takes too long, the
// caller gets this in place of the reply:
//
//	hub → caller     x_hub.unanswered
//
// The signature covers the recipient, so the hub cannot pass the question to
// another worker. If the skill is repeatable, the caller picks again, and signs
// again. Otherwise the call fails, since the first worker may have done the work.
//
// A notice or a reply can be lost between two hubs. So while the caller waits, it
// sends the same question again once a heartbeat. The worker runs it only once.
//
// The hub also answers anp.get_capabilities, as every ANP-09 service must.
//
// The hub pings each agent once a heartbeat. Either side closes the connection
// after three heartbeats of silence, and the agent then joins again.
package hub

import (
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/message"
)

// Our own methods.
const (
	MethodPick       = "x_hub.pick"       // a request, to the hub
	MethodUnanswered = "x_hub.unanswered" // a notification, from the hub
)

// Limits. [Options] has those that can be changed.
const (
	MaxFrame  = 64 << 10 // bytes in one WebSocket message
	MaxSkills = 32       // of one agent
	MaxSkill  = 64       // bytes in a skill's name
	MaxOpen   = 128      // unanswered questions from one agent to another

	// MaxRemote limits one agent's requests that are on their way to another
	// replica or hub, and also its unanswered questions to agents on other hubs.
	MaxRemote = 1024

	defaultHeartbeat = 5 * time.Second
	missedHeartbeats = 3

	callTimeout = time.Minute // for a whole call, with its failovers
	maxTries    = 32          // agents that one call may ask
)

// pickParams asks for an agent that has a skill.
type pickParams struct {
	Skill  string   `json:"skill"`
	Except []string `json:"except,omitempty"` // DIDs that have failed this call
}

type pickResult struct {
	DID        string `json:"did"`
	Repeatable bool   `json:"repeatable,omitzero"` // the agent says that the skill is safe to repeat
}

// unansweredParams tells a caller that an accepted question will get no reply.
type unansweredParams struct {
	MessageID string `json:"message_id"`
	TargetDID string `json:"target_did"`
	Reason    string `json:"reason"` // "left" or "timed out"
}

// errorPayload is the payload of a reply that has no answer.
type errorPayload struct {
	Error *agent.Error `json:"error"`
}

// A messageKey names a message by its id and the DID of the agent at the other end.
type messageKey struct{ did, id string }

// A frame is whatever may arrive: a request, a notification or a response.
type frame struct {
	agent.Request
	Result jsontext.Value `json:"result"`
	Error  *agent.Error   `json:"error"`
}

// A Conn carries whole WebSocket messages. You can wrap it, for example to
// record them. One read and one write may run at the same time.
type Conn interface {
	ReadMessage() ([]byte, error)
	WriteMessage([]byte) error
}

// parseRequest reads a request to the hub. Even with an error, the request has
// the ID for the response: its own, or nil if it has no valid one.
func parseRequest(data []byte) (agent.Request, error) {
	var req agent.Request
	err := json.Unmarshal(data, &req)
	tooDeep := fetch.CheckDepth(data)
	if err != nil && tooDeep != nil { // The decoder has a far higher limit of its own.
		return agent.Request{}, &agent.Error{Code: agent.CodeInvalidRequest, Message: tooDeep.Error()}
	}
	if _, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return agent.Request{}, &agent.Error{Code: agent.CodeParse, Message: fmt.Sprintf("the frame is not JSON: %.200v", err)}
	}
	if jsontext.Value(data).Kind() == '[' {
		return agent.Request{}, message.BatchNotSupported.Errorf("send one request in each frame")
	}
	if err != nil || req.JSONRPC != "2.0" {
		return agent.Request{}, &agent.Error{Code: agent.CodeInvalidRequest, Message: `send one object with "jsonrpc": "2.0", "id" and "method"`}
	}
	idLength := len(req.ID) - len(`""`)
	if idLength < 1 || idLength > message.MaxID || req.ID[0] != '"' {
		return agent.Request{}, message.InvalidRequestID.Errorf("the id must be a string of 1 to %d bytes", message.MaxID)
	}
	if tooDeep != nil {
		return req, &agent.Error{Code: agent.CodeInvalidRequest, Message: tooDeep.Error()}
	}
	return req, nil
}

// encodeRequest and encodeNotification put params, which is JSON, into a frame
// without changing it.
func encodeRequest(id, method string, params []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"method":"%s","params":%s}`, id, method, params)
}

func encodeNotification(method string, params []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","method":"%s","params":%s}`, method, params)
}

// encodeResponse returns a response with err if there is one, and else with result.
func encodeResponse(id []byte, result any, err error) []byte {
	if err != nil {
		return encode(agent.Response{JSONRPC: "2.0", ID: id, Error: agent.ErrorFor(err)})
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":%s}`, id, encode(result))
}

// encode is for our own types, which cannot fail.
func encode(v any) []byte {
	// An error's text may have any bytes. Deterministic sorts the keys of maps.
	data, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	return data
}
