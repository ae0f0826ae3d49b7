package wire

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Redacted replaces a credential in a frame.
const Redacted = "[redacted]"

// credentialWords are parts of the names that credentials usually have.
var credentialWords = []string{
	"authorization", "authentication", "x-auth", "cookie", "credential", "jwt", "key", "passw", "secret", "token",
}

// Credential reports whether a header or query parameter of this name may hold a credential.
func Credential(name string) bool {
	name = strings.ToLower(name)
	if strings.HasPrefix(name, "sec-websocket-") { // Sec-WebSocket-Key is not a secret.
		return false
	}
	return slices.ContainsFunc(credentialWords, func(word string) bool { return strings.Contains(name, word) })
}

func (r *Recorder) redactHeader(header http.Header) http.Header {
	header = header.Clone()
	for name, values := range header {
		hasName := func(secret string) bool { return strings.EqualFold(secret, name) }
		switch {
		case Credential(name) || slices.ContainsFunc(r.Secret, hasName):
			header[name] = []string{Redacted}
		case name == "Location" || name == "Referer":
			for i, value := range values {
				values[i] = redactURLText(value)
			}
		}
	}
	return header
}

func redactURLText(text string) string {
	u, err := url.Parse(text)
	if err != nil {
		return Redacted
	}
	return RedactURL(*u)
}

// RedactURL returns u without its user, its password, its fragment and any
// credential in its query. The rest of the query stays, as part of the traffic.
func RedactURL(u url.URL) string {
	u.User = nil
	u.Fragment = ""
	params := strings.Split(u.RawQuery, "&")
	for i, param := range params {
		written, _, _ := strings.Cut(param, "=")
		name, _ := url.QueryUnescape(strings.ToLower(written))
		// As headers these names are harmless, but in a URL they grant access.
		grantsAccess := name == "auth" || name == "sig" || strings.HasSuffix(name, "signature")
		if grantsAccess || Credential(name) || Credential(written) {
			params[i] = written + "=" + Redacted
		}
	}
	u.RawQuery = strings.Join(params, "&")
	return u.String()
}

// OAuth sends these credentials in a body, as JSON or as a form.
const oauthSecrets = `(?:access_token|refresh_token|id_token|client_secret)`

var (
	secretInJSON = regexp.MustCompile(`("` + oauthSecrets + `"\s*:\s*")(?:[^"\\]|\\.)*`)
	secretInForm = regexp.MustCompile(`((?:^|&)` + oauthSecrets + `=)[^&"\s]*`)
)

func redactBody(body string) string {
	if !strings.Contains(body, "_token") && !strings.Contains(body, "_secret") {
		return body
	}
	body = secretInJSON.ReplaceAllString(body, "${1}"+Redacted)
	return secretInForm.ReplaceAllString(body, "${1}"+Redacted)
}
