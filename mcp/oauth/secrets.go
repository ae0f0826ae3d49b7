package oauth

// An authorization server may quote what we sent when it refuses a request. This
// file keeps that out of our errors.

import (
	"encoding/base64"
	"errors"
	"fmt"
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
	if !ok {
		return secrets.Error(err)
	}
	reason := strings.TrimSpace(refusal.ErrorCode + " " + refusal.ErrorDescription)
	return fmt.Errorf("the authorization server gave no token (HTTP %d): %.300s", refusal.Response.StatusCode, secrets.Clean(reason))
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
