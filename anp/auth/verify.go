package auth

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strconv"
	"time"

	"example.com/protocols/anp/did"
)

// The time window in seconds, as in the official SDK.
const (
	maxAge  = 300 // how old a signature may be
	maxSkew = 60  // how far the signer's clock may be ahead
)

// A Resolver finds the verified document of a DID, as [did.Resolver] does.
type Resolver interface {
	Resolve(ctx context.Context, id string) (*did.Document, error)
}

// Inspect checks that m was signed by the DID that it names, recently, and
// has not changed since. The cheap checks come first: "headers", "time", "nonce",
// "digest", "resolve", "key", "signature".
//
// It remembers nothing, so it cannot see a replay. A [Verifier] can.
func Inspect(ctx context.Context, resolver Resolver, m Message, now time.Time) *Report {
	r := &Report{Checks: make(did.Checks, 0, 9)}
	sig, err := Parse(m)
	if !r.pass("headers", InvalidRequest, m.Proof.SignatureInput, err) {
		return r
	}
	r.Signature = sig

	age := now.Unix() - sig.Created
	if !r.pass("time", InvalidTimestamp, "age "+strconv.FormatInt(age, 10)+"s", sig.checkTime(now.Unix())) {
		return r
	}
	if !r.pass("nonce", InvalidNonce, sig.Nonce, sig.checkNonce()) {
		return r
	}
	if !r.pass("digest", InvalidContentDigest, m.Proof.ContentDigest, m.checkDigest()) {
		return r
	}

	doc, err := resolver.Resolve(ctx, sig.DID)
	if !r.pass("resolve", InvalidDID, sig.DID, err) {
		return r
	}
	key, err := doc.AuthenticationKey(sig.KeyID)
	if !r.pass("key", InvalidVerificationMethod, sig.KeyID, err) {
		return r
	}
	if r.pass("signature", InvalidSignature, m.Proof.Signature, sig.checkValue(key)) {
		r.DID = sig.DID
	}
	return r
}

func (s *Signature) checkTime(now int64) error {
	switch {
	case s.Created > now+maxSkew:
		return fmt.Errorf("created is %d s in the future, and %d s are allowed", s.Created-now, maxSkew)
	case now > s.Created+maxAge:
		return fmt.Errorf("the signature is %d s old, and %d s are allowed", now-s.Created, maxAge)
	case s.Expires < s.Created:
		return errors.New("the signature expires before it was created")
	case now > s.Expires:
		return fmt.Errorf("the signature expired %d s ago", now-s.Expires)
	}
	return nil
}

func (s *Signature) checkNonce() error {
	if s.Nonce == "" {
		return errors.New("the signature has no nonce, so a replay could not be told from it")
	}
	return nil
}

func (s *Signature) checkValue(key ed25519.PublicKey) error {
	if !ed25519.Verify(key, s.Base, s.Value) {
		return errors.New("the signature does not fit: the signer saw another method, URL or header, or used another key")
	}
	return nil
}

// The reasons for a refusal, as the spec names them.
const (
	InvalidRequest            = "invalid_request"
	InvalidTimestamp          = "invalid_timestamp"
	InvalidNonce              = "invalid_nonce"
	InvalidContentDigest      = "invalid_content_digest"
	InvalidDID                = "invalid_did"
	InvalidVerificationMethod = "invalid_verification_method"
	InvalidSignature          = "invalid_signature"
	InvalidAccessToken        = "invalid_access_token"
	ForbiddenDID              = "forbidden_did"
)

// An Error is a refusal.
type Error struct {
	Code string // one of the constants above
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Code, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// A Report is a verification, step by step.
type Report struct {
	DID       string     // the caller; empty unless every check passed
	Signature *Signature // what the message claims; nil if it could not be read
	Checks    did.Checks
}

// Err returns nil if the message is accepted, and otherwise an [*Error].
func (r *Report) Err() error { return r.Checks.Err() }

// pass records a check. A failure gets code unless it has a code already.
func (r *Report) pass(name, code, evidence string, err error) bool {
	if err != nil {
		r.DID = ""
		if _, ok := err.(*Error); !ok { //nolint:errorlint // only the outermost error is ours
			err = &Error{Code: code, Err: err}
		}
	}
	return r.Checks.Pass(name, evidence, err)
}
