package did

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxDocument is the size of the largest DID document accepted, in bytes.
const MaxDocument = 64 << 10

// Verify returns the document in data if it may speak for the DID id.
func Verify(id string, data []byte) (*Document, error) {
	doc, checks := Inspect(id, data)
	return doc, checks.Err()
}

// Inspect is [Verify] step by step. The checks are "did", "json", "id",
// "active" and, for a DID bound to a key, "proof-key", "fingerprint" and
// "proof". The document is nil unless all of them pass.
func Inspect(id string, data []byte) (*Document, Checks) {
	var c Checks
	var doc Document
	fingerprint, bound, err := binding(id)
	if !c.Pass("did", id, err) ||
		!c.Pass("json", fmt.Sprint(len(data), " bytes"), decode(data, &doc)) ||
		!c.Pass("id", doc.ID, same("the document's id", doc.ID, id)) ||
		!c.Pass("active", doc.SuccessorDID, doc.active()) {
		return nil, c
	}
	if !bound {
		return &doc, c // such a DID rests on HTTPS alone
	}

	// The DID names a key, and that very key must have signed the document.
	keyID, key, err := doc.proofKey()
	if !c.Pass("proof-key", keyID, err) ||
		!c.Pass("fingerprint", Fingerprint(key), same("the key's fingerprint", Fingerprint(key), fingerprint)) ||
		!c.Pass("proof", doc.Proof.ProofValue, doc.Proof.verify(data, key)) {
		return nil, c
	}
	return &doc, c
}

// binding returns the key fingerprint that id ends in, if it ends in one.
func binding(id string) (fingerprint string, bound bool, err error) {
	d, err := Parse(id)
	if err != nil || d.Method != "wba" || len(d.Path) == 0 {
		return "", false, err
	}
	last := d.Path[len(d.Path)-1]
	if strings.HasPrefix(last, "k1_") {
		return "", false, errors.New("a k1_ DID has a secp256k1 key; only Ed25519 (e1_) is supported")
	}
	fingerprint, bound = strings.CutPrefix(last, "e1_")
	return fingerprint, bound, nil
}

func decode(data []byte, doc *Document) error {
	if len(data) > MaxDocument {
		return fmt.Errorf("the document is over the limit of %d bytes", MaxDocument)
	}
	err := json.Unmarshal(data, doc)
	if err == nil {
		// JCS refuses a repeated member, which could be read but not signed.
		err = new(jsontext.Value(data).Clone()).Canonicalize()
	}
	if err != nil {
		return fmt.Errorf("not a DID document: %w", err)
	}
	return nil
}

func same(what, got, want string) error {
	if got != want {
		return fmt.Errorf("%s is %q, not %q", what, got, want)
	}
	return nil
}

func (d *Document) active() error {
	switch {
	case !d.Deactivated:
		return nil
	case d.SuccessorDID != "":
		return fmt.Errorf("the DID is deactivated; its document names %q as successor", d.SuccessorDID)
	}
	return errors.New("the DID is deactivated")
}

func (d *Document) proofKey() (string, ed25519.PublicKey, error) {
	p := d.Proof
	if p == nil {
		return "", nil, errors.New("the document of an e1_ DID needs a proof, and has none")
	}
	key, err := d.key(p.VerificationMethod, proofPurpose, d.AssertionMethod)
	return p.VerificationMethod, key, errors.Join(err,
		same("the proof's type", p.Type, proofType),
		same("the proof's cryptosuite", p.Cryptosuite, cryptosuite),
		same("the proof's purpose", p.ProofPurpose, proofPurpose))
}
