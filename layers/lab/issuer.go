package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
)

// An Issuer is an OAuth authorization server for lessons and tests.
//
// NOT FOR PRODUCTION. It asks for no password, agrees to every login, numbers
// its tokens so that transcripts stay the same, and keeps all of it in memory.
// It does check PKCE, and which server each token is for.
type Issuer struct {
	url string
	mux *http.ServeMux

	mu            sync.Mutex
	counts        map[string]int      // how many of each kind of name it has made
	redirectURLs  map[string][]string // by client id
	codes         map[string]grant
	accessTokens  map[string]grant
	refreshTokens map[string]grant
}

// A grant is what the user agreed to.
type grant struct {
	clientID  string
	resource  string // the one MCP server that the tokens are for
	scope     string
	challenge string // PKCE: the hash of a secret that only the client knows
}

const tokenLifetime = time.Hour

// NewIssuer returns the authorization server to serve at issuerURL.
func NewIssuer(issuerURL string) *Issuer {
	issuer := &Issuer{
		url:           issuerURL,
		mux:           http.NewServeMux(),
		counts:        map[string]int{},
		redirectURLs:  map[string][]string{},
		codes:         map[string]grant{},
		accessTokens:  map[string]grant{},
		refreshTokens: map[string]grant{},
	}
	issuer.mux.HandleFunc("GET /.well-known/oauth-authorization-server", issuer.metadata)
	issuer.mux.HandleFunc("POST /register", issuer.register)
	issuer.mux.HandleFunc("GET /authorize", issuer.authorize)
	issuer.mux.HandleFunc("POST /token", issuer.token)
	issuer.mux.HandleFunc("POST /revoke", issuer.revoke)
	return issuer
}

// ServeHTTP handles one request at a time.
func (i *Issuer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.mux.ServeHTTP(w, r)
}

func (i *Issuer) metadata(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, map[string]any{
		"issuer":                           i.url,
		"registration_endpoint":            i.url + "/register",
		"authorization_endpoint":           i.url + "/authorize",
		"token_endpoint":                   i.url + "/token",
		"revocation_endpoint":              i.url + "/revoke",
		"response_types_supported":         []string{"code"},
		"code_challenge_methods_supported": []string{"S256"},

		"authorization_response_iss_parameter_supported": true,
	})
}

// register gives a program a client id.
func (i *Issuer) register(w http.ResponseWriter, r *http.Request) {
	var client oauthex.ClientRegistrationMetadata
	if err := json.NewDecoder(r.Body).Decode(&client); err != nil {
		refuse(w, "invalid_client_metadata")
		return
	}
	id := i.newName("client")
	i.redirectURLs[id] = client.RedirectURIs
	writeJSON(w, http.StatusCreated, map[string]any{
		"client_id":                  id,
		"redirect_uris":              client.RedirectURIs,
		"token_endpoint_auth_method": "none",
	})
}

// authorize is the page where a real server would ask the user to log in and agree.
func (i *Issuer) authorize(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	isRegistered := slices.Contains(i.redirectURLs[query.Get("client_id")], query.Get("redirect_uri"))
	if !isRegistered || query.Get("code_challenge_method") != "S256" {
		refuse(w, "invalid_request")
		return
	}
	code := i.newName("code")
	i.codes[code] = grant{
		clientID:  query.Get("client_id"),
		resource:  query.Get("resource"),
		scope:     query.Get("scope"),
		challenge: query.Get("code_challenge"),
	}
	answer := url.Values{"code": {code}, "state": {query.Get("state")}, "iss": {i.url}}
	w.Header().Set("Location", query.Get("redirect_uri")+"?"+answer.Encode())
	w.WriteHeader(http.StatusFound)
}

// token exchanges a code or a refresh token for new tokens. Each works only once.
func (i *Issuer) token(w http.ResponseWriter, r *http.Request) {
	var granted grant
	var valid bool
	switch r.PostFormValue("grant_type") {
	case "authorization_code":
		granted = take(i.codes, r.PostFormValue("code"))
		valid = oauth2.S256ChallengeFromVerifier(r.PostFormValue("code_verifier")) == granted.challenge
	case "refresh_token":
		granted = take(i.refreshTokens, r.PostFormValue("refresh_token"))
		valid = granted.clientID != ""
	}
	if !valid || r.PostFormValue("client_id") != granted.clientID {
		refuse(w, "invalid_grant")
		return
	}
	if r.PostFormValue("resource") != granted.resource {
		refuse(w, "invalid_target")
		return
	}
	accessToken := i.newName("access-token")
	refreshToken := i.newName("refresh-token")
	i.accessTokens[accessToken] = granted
	i.refreshTokens[refreshToken] = granted
	writeJSON(w, http.StatusOK, map[string]any{
		"access_token":  accessToken,
		"refresh_token": refreshToken,
		"token_type":    "Bearer",
		"expires_in":    int(tokenLifetime.Seconds()),
		"scope":         granted.scope,
	})
}

func (i *Issuer) revoke(_ http.ResponseWriter, r *http.Request) {
	delete(i.accessTokens, r.PostFormValue("token"))
	delete(i.refreshTokens, r.PostFormValue("token"))
}

// ExpireAccessTokens ends every access token now. The refresh tokens still work.
func (i *Issuer) ExpireAccessTokens() {
	i.mu.Lock()
	defer i.mu.Unlock()
	clear(i.accessTokens)
}

// Protect lets only those requests through to handler whose token was issued
// for resource, the MCP server's URL, and has all the scopes. It also serves the
// metadata that names this issuer.
func (i *Issuer) Protect(resource string, handler http.Handler, scopes ...string) http.Handler {
	metadataURL, _ := url.Parse(resource) // It comes from our own code.
	metadataURL.Path = "/.well-known/oauth-protected-resource" + metadataURL.Path

	// A real MCP server would check the token's signature, or ask the issuer over HTTP.
	verify := func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		i.mu.Lock()
		defer i.mu.Unlock()
		granted, ok := i.accessTokens[token]
		if !ok {
			return nil, fmt.Errorf("%w: it is unknown or has expired", auth.ErrInvalidToken)
		}
		if granted.resource != resource {
			return nil, fmt.Errorf("%w: it was issued for %s", auth.ErrInvalidToken, granted.resource)
		}
		return &auth.TokenInfo{Scopes: strings.Fields(granted.scope), Expiration: time.Now().Add(tokenLifetime)}, nil
	}
	requireToken := auth.RequireBearerToken(verify, &auth.RequireBearerTokenOptions{
		ResourceMetadataURL: metadataURL.String(),
		Scopes:              scopes,
	})

	mux := http.NewServeMux()
	mux.Handle("/", requireToken(handler))
	mux.Handle(metadataURL.Path, auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource:             resource,
		AuthorizationServers: []string{i.url},
		ScopesSupported:      scopes,
	}))
	return mux
}

// newName returns the next name of a kind, such as "lab-code-1".
func (i *Issuer) newName(kind string) string {
	i.counts[kind]++
	return fmt.Sprintf("lab-%s-%d", kind, i.counts[kind])
}

// take removes a grant and returns it. An unknown name gives the zero grant.
func take(grants map[string]grant, name string) grant {
	granted := grants[name]
	delete(grants, name)
	return granted
}

func refuse(w http.ResponseWriter, oauthError string) {
	writeJSON(w, http.StatusBadRequest, map[string]any{"error": oauthError})
}

func writeJSON(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the client has gone.
}
