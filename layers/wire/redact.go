package wire

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Redacted stands in a frame where a credential was.
const Redacted = "[redacted]"

// Credential reports whether a header or query parameter of this name may hold one.
func Credential(name string) bool {
	name = strings.ToLower(name)
	if strings.HasPrefix(name, "sec-websocket-") {
		return false
	}
	words := []string{"authorization", "authentication-info", "cookie", "key", "password", "secret", "token"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

func (r *Recorder) redact(header http.Header) http.Header {
	header = header.Clone()
	for name := range header {
		named := func(secret string) bool { return strings.EqualFold(secret, name) }
		if Credential(name) || slices.ContainsFunc(r.Secret, named) {
			header[name] = []string{Redacted}
		}
	}
	return header
}

// RedactURL returns u without a user, a password or a credential in its query.
func RedactURL(u url.URL) string {
	u.User = nil
	params := strings.Split(u.RawQuery, "&")
	for i, param := range params {
		if name, _, _ := strings.Cut(param, "="); Credential(name) {
			params[i] = name + "=" + Redacted
		}
	}
	u.RawQuery = strings.Join(params, "&")
	return u.String()
}
