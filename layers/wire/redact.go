package wire

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"example.com/protocols/mcp/httpserve"
)

// Redacted replaces a credential in a frame.
const Redacted = httpserve.Redacted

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

func (r *Recorder) isSecretHeader(name string) bool {
	hasName := func(secret string) bool { return strings.EqualFold(secret, name) }
	return Credential(name) || slices.ContainsFunc(r.Secret, hasName)
}

// isSecretParameter reports whether a query parameter may hold a credential.
func isSecretParameter(name string) bool {
	name = strings.ToLower(name)
	// As headers these names are harmless, but in a URL they grant access.
	grantsAccess := name == "auth" || name == "sig" || strings.HasSuffix(name, "signature")
	return grantsAccess || Credential(name)
}

// credentialsOf returns the values that the frame of req hides. If the response
// repeats one, it must be hidden there too.
func (r *Recorder) credentialsOf(req *http.Request) []string {
	var values []string
	for name, each := range req.Header {
		// MCP's own headers, such as Mcp-Param-Key, only repeat a part of the body.
		if r.isSecretHeader(name) && !strings.HasPrefix(name, "Mcp-") {
			values = append(values, each...)
		}
	}
	for name, each := range req.URL.Query() {
		if isSecretParameter(name) {
			values = append(values, each...)
		}
	}
	return values
}

func (r *Recorder) redactHeader(header http.Header) http.Header {
	header = header.Clone()
	for name, values := range header {
		switch {
		case r.isSecretHeader(name):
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
		name, _ := url.QueryUnescape(written)
		if isSecretParameter(name) || Credential(written) {
			params[i] = written + "=" + Redacted
		}
	}
	u.RawQuery = strings.Join(params, "&")
	return u.String()
}

// OAuth sends these credentials in a body, as JSON or as a form.
const oauthSecrets = `(?:access_token|registration_access_token|refresh_token|id_token|client_secret)`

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
