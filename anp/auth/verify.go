package auth

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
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

// Inspect checks that m was signed, recently and as it stands, by the DID
// that it names. The cheap checks come first: "headers", "time", "nonce",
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
	if !r.pass("time", InvalidTimestamp, fmt.Sprint("age ", age, "s"), sig.checkTime(now.Unix())) ||
		!r.pass("nonce", InvalidNonce, sig.Nonce, unless(sig.Nonce != "", errNoNonce)) ||
		!r.pass("digest", InvalidContentDigest, m.Proof.ContentDigest, m.checkDigest()) {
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
	good := ed25519.Verify(key, sig.Base, sig.Value)
	if r.pass("signature", InvalidSignature, m.Proof.Signature, unless(good, errSignature)) {
		r.DID = sig.DID
	}
	return r
}

var (
	errNoNonce   = errors.New("the signature has no nonce, so a replay could not be told from it")
	errSignature = errors.New("the signature does not fit: the signer saw another method, URL or header, or used another key")
)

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

func unless(ok bool, err error) error {
	if ok {
		return nil
	}
	return err
}
