package message

import (
	"bytes"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/auth"
)

// An origin proof is a signature as in package auth. It signs a request that is
// built from the message and is never sent (P1, appendix A). That request names
// the recipient and no server, so the proof stays valid through any hub.
const scheme = "anp-rfc9421-origin-proof-v1"

// covered lists the components that an origin proof signs.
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
	if err := p.Meta.Canonicalize(); err != nil {
		return nil, err
	}
	if err := p.Body.Canonicalize(); err != nil {
		return nil, err
	}
	return slices.Concat([]byte(`{"body":`), p.Body, []byte(`,"meta":`), p.Meta, []byte(`,"method":"`+Send+`"}`)), nil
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
		Profile:         profile,
		SecurityProfile: securityProfile,
		SenderDID:       signer.Identity.DID,
		Target:          Target{Kind: targetKind, DID: to},
		OperationID:     id,
		MessageID:       id,
		CreatedAt:       timestamp(now()),
		ContentType:     body.contentType(),
	}
	if err := check(meta, body); err != nil {
		return nil, err
	}
	var p params
	var err error
	p.Meta, err = json.Marshal(meta)
	if err != nil {
		return nil, err
	}
	p.Body, err = json.Marshal(body)
	if err != nil {
		return nil, err
	}
	if err := checkNumbers(p.Body); err != nil {
		return nil, err
	}
	object, err := p.canonicalize()
	if err != nil {
		return nil, err
	}
	p.Auth.Scheme = scheme
	p.Auth.OriginProof = signer.Sign(signedRequest(meta.Target, object, auth.Proof{}), covered...)
	return json.Marshal(p)
}

// checkNumbers refuses a number that would lose digits. Canonical JSON writes
// every number as a float64, which holds about 16 digits.
func checkNumbers(body []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body))
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil // This is the end: body is valid JSON.
		}
		if token.Kind() != '0' {
			continue
		}
		written := token.String()
		value, err := strconv.ParseFloat(written, 64)
		if err != nil || significantDigits(written) != significantDigits(strconv.FormatFloat(value, 'e', -1, 64)) {
			return InvalidPayloadShape.Errorf("the number %.50s would be rounded when it is signed; send it as a string", written)
		}
	}
}

// significantDigits returns "125" for 12.50, -0.125 or 1.25e9.
func significantDigits(number string) string {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	return strings.Trim(strings.ReplaceAll(mantissa, ".", ""), "-0")
}

// Verify checks that the sender whom m names signed it recently, and that it has
// not changed since. Verify remembers nothing, so a copy passes too. The
// recipient recognizes a retry or a replay by its id.
func (m *Message) Verify(ctx context.Context, resolver auth.Resolver, now time.Time) error {
	report := auth.Inspect(ctx, resolver, m.signed, now)
	switch {
	case report.Err() != nil:
		return InvalidOriginProof.Errorf("%w", auth.ForCaller(report.Err()))
	case report.Signature.Label != "sig1" || !slices.Equal(report.Signature.Components, covered):
		return InvalidOriginProof.Errorf("the proof must be labelled sig1 and cover exactly %q", covered)
	case report.DID != m.Meta.SenderDID:
		return OriginDIDMismatch.Errorf("the message is signed by %s, who is not its sender", report.DID)
	}
	m.SignedAt = time.Unix(report.Signature.Created, 0)
	return nil
}
