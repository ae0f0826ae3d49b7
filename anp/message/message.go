// Package message implements the direct messages of ANP-09 1.2 (profiles P1
// and P3): the params of direct.send and direct.incoming.
//
// A message may pass through services that neither end trusts, so it carries
// its sender's signature with it: the origin proof. [Sign] makes a message,
// [Parse] reads one and [Message.Verify] checks who wrote it. Read message.go
// first, then proof.go.
//
// Carrying messages is left to package hub. End-to-end encryption, groups and
// attachments are not built.
package message

import (
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/auth"
)

// The two methods. Both have the same params.
const (
	Send     = "direct.send"     // a request, from the sender to a service
	Incoming = "direct.incoming" // a notification, from the service to the recipient
)

const (
	profile         = "anp.direct.base.v1"
	securityProfile = "transport-protected" // not encrypted end to end: a service can read it
	targetKind      = "agent"

	typeText = "text/plain"
	typeJSON = "application/json"
)

// MaxID is the longest message id or operation id, in bytes. The limit is ours.
const MaxID = 128

// A Message is a well-formed direct message. Its fields are only claims until
// [Message.Verify] has passed.
type Message struct {
	Meta Meta
	Body Body
	// Params is the message as it travels. A service passes it on untouched.
	Params []byte

	body   []byte       // canonical
	signed auth.Message // what the origin proof stands for
}

// Meta is the envelope: who writes to whom, and under which rules.
type Meta struct {
	Profile         string `json:"profile"`
	SecurityProfile string `json:"security_profile"`
	SenderDID       string `json:"sender_did"`
	Target          Target `json:"target"`
	OperationID     string `json:"operation_id"` // stays the same in a retry
	MessageID       string `json:"message_id"`
	CreatedAt       string `json:"created_at,omitempty"`
	ContentType     string `json:"content_type"`
}

// Target is the recipient.
type Target struct {
	Kind string `json:"kind"`
	DID  string `json:"did"`
}

// Body is the content. It has either Text or Payload.
type Body struct {
	ReplyTo     string         `json:"reply_to_message_id,omitempty"`
	Text        *string        `json:"text,omitzero"`
	Payload     jsontext.Value `json:"payload,omitzero"` // a JSON object
	Annotations map[string]any `json:"annotations,omitempty"`
}

func (b Body) contentType() string {
	if b.Text != nil {
		return typeText
	}
	return typeJSON
}

// Digest tells a retry, which has the same content, from a new message under
// an id that was used before.
func (m *Message) Digest() string { return auth.Digest(m.body) }

// Accepted is the result of direct.send. It says that the service has the
// message, not that the recipient has read it.
type Accepted struct {
	Accepted    bool   `json:"accepted"`
	MessageID   string `json:"message_id"`
	OperationID string `json:"operation_id"`
	TargetDID   string `json:"target_did"`
	AcceptedAt  string `json:"accepted_at"`
}

// Accept returns the result for m.
func (m *Message) Accept(now time.Time) Accepted {
	return Accepted{true, m.Meta.MessageID, m.Meta.OperationID, m.Meta.Target.DID, timestamp(now)}
}

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }
