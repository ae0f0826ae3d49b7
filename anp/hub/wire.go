// Package hub lets ANP agents reach one another through a shared server.
//
// The messages are those of ANP-09 (package message): each is signed by its
// sender and checked by its recipient, so a hub can read or drop a message but
// cannot forge or alter one. The rest is this course's own design, because ANP
// leaves it open: the WebSocket handshake, the registry by skill, heartbeats,
// the choice among equal agents, and failover. Our methods start with "x_hub.".
//
// [New] makes a hub, and [Join] makes an agent of one. Read wire.go first, then
// route.go for the hub's side and call.go for the caller's.
//
// # Order of messages
//
// An agent joins with a signed GET, which is upgraded to a WebSocket. Its
// skills are in the URL, so the signature covers them:
//
//	GET https://hub.example/?skill=add&skill=subtract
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
// another worker. The caller picks again, and signs again.
//
// The hub also answers anp.get_capabilities, as every ANP-09 service must.
//
// The hub pings each agent once a heartbeat. Either side hangs up after three
// heartbeats of silence, and the agent then joins again.
package hub

import (
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/agent"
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
	DID string `json:"did"`
}

// unanswered tells a caller that an accepted question will get no reply.
type unanswered struct {
	MessageID string `json:"message_id"`
	TargetDID string `json:"target_did"`
	Reason    string `json:"reason"` // "left" or "timed out"
}

// failure is the payload of a reply that has no answer.
type failure struct {
	Error *agent.Error `json:"error"`
}

// A frame is whatever may arrive: a request, a notification or a response.
type frame struct {
	agent.Request
	Result jsontext.Value `json:"result"`
	Error  *agent.Error   `json:"error"`
}

// A Conn carries whole WebSocket messages. It is there to be wrapped, as by a
// recorder. One read and one write may run at the same time.
type Conn interface {
	ReadMessage() ([]byte, error)
	WriteMessage([]byte) error
}
