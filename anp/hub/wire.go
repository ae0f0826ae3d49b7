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
	"time"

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
