package did

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/mr-tron/base58"
)

// A Document lists a DID's keys, what each may do, and where its services are.
type Document struct {
	Context            any         `json:"@context"`
	ID                 string      `json:"id"`
	VerificationMethod []Method    `json:"verificationMethod"`
	Authentication     []Reference `json:"authentication"`  // keys that may sign requests
	AssertionMethod    []Reference `json:"assertionMethod"` // keys that may sign the document
	Service            []Service   `json:"service,omitempty"`
	Deactivated        bool        `json:"deactivated,omitempty"`
	SuccessorDID       string      `json:"successorDid,omitempty"`
	Proof              *Proof      `json:"proof,omitempty"`
}

// A Service is an endpoint of the DID's owner, such as its "AgentDescription".
type Service struct {
	ID              string `json:"id"`
	Type            any    `json:"type"`            // a string; W3C also allows a list
	ServiceEndpoint any    `json:"serviceEndpoint"` // a URL; W3C also allows an object or a list

	// ServiceDID is for the type "ANPMessageService": the DID that the service
	// signs with when it forwards this owner's messages.
	ServiceDID string `json:"serviceDid,omitempty"`
}

// A Method is a verification method: a public key with a name.
type Method struct {
	ID                 string `json:"id"`
	Type               string `json:"type"`
	Controller         string `json:"controller"`
	PublicKeyMultibase string `json:"publicKeyMultibase,omitempty"`
	PublicKeyBase58    string `json:"publicKeyBase58,omitempty"`
	PublicKeyJWK       struct {
		Crv string `json:"crv"`
		X   string `json:"x"`
	} `json:"publicKeyJwk,omitzero"`
}

// A Reference is a [Method] given by its ID alone, or in full.
type Reference Method

// MarshalJSON writes the ID alone unless the method is given in full.
func (r Reference) MarshalJSON() ([]byte, error) {
	if r.Type == "" {
		return json.Marshal(r.ID)
	}
	return json.Marshal(Method(r))
}

// UnmarshalJSON reads either form.
func (r *Reference) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &r.ID)
	}
	return json.Unmarshal(data, (*Method)(r))
}

// Endpoint returns the URL of the first service of the given type, or "".
func (d *Document) Endpoint(serviceType string) string {
	for _, s := range d.Service {
		url, ok := s.ServiceEndpoint.(string)
		if ok && s.Type == serviceType {
			return url
		}
	}
	return ""
}

// AuthenticationKey returns the key called keyID, if it may sign requests.
func (d *Document) AuthenticationKey(keyID string) (ed25519.PublicKey, error) {
	return d.key(keyID, "authentication", d.Authentication)
}

// key finds a key that is listed for a purpose. Being in the document is not
// enough: a key for encryption, say, must not be taken as a signature key.
func (d *Document) key(keyID, purpose string, listed []Reference) (ed25519.PublicKey, error) {
	keyID = d.absolute(keyID)
	i := slices.IndexFunc(listed, func(r Reference) bool { return d.absolute(r.ID) == keyID })
	if i < 0 {
		return nil, fmt.Errorf("the document does not list the key %q under %s", keyID, purpose)
	}
	if listed[i].Type != "" {
		return Method(listed[i]).publicKey()
	}
	for _, m := range d.VerificationMethod {
		if d.absolute(m.ID) == keyID {
			return m.publicKey()
		}
	}
	return nil, fmt.Errorf("the document has no key %q under verificationMethod", keyID)
}

// absolute turns an id such as "#key-1" into one that starts with the DID.
func (d *Document) absolute(id string) string {
	if strings.HasPrefix(id, "#") {
		return d.ID + id
	}
	return id
}

// ed25519Codec is the multicodec prefix that marks an Ed25519 public key.
const ed25519Codec = "\xed\x01"

// multikey writes a public key as the member publicKeyMultibase wants it.
func multikey(key ed25519.PublicKey) string {
	return "z" + base58.Encode(append([]byte(ed25519Codec), key...))
}

func (m Method) publicKey() (ed25519.PublicKey, error) {
	var key []byte
	switch {
	case m.PublicKeyJWK.Crv == "Ed25519":
		key, _ = base64.RawURLEncoding.DecodeString(m.PublicKeyJWK.X)
	case m.Type == "Multikey" || strings.HasPrefix(m.Type, "Ed25519VerificationKey"):
		key = multibase(m.PublicKeyMultibase)
		if key == nil {
			key = multibase("z" + m.PublicKeyBase58)
		}
		if len(key) > ed25519.PublicKeySize {
			key = bytes.TrimPrefix(key, []byte(ed25519Codec))
		}
	}
	if len(key) != ed25519.PublicKeySize {
		return nil, fmt.Errorf("the key %q (type %q) is not an Ed25519 key, the only kind supported", m.ID, m.Type)
	}
	return key, nil
}

// multibase decodes "z" + base58, and returns nil for anything else. Decoding
// takes quadratic time, so text longer than any key or signature is not tried.
func multibase(s string) []byte {
	if !strings.HasPrefix(s, "z") || len(s) > 100 {
		return nil
	}
	data, _ := base58.Decode(s[1:])
	return data
}
