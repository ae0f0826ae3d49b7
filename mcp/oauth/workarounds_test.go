package oauth

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// When this fails, the SDK accepts a parent resource, and metadataCache can go.
func TestSDKIgnoresAParentResource(t *testing.T) {
	s := newSite(t)
	s.resource = s.URL + "/"
	var sentTo string
	handler, err := auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
		PreregisteredClient: &oauthex.ClientCredentials{ClientID: "test"},
		RedirectURL:         "http://127.0.0.1/callback",
		AuthorizationCodeFetcher: func(_ context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			sentTo = args.URL
			return nil, errors.New("that is far enough")
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	resp, err := http.Get(s.URL + "/mcp")
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	err = handler.Authorize(t.Context(), resp.Request, resp)
	if !strings.HasPrefix(sentTo, s.URL+"/authorize?") { // The metadata names /agree.
		t.Errorf("the SDK sends the user to %q: %v", sentTo, err)
	}
}

// When this fails, the SDK goes on past a web page, and readMetadata need not hide it.
func TestSDKStopsAtAWebPage(t *testing.T) {
	site := handlerTransport(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) })
	_, err := auth.GetAuthServerMetadata(t.Context(), "https://auth.example", &http.Client{Transport: site})
	wantIn(t, err, "bad content type")
}
