package oauth

// A refresh token often works only once. From the moment that it is sent, the login
// exists only in the reply. So nothing may keep that reply from being saved: not a
// timeout, not Ctrl-C, and not a full disk.

import (
	"context"
	"fmt"
	"net/url"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"example.com/protocols/mcp/safefile"
)

const (
	// refreshTimeout is the longest wait for a new access token.
	refreshTimeout = time.Minute
	// spareBytes is how much larger than the old login the new one may be, and still
	// be sure of its room on the disk.
	spareBytes = 32 << 10
)

// refreshing is held for reading by each refresh that is under way.
var refreshing sync.RWMutex

// FinishRefreshes waits for the refreshes that are under way, and lets no more
// begin. Call it just before the program exits. It calls onWait if it has to wait.
func FinishRefreshes(onWait func()) {
	if !refreshing.TryLock() {
		onWait()
		refreshing.Lock()
	}
}

// refresh returns a token to use in place of old. If ctx ends, it returns at once,
// and the work goes on in the background.
func (s Store) refresh(ctx context.Context, server *url.URL, old *oauth2.Token) (*oauth2.Token, error) {
	unlock, err := s.lock(ctx, serverKey(server))
	if err != nil {
		return nil, err
	}
	var token *oauth2.Token
	done := make(chan error, 1)
	go func() {
		refreshing.RLock()
		defer refreshing.RUnlock()
		defer unlock()
		refreshCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), refreshTimeout)
		defer cancel()
		var err error
		token, err = s.replaceToken(refreshCtx, server, old)
		done <- err
	}()
	select {
	case err := <-done:
		return token, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// replaceToken gets a new token and saves it. It needs the lock.
func (s Store) replaceToken(ctx context.Context, server *url.URL, old *oauth2.Token) (*oauth2.Token, error) {
	login, path, err := s.find(server)
	if err != nil {
		return nil, err
	}
	refreshedByAnother := login.Token.AccessToken != old.AccessToken
	if refreshedByAnother || login.Token.RefreshToken == "" {
		return login.Token, nil
	}
	draft, err := safefile.NewDraft(path, len(login.encode())+spareBytes)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	defer draft.Discard()

	token, err := login.requestToken(ctx)
	if err != nil {
		return nil, &RefreshError{explainTokenError(err, login.secrets())}
	}
	login.Token = token
	if err := draft.Commit(login.encode(), 0o600); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	return token, nil
}

func (l *Login) requestToken(ctx context.Context) (*oauth2.Token, error) {
	// oauth2.Config cannot put the resource in a refresh request, and MCP requires
	// it. This type sends a token request with any parameters.
	request := clientcredentials.Config{
		ClientID:     l.ClientID,
		ClientSecret: l.ClientSecret,
		TokenURL:     l.TokenURL,
		AuthStyle:    l.AuthStyle,
		EndpointParams: url.Values{
			"grant_type":    {"refresh_token"},
			"refresh_token": {l.Token.RefreshToken},
			"resource":      {l.Resource},
		},
	}
	return request.Token(context.WithValue(ctx, oauth2.HTTPClient, newClient(l.Private, Options{})))
}
