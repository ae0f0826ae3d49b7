package did

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/fetch"
)

// MaxDocument is the size of the largest DID document accepted, in bytes.
const MaxDocument = 64 << 10

// Verify returns the document in data if it is a valid document of the DID id.
func Verify(id string, data []byte) (*Document, error) {
	doc, checks := Inspect(id, data)
	return doc, checks.Err()
}

// Inspect is [Verify] step by step. The checks are "did", "json", "id",
// "active" and, for a DID bound to a key, "proof-key", "fingerprint" and
// "proof". The document is nil unless all of them pass.
func Inspect(id string, data []byte) (*Document, Checks) {
	var checks Checks
	fingerprint, bound, err := boundFingerprint(id)
	if !checks.Pass("did", id, err) {
		return nil, checks
	}
	var doc Document
	if !checks.Pass("json", fmt.Sprint(len(data), " bytes"), decode(data, &doc)) {
		return nil, checks
	}
	if !checks.Pass("id", doc.ID, doc.checkID(id)) {
		return nil, checks
	}
	if !checks.Pass("active", doc.SuccessorDID, doc.checkActive()) {
		return nil, checks
	}
	if !bound {
		return &doc, checks // This DID names no key, so only HTTPS protects its document.
	}

	// The DID names a key, and that same key must have signed the document.
	keyID, key, err := doc.proofKey()
	if !checks.Pass("proof-key", keyID, err) {
		return nil, checks
	}
	if !checks.Pass("fingerprint", Fingerprint(key), checkFingerprint(key, fingerprint)) {
		return nil, checks
	}
	if !checks.Pass("proof", doc.Proof.ProofValue, doc.Proof.verify(data, key)) {
		return nil, checks
	}
	return &doc, checks
}

// boundFingerprint returns the key fingerprint that id ends in, if it ends in one.
func boundFingerprint(id string) (fingerprint string, bound bool, err error) {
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
	if err := fetch.CheckDepth(data); err != nil {
		return err
	}
	if err := json.Unmarshal(data, doc); err != nil {
		return fmt.Errorf("not a DID document: %w", err)
	}
	// Canonical JSON refuses a member that appears twice. Otherwise we could
	// read one of the two while the proof covers the other.
	canonical := jsontext.Value(data).Clone()
	if err := canonical.Canonicalize(); err != nil {
		return fmt.Errorf("not a DID document: %w", err)
	}
	return nil
}

func (d *Document) checkID(id string) error {
	if d.ID != id {
		return fmt.Errorf("the document's id is %q, not %q", d.ID, id)
	}
	return nil
}

func checkFingerprint(key ed25519.PublicKey, want string) error {
	got := Fingerprint(key)
	if got != want {
		return fmt.Errorf("the key's fingerprint is %q, not %q", got, want)
	}
	return nil
}

func (d *Document) checkActive() error {
	switch {
	case !d.Deactivated:
		return nil
	case d.SuccessorDID != "":
		return fmt.Errorf("the DID is deactivated; its document names %q as successor", d.SuccessorDID)
	}
	return errors.New("the DID is deactivated")
}

// proofKey returns the id and the value of the key that the proof names.
func (d *Document) proofKey() (string, ed25519.PublicKey, error) {
	p := d.Proof
	if p == nil {
		return "", nil, errors.New("the document of an e1_ DID needs a proof, and has none")
	}
	if err := p.checkKind(); err != nil {
		return p.VerificationMethod, nil, err
	}
	key, err := d.key(p.VerificationMethod, proofPurpose, d.AssertionMethod)
	return p.VerificationMethod, key, err
}

// A Check is one step of a verification.
type Check struct {
	Name     string // a fixed word, such as "fingerprint"
	Evidence string // the values that were looked at
	Err      error  // why it failed, or nil
}

// Checks are the steps that were taken, in order. A failure is the last.
type Checks []Check

// Pass records a step and reports whether it passed.
func (c *Checks) Pass(name, evidence string, err error) bool {
	*c = append(*c, Check{Name: name, Evidence: evidence, Err: err})
	return err == nil
}

// Err returns the failure, if there is one.
func (c Checks) Err() error {
	if len(c) == 0 {
		return nil
	}
	return c[len(c)-1].Err
}
