package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"example.com/protocols/mcp/httpserve"
)

// refreshTimeout is the longest wait for a new access token.
const refreshTimeout = time.Minute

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
	login, err := t.store.Load(t.server.String())
	if errors.Is(err, ErrNoLogin) {
		return t.next.RoundTrip(req)
	}
	if err != nil {
		return nil, err
	}

	token := login.Token
	if token.Valid() { // It has not expired, as far as we know.
		resp, err := t.send(req, token)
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
	token, err = t.refresh(req.Context(), token)
	if err != nil {
		return nil, err
	}
	return t.send(req, token)
}

func (t tokenTransport) send(req *http.Request, token *oauth2.Token) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+token.AccessToken)
	return t.next.RoundTrip(req)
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

// refresh returns a token to use in place of old. The work goes on even if ctx
// ends: a refresh token often works only once, so its replacement must be saved.
func (t tokenTransport) refresh(ctx context.Context, old *oauth2.Token) (*oauth2.Token, error) {
	var token *oauth2.Token
	done := make(chan error, 1)
	go func() {
		refreshCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), refreshTimeout)
		defer cancel()
		var err error
		token, err = t.store.refresh(refreshCtx, t.server.String(), old)
		done <- err
	}()
	select {
	case err := <-done:
		return token, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// refresh gets a new token and saves it. If the login has ended for good, it
// returns old, and the MCP server's 401 then tells the user to log in again.
func (s Store) refresh(ctx context.Context, serverURL string, old *oauth2.Token) (*oauth2.Token, error) {
	unlock, err := s.lock(ctx, serverURL)
	if err != nil {
		return nil, err
	}
	defer unlock()
	login, err := s.Load(serverURL)
	if err != nil {
		return nil, err
	}
	refreshedByAnother := login.Token.AccessToken != old.AccessToken
	if refreshedByAnother || login.Token.RefreshToken == "" {
		return login.Token, nil
	}

	// oauth2.Config cannot put the resource in a refresh request, and MCP requires
	// it. This type sends a token request with any parameters.
	request := clientcredentials.Config{
		ClientID:     login.ClientID,
		ClientSecret: login.ClientSecret,
		TokenURL:     login.TokenURL,
		AuthStyle:    login.AuthStyle,
		EndpointParams: url.Values{
			"grant_type":    {"refresh_token"},
			"refresh_token": {login.Token.RefreshToken},
			"resource":      {login.Resource},
		},
	}
	token, err := request.Token(context.WithValue(ctx, oauth2.HTTPClient, newClient(login.Private, Options{})))
	if hasEnded(err) {
		return old, nil
	}
	if err != nil {
		return nil, fmt.Errorf("refreshing the login: %w", explainTokenError(err))
	}
	login.Token = token
	return token, s.write(login)
}

// hasEnded reports whether the authorization server no longer accepts a login.
func hasEnded(err error) bool {
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return false
	}
	status := refusal.Response.StatusCode
	return status == http.StatusBadRequest || status == http.StatusUnauthorized
}

// Revoke asks the authorization server to stop accepting the login's tokens
// (RFC 7009). It returns false if that server offers no way to do so.
func (l *Login) Revoke(ctx context.Context, opts Options) (revoked bool, err error) {
	client := newClient(l.Private, opts)
	metadata, err := auth.GetAuthServerMetadata(ctx, l.Issuer, client)
	if err != nil {
		return false, httpserve.RedactError(err)
	}
	if metadata == nil || metadata.RevocationEndpoint == "" {
		return false, nil
	}
	if _, err := parseTokenURL(metadata.RevocationEndpoint); err != nil {
		return false, err
	}
	for _, token := range []string{l.Token.RefreshToken, l.Token.AccessToken} {
		if token == "" {
			continue
		}
		if err := l.revokeToken(ctx, client, metadata.RevocationEndpoint, token); err != nil {
			return false, httpserve.RedactError(err)
		}
	}
	return true, nil
}

func (l *Login) revokeToken(ctx context.Context, client *http.Client, endpoint, token string) error {
	form := url.Values{"token": {token}, "client_id": {l.ClientID}}
	if l.ClientSecret != "" && l.AuthStyle == oauth2.AuthStyleInParams {
		form.Set("client_secret", l.ClientSecret)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if l.ClientSecret != "" && l.AuthStyle != oauth2.AuthStyleInParams {
		req.SetBasicAuth(url.QueryEscape(l.ClientID), url.QueryEscape(l.ClientSecret))
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("the authorization server answered HTTP %d", resp.StatusCode)
	}
	return nil
}
