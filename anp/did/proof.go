package did

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	proofType    = "DataIntegrityProof"
	cryptosuite  = "eddsa-jcs-2022"
	proofPurpose = "assertionMethod"
)

// A Proof is the signature of a document by its own key.
type Proof struct {
	Type               string `json:"type"`
	Cryptosuite        string `json:"cryptosuite"`
	Created            string `json:"created"`
	VerificationMethod string `json:"verificationMethod"`
	ProofPurpose       string `json:"proofPurpose"`
	ProofValue         string `json:"proofValue,omitempty"`
}

// checkKind refuses every kind of proof but the one that did:wba uses.
func (p *Proof) checkKind() error {
	switch {
	case p.Type != proofType:
		return fmt.Errorf("the proof's type is %q, not %q", p.Type, proofType)
	case p.Cryptosuite != cryptosuite:
		return fmt.Errorf("the proof's cryptosuite is %q, not %q", p.Cryptosuite, cryptosuite)
	case p.ProofPurpose != proofPurpose:
		return fmt.Errorf("the proof's purpose is %q, not %q", p.ProofPurpose, proofPurpose)
	}
	return nil
}

// verify reads both forms that are in use. The spec's form, which we write, is
// base58 and adds the document's @context to the proof before hashing it. The
// official SDK writes base64url, and does not add @context.
func (p *Proof) verify(document []byte, key ed25519.PublicKey) error {
	signature := multibase(p.ProofValue)
	specForm := len(signature) == ed25519.SignatureSize
	if !specForm {
		signature, _ = base64.RawURLEncoding.DecodeString(p.ProofValue) // If this fails, so does Verify.
	}
	input, err := proofInput(document, specForm)
	if err != nil {
		return err
	}
	if !ed25519.Verify(key, input, signature) {
		return errors.New("the proof does not fit the document, which was changed after it was signed")
	}
	return nil
}

// proofInput returns the 64 bytes that a proof signs: the hash of the proof
// without its value, then the hash of the document without its proof. It works
// on the JSON, since a struct would drop the members that it does not know.
func proofInput(document []byte, withContext bool) ([]byte, error) {
	var doc, options map[string]json.RawMessage
	if err := json.Unmarshal(document, &doc); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(doc["proof"], &options); err != nil || options == nil {
		return nil, errors.New(`the member "proof" must be an object`)
	}
	delete(doc, "proof")
	delete(options, "proofValue")
	if withContext && doc["@context"] != nil {
		options["@context"] = doc["@context"]
	}
	var input []byte
	for _, part := range []any{options, doc} {
		canonical := jsontext.Value(must(json.Marshal(part)))
		if err := canonical.Canonicalize(); err != nil { // RFC 8785, or JCS
			return nil, err
		}
		sum := sha256.Sum256(canonical)
		input = append(input, sum[:]...)
	}
	return input, nil
}
