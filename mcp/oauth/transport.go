package oauth

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"golang.org/x/oauth2"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
)

// Transport returns a transport that adds the saved token for the MCP server at
// serverURL to each request, and refreshes the token when it has expired.
//
// The token never leaves that server's origin. A request that has an
// Authorization header already is left alone. So are all requests if no login
// is saved.
func (s Store) Transport(serverURL string, next http.RoundTripper) http.RoundTripper {
	server, err := httpserve.ParseURL(serverURL)
	if err != nil {
		return next
	}
	return tokenTransport{store: s, server: server, next: next}
}

type tokenTransport struct {
	store  Store
	server *url.URL
	next   http.RoundTripper
}

func (t tokenTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if !httpserve.SameOrigin(req.URL, t.server) || req.Header.Get("Authorization") != "" {
		return t.next.RoundTrip(req)
	}
	login, _, err := t.store.find(t.server)
	if errors.Is(err, ErrNoLogin) {
		return t.next.RoundTrip(req)
	}
	if err != nil {
		return nil, err
	}

	token := login.Token
	if token.Valid() { // It has not expired, as far as we know.
		resp, err := t.send(req, login, token)
		if err != nil || resp.StatusCode != http.StatusUnauthorized {
			return resp, err
		}
		retry, ok := rewind(req)
		if !ok || token.RefreshToken == "" {
			return resp, nil
		}
		resp.Body.Close()
		req = retry
	}
	token, err = t.store.refresh(req.Context(), t.server, token)
	if failed, ok := errors.AsType[*RefreshError](err); ok && failed.HasEnded() {
		return t.sendAfterEnd(req, login, failed)
	}
	if err != nil {
		return nil, err
	}
	return t.send(req, login, token)
}

// sendAfterEnd tries the old token, since the server may still accept it, or need none.
// If it does not, the error has both its 401 and the reason why we have no new token.
func (t tokenTransport) sendAfterEnd(req *http.Request, login *Login, why *RefreshError) (*http.Response, error) {
	resp, err := t.send(req, login, login.Token)
	if err != nil || resp.StatusCode != http.StatusUnauthorized {
		return resp, err
	}
	return nil, fmt.Errorf("%w, and the saved login has ended: %w", decode.Refusal(resp, login.secrets()), why)
}

func (t tokenTransport) send(req *http.Request, login *Login, token *oauth2.Token) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+token.AccessToken)
	resp, err := t.next.RoundTrip(req)
	if login.Version == 1 && err == nil && resp.StatusCode < http.StatusMultipleChoices {
		_ = t.store.bindToURL(req.Context(), t.server) // If this fails, the next request tries again.
	}
	return resp, err
}

// rewind returns a copy of a request that was sent, ready to be sent again.
func rewind(req *http.Request) (*http.Request, bool) {
	again := req.Clone(req.Context())
	if req.Body == nil || req.Body == http.NoBody {
		return again, true
	}
	if req.GetBody == nil {
		return nil, false
	}
	var err error
	again.Body, err = req.GetBody()
	return again, err == nil
}
