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
	"encoding/json"
	"strconv"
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
	// Params is the message as it was sent. A service passes it on unchanged.
	Params []byte
	// SignedAt is the time of its origin proof. [Message.Verify] sets it.
	SignedAt time.Time

	body   []byte       // as canonical JSON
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

// IsReply reports whether m answers an earlier message.
func (m *Message) IsReply() bool { return m.Body.ReplyTo != "" }

// Digest returns the hash of the body. A retry has the same id and the same
// digest. A different message that reuses an id has another digest.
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
	return Accepted{
		Accepted:    true,
		MessageID:   m.Meta.MessageID,
		OperationID: m.Meta.OperationID,
		TargetDID:   m.Meta.Target.DID,
		AcceptedAt:  timestamp(now),
	}
}

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// GetCapabilities is the method that every ANP-09 service has (P1, section 8).
const GetCapabilities = "anp.get_capabilities"

const coreProfile = "anp.core.binding.v1"

// Capabilities is the result of [GetCapabilities].
type Capabilities struct {
	ServiceDID       string            `json:"service_did"`
	Profiles         []string          `json:"supported_profiles"`
	SecurityProfiles []string          `json:"supported_security_profiles"`
	ContentTypes     []string          `json:"supported_content_types"`
	Limits           map[string]string `json:"limits"` // numbers, as decimal strings
}

// Describe answers [GetCapabilities] with the given params, for a service that
// carries this package's messages in requests of up to maxBytes.
func Describe(params []byte, serviceDID string, maxBytes int) (*Capabilities, error) {
	var p struct {
		Meta *Meta `json:"meta"`
	}
	err := json.Unmarshal(params, &p)
	switch {
	case err != nil || p.Meta == nil:
		return nil, InvalidParamsShape.Errorf("params must be an object of meta and body")
	case p.Meta.Profile != coreProfile:
		return nil, UnsupportedProfile.Errorf("meta.profile must be %s", coreProfile)
	case p.Meta.SecurityProfile != securityProfile:
		return nil, UnsupportedSecurityProfile.Errorf("meta.security_profile must be %s", securityProfile)
	}
	return &Capabilities{
		ServiceDID:       serviceDID,
		Profiles:         []string{coreProfile, profile},
		SecurityProfiles: []string{securityProfile},
		ContentTypes:     []string{typeText, typeJSON},
		Limits:           map[string]string{"max_request_bytes": strconv.Itoa(maxBytes)},
	}, nil
}
