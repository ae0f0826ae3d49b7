package message

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/auth"
)

// An origin proof is the signature of package auth, made over a request that
// is never sent as such (P1, appendix A). No host appears in it, so it holds
// whichever way the message travels.
const scheme = "anp-rfc9421-origin-proof-v1"

var covered = []string{"@method", "@target-uri", "content-digest"}

type params struct {
	Meta jsontext.Value `json:"meta"`
	Auth struct {
		Scheme      string     `json:"scheme"`
		OriginProof auth.Proof `json:"origin_proof"`
	} `json:"auth"`
	Body jsontext.Value `json:"body"`
}

// canonicalize rewrites meta and body as canonical JSON (RFC 8785), so that
// spacing and member order do not matter, and returns the bytes that the proof's
// digest is over. They name direct.send even when the method is direct.incoming.
func (p *params) canonicalize() ([]byte, error) {
	err := errors.Join(p.Meta.Canonicalize(), p.Body.Canonicalize())
	return fmt.Appendf(nil, `{"body":%s,"meta":%s,"method":"`+Send+`"}`, []byte(p.Body), []byte(p.Meta)), err
}

func signedRequest(to Target, object []byte, proof auth.Proof) auth.Message {
	uri := "anp://" + to.Kind + "/" + url.QueryEscape(to.DID)
	return auth.Message{Method: Send, TargetURI: uri, Body: object, Proof: proof}
}

// Sign returns the params of a message to the agent whose DID is to. id is
// new for each message, such as a [crypto/rand.Text], and kept for a retry.
func Sign(signer auth.Signer, to, id string, body Body) ([]byte, error) {
	now := time.Now
	if signer.Now != nil {
		now = signer.Now
	}
	meta := Meta{
		Profile: profile, SecurityProfile: securityProfile,
		SenderDID: signer.Identity.DID, Target: Target{targetKind, to},
		OperationID: id, MessageID: id,
		CreatedAt: timestamp(now()), ContentType: body.contentType(),
	}
	if err := check(meta, body); err != nil {
		return nil, err
	}
	var p params
	var metaErr, bodyErr error
	p.Meta, metaErr = json.Marshal(meta)
	p.Body, bodyErr = json.Marshal(body)
	object, err := p.canonicalize()
	if err := cmp.Or(metaErr, bodyErr, err); err != nil {
		return nil, err
	}
	p.Auth.Scheme = scheme
	p.Auth.OriginProof = signer.Sign(signedRequest(meta.Target, object, auth.Proof{}), covered...)
	return json.Marshal(p)
}

// Verify checks that the sender whom m names signed it, recently and as it
// stands. It remembers nothing: a copy passes too, and the recipient tells a
// retry or a replay by its operation id.
func (m *Message) Verify(ctx context.Context, resolver auth.Resolver, now time.Time) error {
	report := auth.Inspect(ctx, resolver, m.signed, now)
	switch {
	case report.Err() != nil:
		return InvalidOriginProof.Errorf("%s", auth.Describe(report.Err()))
	case report.Signature.Label != "sig1" || !slices.Equal(report.Signature.Components, covered):
		return InvalidOriginProof.Errorf("the proof must be labelled sig1 and cover exactly %q", covered)
	case report.DID != m.Meta.SenderDID:
		return OriginDIDMismatch.Errorf("the message is signed by %s, who is not its sender", report.DID)
	}
	return nil
}
