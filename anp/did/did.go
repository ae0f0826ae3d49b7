// Package did implements did:wba, the identities of ANP 1.2 (document 03).
//
// A DID is a name that says where its own public key is published. [Parse]
// and [DID.URL] find the place, an [Identity] makes the document that goes
// there, [Verify] checks someone else's, and a [Resolver] fetches, checks and
// remembers. Read did.go first, then identity.go and verify.go.
//
// Only Ed25519 keys are supported. Callers may also have a did:web DID.
package did

import (
	"fmt"
	"strings"
)

// A DID is a parsed identifier, such as did:wba:example.com:user:alice.
type DID struct {
	Method string   // "wba" or "web"
	Host   string   // "example.com" or "example.com:3000"
	Path   []string // "user", "alice"
}

// Parse splits a DID at its colons. A port's own colon is written %3A.
func Parse(s string) (DID, error) {
	parts := strings.Split(s, ":")
	if !strings.HasPrefix(s, "did:wba:") && !strings.HasPrefix(s, "did:web:") {
		return DID{}, fmt.Errorf("%.100q is not a DID of the form did:wba:HOST[:PATH...]", s)
	}
	d := DID{Method: parts[1], Host: portColon.Replace(parts[2]), Path: parts[3:]}
	if err := d.validate(); err != nil {
		return DID{}, fmt.Errorf("DID %.100q: %w", s, err)
	}
	return d, nil
}

var portColon = strings.NewReplacer("%3A", ":", "%3a", ":")

// URL returns the address of the DID's document.
func (d DID) URL() string {
	return "https://" + d.Host + d.DocumentPath()
}

// DocumentPath returns the path of [DID.URL].
func (d DID) DocumentPath() string {
	if len(d.Path) == 0 {
		return "/.well-known/did.json"
	}
	return "/" + strings.Join(d.Path, "/") + "/did.json"
}

// String returns the DID as it is written.
func (d DID) String() string {
	host := strings.Replace(d.Host, ":", "%3A", 1)
	return strings.Join(append([]string{"did", d.Method, host}, d.Path...), ":")
}
