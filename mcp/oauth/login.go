// Package oauth logs in to an MCP server that is protected by OAuth, and keeps
// the login for later.
//
// The MCP server does not check passwords. It names an authorization server,
// where the user logs in with a browser, and that server gives us an access
// token. [LogIn] goes through those steps with the SDK's package auth. A [Store]
// saves the result, and [Store.Transport] adds the token to each request.
//
// Read login.go first, then transport.go and refresh.go.
package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

// A Login is the user's permission to use one MCP server.
type Login struct {
	Version   int      `json:"version"`             // of this format
	Server    string   `json:"server"`              // the MCP server's URL, without its query
	QueryHash string   `json:"queryHash,omitempty"` // of that URL's query
	Resource  string   `json:"resource"`            // the name of that server that the token was issued for
	Issuer    string   `json:"issuer"`              // the authorization server
	Scopes    []string `json:"scopes"`              // what the token allows

	// Private is set if the MCP server is on this machine or a private network.
	// Only then may its authorization server be at a private address too.
	Private bool `json:"private"`

	ClientID     string           `json:"clientId"`
	ClientSecret string           `json:"clientSecret,omitempty"`
	TokenURL     string           `json:"tokenUrl"`
	AuthStyle    oauth2.AuthStyle `json:"authStyle"` // where the client's secret goes in a request
	Token        *oauth2.Token    `json:"token"`
}

// A Browser takes the user to the authorization server's address. It returns
// the query of the address that the user is sent back to. See [Callback].
type Browser func(ctx context.Context, address string) (url.Values, error)

// Options adjusts [LogIn].
type Options struct {
	// ClientID names this program to the authorization server. It is an id that
	// was registered there before, or the https URL of a client ID metadata
	// document. If it is empty, the program registers itself.
	ClientID     string
	ClientSecret string
	// Scopes are asked for in addition to those that the MCP server names.
	Scopes []string
	// Earlier is the login that this one replaces, or nil. Its scopes are asked for again.
	Earlier *Login
	// Timeout is the longest wait for each reply. The default is a minute.
	Timeout time.Duration
	// Tap wraps the requests whose bodies hold no secret, so that they can be shown.
	Tap func(http.RoundTripper) http.RoundTripper
	// Transport, if set, sends every request and is trusted to reach only safe
	// addresses. By default a public server cannot send us to a private address.
	Transport http.RoundTripper
}

// LogIn gets a token for the MCP server at serverURL. After the user has agreed,
// the authorization server sends the browser to redirectURL.
func LogIn(ctx context.Context, serverURL, redirectURL string, browser Browser, opts Options) (*Login, error) {
	server, err := parseTokenURL(serverURL)
	if err != nil {
		return nil, err
	}

	// Step 1: a request without a token is refused, and the refusal says where to look.
	refusal, err := requestWithoutToken(ctx, server, opts)
	if err != nil {
		return nil, secret.Error(err)
	}
	client := newClient(refusal.isPrivate, opts)
	cache := addMetadataCache(client)

	// Step 2: the server's metadata names its authorization server.
	metadata, err := findMetadata(ctx, client, server, refusal)
	if err != nil {
		return nil, secret.Error(err)
	}
	// Revision 2025-03-26 had no such metadata. The server was its own authorization server.
	isOldServer := metadata == nil
	if isOldServer {
		metadata = &oauthex.ProtectedResourceMetadata{Resource: serverKey(server), AuthorizationServers: []string{httpserve.Origin(server)}}
	}
	login := &Login{
		Version:   formatVersion,
		Server:    serverKey(server),
		QueryHash: hashQuery(server),
		Resource:  metadata.Resource,
		Issuer:    metadata.AuthorizationServers[0],
		Private:   refusal.isPrivate,
	}

	// Step 3: the authorization server's metadata says what it offers.
	issuer, err := findIssuer(ctx, client, login.Issuer, isOldServer)
	if err != nil {
		return nil, secret.Error(err)
	}
	if opts.ClientID == "" && issuer.RegistrationEndpoint == "" {
		return nil, ErrNeedsClientID
	}
	extraScopes := opts.Scopes
	if opts.Earlier != nil && opts.Earlier.Issuer == login.Issuer { // Another issuer would not know them.
		extraScopes = slices.Concat(extraScopes, opts.Earlier.Scopes)
	}
	scopes := chooseScopes(refusal.challenge, metadata, issuer, extraScopes)

	// Step 4: the SDK registers us there, sends the user there, and exchanges the
	// code that comes back for a token. It protects the code with PKCE.
	var secrets secret.Set
	isRegistered := opts.ClientID != ""
	client.Transport = noteSecrets(&secrets, client.Transport)
	config := &auth.AuthorizationCodeHandlerConfig{
		Client:                client,
		RedirectURL:           redirectURL,
		AcceptUnadvertisedIss: true, // It must still be the right issuer.
		NewTokenSource:        login.keepToken,
		ScopeFilter:           func([]string) []string { return scopes },
		AuthorizationCodeFetcher: func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			isRegistered = true
			if err := checkAddress(ctx, args.URL, login.Private || opts.Transport != nil); err != nil {
				return nil, err
			}
			return fetchCode(ctx, browser, args.URL, issuer)
		},
	}
	identifyClient(config, issuer, scopes, opts)
	err = cache.authorize(ctx, config, login)
	_, unreachable := errors.AsType[*url.Error](err)
	if err != nil && !isRegistered && !unreachable {
		reason := fmt.Sprintf("%.300s", secrets.Clean(err.Error())) // The SDK quotes the whole reply.
		return nil, fmt.Errorf("%w: %w", ErrNeedsClientID, decode.Verbatim(reason))
	}
	if err != nil {
		return nil, explainTokenError(err, &secrets)
	}
	return login, nil
}

// chooseScopes returns the scopes to ask for: those in the challenge or, if it
// names none, all that the MCP server has. extra is added to them.
func chooseScopes(challenge Challenge, metadata *oauthex.ProtectedResourceMetadata, issuer *oauthex.AuthServerMeta, extra []string) []string {
	scopes := strings.Fields(challenge.Scope)
	if len(scopes) == 0 {
		scopes = metadata.ScopesSupported
	}
	scopes = slices.Concat(scopes, extra)
	if slices.Contains(issuer.ScopesSupported, "offline_access") {
		scopes = append(scopes, "offline_access") // It asks for a refresh token.
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// identifyClient says in config how the authorization server will know this program.
func identifyClient(config *auth.AuthorizationCodeHandlerConfig, issuer *oauthex.AuthServerMeta, scopes []string, opts Options) {
	switch {
	case opts.ClientID == "":
		config.DynamicClientRegistrationConfig = &auth.DynamicClientRegistrationConfig{
			Metadata: &oauthex.ClientRegistrationMetadata{
				ClientName:              "protocols",
				RedirectURIs:            []string{config.RedirectURL},
				GrantTypes:              []string{"authorization_code", "refresh_token"},
				ResponseTypes:           []string{"code"},
				Scope:                   strings.Join(scopes, " "),
				TokenEndpointAuthMethod: "none", // A program on the user's machine cannot keep a secret.
			},
		}
	case strings.HasPrefix(opts.ClientID, "https://") && issuer.ClientIDMetadataDocumentSupported:
		config.ClientIDMetadataDocumentConfig = &auth.ClientIDMetadataDocumentConfig{URL: opts.ClientID}
	default:
		config.PreregisteredClient = &oauthex.ClientCredentials{ClientID: opts.ClientID}
		if opts.ClientSecret != "" {
			config.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: opts.ClientSecret}
		}
	}
}

// fetchCode sends the user to address, and reads the authorization server's answer.
func fetchCode(ctx context.Context, browser Browser, address string, issuer *oauthex.AuthServerMeta) (*auth.AuthorizationResult, error) {
	answer, err := browser(ctx, address)
	if err != nil {
		return nil, err
	}
	// This comes first, because another issuer's error text must not be shown (RFC 9207).
	mustNameIssuer := issuer.AuthorizationResponseIssParameterSupported || answer.Has("iss")
	if mustNameIssuer && answer.Get("iss") != issuer.Issuer {
		return nil, fmt.Errorf("the issuer in the browser's answer does not match %s, so %w", secret.URL(issuer.Issuer), ErrWrongIssuer)
	}
	if answer.Get("code") == "" {
		reason := strings.TrimSpace(answer.Get("error") + " " + answer.Get("error_description"))
		return nil, &RefusedError{Code: answer.Get("error"), Reason: reason}
	}
	return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
}

// keepToken is called by the SDK when it has a token. It keeps all that is needed
// to refresh the token later.
func (l *Login) keepToken(_ context.Context, config *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
	l.ClientID = config.ClientID
	l.ClientSecret = config.ClientSecret
	l.TokenURL = config.Endpoint.TokenURL
	l.AuthStyle = config.Endpoint.AuthStyle
	l.Token = token
	l.Scopes = config.Scopes
	granted, _ := token.Extra("scope").(string)
	if granted != "" {
		l.Scopes = strings.Fields(granted)
	}
	return oauth2.StaticTokenSource(token), nil
}
