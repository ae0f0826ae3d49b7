package oauth

// An authorization server may quote what we sent when it refuses a request. This
// file keeps that out of our errors.

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/oauth2"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

// noteSecrets is a transport that remembers the credentials in each token request,
// such as the code and the PKCE secret.
func noteSecrets(secrets *secret.Set, next http.RoundTripper) httpserve.TransportFunc {
	return func(req *http.Request) (*http.Response, error) {
		secrets.AddRequest(req)
		if copied, ok := rewind(req); ok && req.Method == http.MethodPost {
			_ = copied.ParseForm() // A body that is no form has none of these fields.
			for _, name := range []string{"code", "code_verifier", "client_secret"} {
				secrets.Add(copied.PostForm.Get(name))
			}
		}
		return next.RoundTrip(req)
	}
}

// explainTokenError shortens the refusal of a token request, and hides the secrets in it.
func explainTokenError(err error, secrets *secret.Set) error {
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok && hasNoToken(err) {
		return &RefusedError{Status: http.StatusOK, Reason: secrets.Clean(err.Error())}
	}
	if !ok {
		return secrets.Error(err)
	}
	reason := strings.TrimSpace(refusal.ErrorCode + " " + refusal.ErrorDescription)
	status := refusal.Response.StatusCode
	return &RefusedError{Code: refusal.ErrorCode, Status: status, Reason: cmp.Or(secrets.Clean(reason), http.StatusText(status))}
}

// hasNoToken reports whether a token request got a success, with no token in it.
// Package oauth2 exports no value for these errors.
func hasNoToken(err error) bool {
	return strings.Contains(err.Error(), "oauth2: server response missing access_token") || strings.Contains(err.Error(), "oauth2: cannot parse")
}

// secrets returns the credentials that an authorization server may quote in an error.
func (l *Login) secrets() *secret.Set {
	var secrets secret.Set
	secrets.Add(l.ClientSecret)
	secrets.Add(base64.StdEncoding.EncodeToString([]byte(url.QueryEscape(l.ClientID) + ":" + url.QueryEscape(l.ClientSecret))))
	secrets.Add(l.Token.AccessToken)
	secrets.Add(l.Token.RefreshToken)
	return &secrets
}
