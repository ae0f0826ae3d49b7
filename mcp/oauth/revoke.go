package oauth

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"golang.org/x/oauth2"
)

// Revoke asks the authorization server to stop accepting the login's tokens
// (RFC 7009). It returns false if that server offers no way to do so.
func (l *Login) Revoke(ctx context.Context, opts Options) (revoked bool, err error) {
	secrets := l.secrets()
	client := newClient(l.Private, opts)
	addMetadataCache(client) // It skips the web pages that a site has in place of metadata.
	metadata, err := auth.GetAuthServerMetadata(ctx, l.Issuer, client)
	if err != nil {
		return false, secrets.Error(err)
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
			return false, secrets.Error(err)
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
