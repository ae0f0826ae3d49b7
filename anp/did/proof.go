package did

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"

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

// verify reads both forms in use. The spec writes the signature in base58 and
// signs @context twice; the official SDK, which we write for, uses base64url.
func (p *Proof) verify(document []byte, key ed25519.PublicKey) error {
	signature := multibase(p.ProofValue)
	specForm := len(signature) == ed25519.SignatureSize
	if !specForm {
		signature, _ = base64.RawURLEncoding.DecodeString(p.ProofValue)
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
		return nil, errors.New(`the member "proof" is not an object`)
	}
	delete(doc, "proof")
	delete(options, "proofValue")
	if withContext {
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
