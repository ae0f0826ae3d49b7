// Package auth signs and verifies requests as ANP 1.2 (document 02) asks:
// HTTP message signatures (RFC 9421) by a key that a DID document lists.
//
// There is no account and no shared secret. [Signer.Sign] signs a short text
// that stands for the request, and [Inspect] rebuilds that text and checks it.
// Read sign.go first, then verify.go. [Transport] and [Verifier.Middleware]
// put the two on HTTP, and the verifier adds replay protection.
//
// Access tokens, which are optional, and the old DIDWba header are refused.
package auth

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"example.com/protocols/anp/did"
)

// A Message is what a signature stands for: an HTTP request, or a JSON-RPC
// message with an origin proof.
type Message struct {
	Method    string      // "POST"
	TargetURI string      // the absolute URL, exactly as sent
	Header    http.Header // for signatures that cover other headers; may be nil
	Body      []byte
	Proof     Proof
}

// A Proof holds the three headers of a signature. As JSON it is the
// origin_proof of an ANP-09 message.
type Proof struct {
	ContentDigest  string `json:"contentDigest"`  // the hash of the body, if there is one
	SignatureInput string `json:"signatureInput"` // what was signed, when and by whom
	Signature      string `json:"signature"`
}

// A Signer signs as one identity.
type Signer struct {
	Identity *did.Identity
	Now      func() time.Time // time.Now if nil
	Nonce    func() string    // random if nil; printable ASCII, never the same twice
}

// Sign returns the proof for m. It covers the given components or, if none
// are given, the method, the URL, the host and any body.
func (s Signer) Sign(m Message, components ...string) Proof {
	if s.Now == nil {
		s.Now = time.Now
	}
	if s.Nonce == nil {
		s.Nonce = rand.Text
	}
	if len(components) == 0 {
		components = []string{"@method", "@target-uri", "@authority"}
		if len(m.Body) > 0 {
			components = append(components, "content-digest")
		}
	}
	m.Proof = Proof{}
	if slices.Contains(components, "content-digest") {
		m.Proof.ContentDigest = Digest(m.Body)
	}
	created := s.Now().Unix()
	params := fmt.Sprintf(`("%s");created=%d;expires=%d;nonce=%q;keyid=%q`,
		strings.Join(components, `" "`), created, created+maxAge, s.Nonce(), s.Identity.KeyID())

	signature := ed25519.Sign(s.Identity.Key, m.signatureBase(components, params))
	m.Proof.SignatureInput = "sig1=" + params
	m.Proof.Signature = "sig1=:" + base64.StdEncoding.EncodeToString(signature) + ":"
	return m.Proof
}

// signatureBase returns the text that is signed: a line for each covered
// component, then the parameters. Signer and verifier each build it from the
// message as they see it, so any change on the way breaks the signature.
func (m Message) signatureBase(components []string, params string) []byte {
	text := make([]byte, 0, len(m.TargetURI)+len(params)+256)
	for _, name := range components {
		value, _ := m.component(name)
		text = fmt.Appendf(text, "\"%s\": %s\n", name, value)
	}
	return fmt.Appendf(text, `"@signature-params": %s`, params)
}

// Digest returns the Content-Digest of body (RFC 9530).
func Digest(body []byte) string {
	sum := sha256.Sum256(body)
	return "sha-256=:" + base64.StdEncoding.EncodeToString(sum[:]) + ":"
}
