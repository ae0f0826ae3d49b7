package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/secret"
)

// A Challenge is what the WWW-Authenticate header of a refusal says.
type Challenge struct {
	MetadataURL string // where its protected resource metadata is
	Scope       string // the scopes that it wants, with spaces between them
	Error       string // such as invalid_token or insufficient_scope
}

// ParseChallenge reads the headers of a 401 or 403 response.
func ParseChallenge(header http.Header) Challenge {
	// A header that cannot be parsed counts as none.
	challenges, _ := oauthex.ParseWWWAuthenticate(header.Values("WWW-Authenticate"))
	for _, challenge := range challenges {
		if challenge.Scheme == "bearer" {
			return Challenge{
				MetadataURL: challenge.Params["resource_metadata"],
				Scope:       challenge.Params["scope"],
				Error:       challenge.Params["error"],
			}
		}
	}
	return Challenge{}
}

// A refusal is the server's response to a request without a token.
type refusal struct {
	status    int
	challenge Challenge
	isPrivate bool // the response came from this machine or a private network
}

func requestWithoutToken(ctx context.Context, server *url.URL, opts Options) (refusal, error) {
	// We note the address that really answers. A separate DNS lookup could be
	// given another address, and make a public server pass for a private one.
	var isPrivate atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) { isPrivate.Store(isPrivateServer(server, info.Conn.RemoteAddr())) },
	})
	// The user chose this address, so it may be private. The user did not choose
	// where a redirect leads.
	client := newClient(true, opts)
	client.CheckRedirect = checkSameOriginRedirect
	status, challenge, err := Probe(ctx, client, server.String())
	return refusal{status: status, challenge: challenge, isPrivate: isPrivate.Load()}, err
}

// listTools is a harmless MCP request.
const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"_meta":{` +
	`"io.modelcontextprotocol/protocolVersion":"` + revision.Stateless + `",` +
	`"io.modelcontextprotocol/clientCapabilities":{}}}}`

// Probe asks an MCP server for its tools, only to see whether client is let in.
// It returns the HTTP status, and the challenge if there is one.
func Probe(ctx context.Context, client *http.Client, serverURL string) (status int, challenge Challenge, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, serverURL, strings.NewReader(listTools))
	if err != nil {
		return 0, Challenge{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json, text/event-stream")
	req.Header.Set("Mcp-Protocol-Version", revision.Stateless)
	req.Header.Set("Mcp-Method", "tools/list")
	status, challenge, err = sendProbe(client, req)
	if status != http.StatusMethodNotAllowed {
		return status, challenge, err
	}

	// The server may speak HTTP+SSE, which begins with a GET.
	req, err = http.NewRequestWithContext(ctx, http.MethodGet, serverURL, nil)
	if err != nil {
		return 0, Challenge{}, err
	}
	req.Header.Set("Accept", "text/event-stream")
	return sendProbe(client, req)
}

func sendProbe(client *http.Client, req *http.Request) (status int, challenge Challenge, err error) {
	resp, err := client.Do(req)
	if err != nil {
		return 0, Challenge{}, err
	}
	defer resp.Body.Close()
	if !decode.IsEventStream(resp.Header) {
		_, _ = io.Copy(io.Discard, resp.Body) // Reading it lets a tap show it.
	}
	return resp.StatusCode, ParseChallenge(resp.Header), nil
}

const metadataPath = "/.well-known/oauth-protected-resource"

// findMetadata gets the server's protected resource metadata (RFC 9728). It
// returns nil if the server wants a login and has none.
func findMetadata(ctx context.Context, client *http.Client, server *url.URL, refusal refusal) (*oauthex.ProtectedResourceMetadata, error) {
	origin := httpserve.Origin(server)
	addresses := []string{origin + metadataPath + strings.TrimSuffix(server.EscapedPath(), "/"), origin + metadataPath}
	if refusal.challenge.MetadataURL != "" {
		addresses = append([]string{refusal.challenge.MetadataURL}, addresses...)
	}
	for _, address := range addresses {
		metadata, err := getMetadata(ctx, client, address)
		if err != nil {
			return nil, err
		}
		if metadata == nil {
			continue
		}
		// Without this check, a server could collect a token that is meant for another.
		if !IsPartOf(server, metadata.Resource) {
			return nil, &MetadataError{fmt.Errorf("the server's metadata is about another server: its resource is %q", secret.URL(metadata.Resource))}
		}
		if len(metadata.AuthorizationServers) == 0 {
			return nil, &MetadataError{errors.New("the server's metadata has no authorization_servers")}
		}
		return metadata, nil
	}
	if refusal.status != http.StatusUnauthorized {
		return nil, ErrNotProtected
	}
	return nil, nil
}

// getMetadata returns nil if there is no metadata at address.
func getMetadata(ctx context.Context, client *http.Client, address string) (*oauthex.ProtectedResourceMetadata, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, nil
	}
	var metadata oauthex.ProtectedResourceMetadata
	if err := json.NewDecoder(resp.Body).Decode(&metadata); err != nil {
		return nil, &MetadataError{fmt.Errorf("reading the server's metadata: %w", err)}
	}
	return &metadata, nil
}

// findIssuer gets an authorization server's metadata (RFC 8414, or OpenID's), and
// checks that it has what a login needs.
func findIssuer(ctx context.Context, client *http.Client, address string, isOldServer bool) (*oauthex.AuthServerMeta, error) {
	issuer, err := auth.GetAuthServerMetadata(ctx, address, client)
	shown := secret.URL(address)
	switch {
	case err != nil:
		err = fmt.Errorf("reading the metadata of the authorization server %s: %w", shown, err)
	case issuer == nil && isOldServer: // Revision 2025-03-26 allowed that. The SDK then uses fixed paths.
		return &oauthex.AuthServerMeta{Issuer: address, RegistrationEndpoint: address + "/register"}, nil
	case issuer == nil: // Without it we cannot know that PKCE is supported.
		err = fmt.Errorf("the authorization server %s publishes no metadata, which MCP requires", shown)
	case !slices.Contains(issuer.CodeChallengeMethodsSupported, "S256"):
		err = fmt.Errorf("the metadata of %s does not list S256 in code_challenge_methods_supported, and MCP forbids a login without PKCE", shown)
	case issuer.AuthorizationEndpoint == "" || issuer.TokenEndpoint == "":
		err = fmt.Errorf("the metadata of %s lacks authorization_endpoint or token_endpoint", shown)
	default:
		return issuer, nil
	}
	return nil, &MetadataError{err}
}

// IsPartOf reports whether server is at the URL resource, or at a path below it.
// If resource has a query, server must have its parameters too.
func IsPartOf(server *url.URL, resource string) bool {
	parent, err := httpserve.ParseURL(resource)
	if err != nil {
		return false
	}
	for name, values := range parent.Query() {
		if !slices.Equal(values, server.Query()[name]) {
			return false
		}
	}
	return strings.HasPrefix(serverKey(server)+"/", serverKey(parent)+"/")
}

// serverKey writes a server's URL in one standard way, without its query.
func serverKey(server *url.URL) string {
	return httpserve.Origin(server) + strings.TrimSuffix(server.EscapedPath(), "/")
}
