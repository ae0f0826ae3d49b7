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
	"strconv"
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

// MaxLength is the length of the longest DID accepted.
const MaxLength = 1024

const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// validate refuses a DID whose URL would point somewhere other than its host and path.
func (d DID) validate() error {
	if len(d.String()) > MaxLength {
		return fmt.Errorf("it is longer than the limit of %d bytes", MaxLength)
	}
	name, port, hasPort := strings.Cut(d.Host, ":")
	if hasPort {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return fmt.Errorf("the port %q is not a number from 1 to 65535", port)
		}
	}
	labels := strings.Split(name, ".")
	for _, label := range labels {
		if !madeOf(label, alphanumeric+"-") {
			return fmt.Errorf("the host %q is not a domain name", name)
		}
	}
	// The last part of a domain name never starts with a digit. The last part of
	// an IPv4 address always does, however the address is written.
	last := labels[len(labels)-1]
	if madeOf(last[:1], "0123456789") {
		return fmt.Errorf("the host %q is an IP address; a DID needs a domain name, or localhost", name)
	}
	for _, segment := range d.Path {
		if !madeOf(segment, alphanumeric+"-_.") || segment == "." || segment == ".." {
			return fmt.Errorf("the path segment %q is not a name made of letters, digits, '-', '_' and '.'", segment)
		}
	}
	return nil
}

// madeOf reports whether s is not empty and has only characters from alphabet.
func madeOf(s, alphabet string) bool {
	return s != "" && strings.Trim(s, alphabet) == ""
}
