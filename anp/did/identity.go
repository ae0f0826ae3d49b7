package did

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/mr-tron/base58"

	"example.com/protocols/anp/fetch"
)

// An Identity is a DID and the private key that it is bound to.
type Identity struct {
	DID     string
	Key     ed25519.PrivateKey
	Created time.Time // the date on the document's proof

	parsed DID
}

// New returns an identity with a fresh key, such as
// did:wba:example.com:user:alice:e1_... for New("example.com", "user", "alice").
// The host may have a port.
func New(host string, path ...string) (*Identity, error) {
	_, key, _ := ed25519.GenerateKey(nil) // The system's random source cannot fail.
	return FromKey(key, host, path...)
}

// FromKey is [New] with a key of your own. The DID ends in the key's
// fingerprint, so not even the host can put another key in its place.
func FromKey(key ed25519.PrivateKey, host string, path ...string) (*Identity, error) {
	last := "e1_" + Fingerprint(key.Public().(ed25519.PublicKey))
	d := DID{Method: "wba", Host: host, Path: append(slices.Clone(path), last)}
	if err := d.validate(); err != nil {
		return nil, fmt.Errorf("cannot make a DID: %w", err)
	}
	return d.WithKey(key), nil
}

// WithKey returns the identity whose DID is exactly d. It is for the DID of a
// whole domain, such as did:wba:example.com, which has no fingerprint in it.
func (d DID) WithKey(key ed25519.PrivateKey) *Identity {
	return &Identity{DID: d.String(), Key: key, Created: time.Now(), parsed: d}
}

// Fingerprint returns the RFC 7638 thumbprint of key.
func Fingerprint(key ed25519.PublicKey) string {
	jwk := `{"crv":"Ed25519","kty":"OKP","x":"` + base64.RawURLEncoding.EncodeToString(key) + `"}`
	sum := sha256.Sum256([]byte(jwk))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

// KeyID names the key within the document.
func (id *Identity) KeyID() string { return id.DID + "#key-1" }

// Host returns the DID's host, with its port if it has one.
func (id *Identity) Host() string { return id.parsed.Host }

// Origin returns the scheme and host at which the document must be served.
func (id *Identity) Origin() string { return fetch.Origin(id.parsed.Host) }

// DocumentPath returns the path at which the document must be served.
func (id *Identity) DocumentPath() string { return id.parsed.DocumentPath() }

// Document returns the signed DID document, as JSON. A service's ID may be a
// bare fragment, such as "#ad".
func (id *Identity) Document(services ...Service) []byte {
	doc := Document{
		Context: []string{
			"https://www.w3.org/ns/did/v1",
			"https://w3id.org/security/data-integrity/v2",
			"https://w3id.org/security/multikey/v1",
		},
		ID: id.DID,
		VerificationMethod: []Method{{
			ID:                 id.KeyID(),
			Type:               "Multikey",
			Controller:         id.DID,
			PublicKeyMultibase: multikey(id.Key.Public().(ed25519.PublicKey)),
		}},
		Authentication:  []Reference{{ID: id.KeyID()}},
		AssertionMethod: []Reference{{ID: id.KeyID()}},
		Proof: &Proof{
			Type:               proofType,
			Cryptosuite:        cryptosuite,
			ProofPurpose:       proofPurpose,
			Created:            id.Created.UTC().Format(time.RFC3339),
			VerificationMethod: id.KeyID(),
		},
	}
	for _, s := range services {
		s.ID = doc.absolute(s.ID)
		doc.Service = append(doc.Service, s)
	}
	unsigned := must(json.Marshal(doc))
	signature := ed25519.Sign(id.Key, must(proofInput(unsigned, true)))
	doc.Proof.ProofValue = "z" + base58.Encode(signature)
	return append(must(json.MarshalIndent(doc, "", "  ")), '\n')
}

// Handler serves the document at [Identity.DocumentPath], and nothing else.
func (id *Identity) Handler(services ...Service) http.Handler {
	document := id.Document(services...)
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+id.DocumentPath(), func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(document)
	})
	return mux
}

// must is for encoding our own structs of strings, which cannot fail.
func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}
