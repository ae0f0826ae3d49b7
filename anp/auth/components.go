package auth

import (
	"fmt"
	"net/url"
	"strings"
)

// component returns the value that a covered name stands for (RFC 9421, section 2).
func (m Message) component(name string) (value string, ok bool) {
	switch name {
	case "@method":
		return m.Method, true
	case "@target-uri":
		return m.TargetURI, true
	case "content-digest":
		return m.Proof.ContentDigest, m.Proof.ContentDigest != ""
	}
	if !strings.HasPrefix(name, "@") && name != "host" { // Go keeps Host out of the header
		values := m.Header.Values(name)
		return strings.Join(values, ", "), len(values) > 0 && name == strings.ToLower(name)
	}
	u, err := url.Parse(m.TargetURI)
	if err != nil {
		return "", false
	}
	switch name {
	case "@authority", "host":
		return strings.ToLower(u.Host), true
	case "@scheme":
		return u.Scheme, true
	case "@path":
		return "/" + strings.TrimPrefix(u.EscapedPath(), "/"), true
	case "@query":
		return "?" + u.RawQuery, true
	}
	return "", false
}

// checkDigest ties the body to the Content-Digest header, which is signed.
func (m Message) checkDigest() error {
	if m.Proof.ContentDigest == "" {
		return nil // Parse has made sure that there is no body
	}
	want := Digest(m.Body)
	for member := range strings.SplitSeq(m.Proof.ContentDigest, ",") { // other hashes may be listed too
		if strings.TrimSpace(member) == want {
			return nil
		}
	}
	return fmt.Errorf("the body is not the one that was signed: its %d bytes hash to %s", len(m.Body), want)
}
