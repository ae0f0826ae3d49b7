package rules

// This file has the checks of what an MCP server tells a caller who has not
// logged in. They read public documents, and need no login themselves.

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/oauth"
	"example.com/protocols/mcp/secret"
)

const authSpec = "MCP " + revision.Stateless + ", basic/authorization/authorization-server-discovery § "

var authChecks = []check.Check[*protectedServer]{
	{ID: "mcp.auth", Severity: check.Must, Run: resourceMetadata, Spec: authSpec + "Authorization Server Location"},
	{ID: "mcp.auth-server", Severity: check.Must, Run: issuerMetadata, Spec: authSpec + "Authorization Server Metadata Discovery"},
}

// A protectedServer is an MCP server that has answered 401.
type protectedServer struct {
	probe.Probe // sends no credentials

	url       *url.URL
	refusal   probe.Reply
	isOffered bool        // the refusal names the metadata, or a well-known address has it
	metadata  probe.Reply // the protected resource metadata of RFC 9728
}

// inspectAuth returns no results for a server that lets anyone in.
func inspectAuth(ctx context.Context, address string, opts *Options) []check.Result {
	s := &protectedServer{Probe: opts.Probe}
	if opts.Anonymous != nil {
		s.Client = opts.Anonymous
	}
	s.url, _ = url.Parse(address) // We have sent a request to it, so it parses.
	s.refusal = s.Do(ctx, probe.Request{
		URL:    address,
		Header: map[string]string{"Accept": "application/json, text/event-stream"},
		Body:   probe.JSONRPCRequest(1, "tools/list", nil),
	})
	if s.refusal.Status != http.StatusUnauthorized {
		return nil
	}
	s.findMetadata(ctx)
	return run(ctx, s, authChecks, opts, &resultSet{})
}

// findMetadata looks where a client must: at the URL in the refusal, or else at
// the two well-known addresses.
func (s *protectedServer) findMetadata(ctx context.Context) {
	address := oauth.ParseChallenge(s.refusal.Header).MetadataURL
	if address != "" {
		s.metadata = s.Get(ctx, address)
		s.isOffered = true
		return
	}
	root := httpserve.Origin(s.url) + "/.well-known/oauth-protected-resource"
	s.metadata, s.isOffered = s.firstDocument(ctx, root+strings.TrimSuffix(s.url.EscapedPath(), "/"), root)
}

// firstDocument returns the first JSON object at one of the addresses, or else
// the reply from the first address.
func (s *protectedServer) firstDocument(ctx context.Context, addresses ...string) (r probe.Reply, found bool) {
	var replies []probe.Reply
	for _, address := range addresses {
		r := s.Get(ctx, address)
		if r.Status == http.StatusOK && r.Get("@this").IsObject() {
			return r, true
		}
		replies = append(replies, r)
	}
	return replies[0], false
}

func resourceMetadata(_ context.Context, s *protectedServer) error {
	if !s.isOffered { // OAuth is a SHOULD, and a fixed token is a fair choice.
		header := probe.Reply{Sent: s.refusal.Sent, Status: s.refusal.Status, Body: "WWW-Authenticate: " + s.refusal.Header.Get("WWW-Authenticate")}
		return check.AsWarning(check.WithCause(check.NoOAuth, header.Expect(false, `WWW-Authenticate: Bearer resource_metadata="…"`)))
	}
	r := s.metadata
	if r.Status == http.StatusUnauthorized { // A caller who needs this document has no token yet.
		r.Err = nil
	}
	if err := r.HasStatus(http.StatusOK); err != nil {
		return check.WithCause(check.DeadLink, err)
	}
	if err := r.Has("resource: string", "authorization_servers.0: string"); err != nil {
		return err
	}
	resource := r.Get("resource").Str
	want := "resource = " + probe.Encode(secret.URL(s.url.String()))
	err := r.Expect(oauth.IsPartOf(s.url, resource), want) // Clients refuse any other.
	if isPartOfAlias(s.url, resource) {
		return check.AsWarning(check.WithCause(OtherLocalName, err))
	}
	return err
}

// isPartOfAlias reports whether a resource would fit, had the user called this
// machine as the server does: localhost for 127.0.0.1, or the other way round.
func isPartOfAlias(typed *url.URL, resource string) bool {
	named, err := url.Parse(resource)
	if err != nil || !probe.IsLocal(named.Hostname()) || !probe.IsLocal(typed.Hostname()) || named.Port() != typed.Port() {
		return false
	}
	alias := *typed
	alias.Host = named.Host
	return oauth.IsPartOf(&alias, resource)
}

func issuerMetadata(ctx context.Context, s *protectedServer) error {
	issuer := s.metadata.Get("authorization_servers.0").Str
	if !s.isOffered || issuer == "" {
		return check.ErrNotApplicable
	}
	u, err := httpserve.ParseURL(issuer)
	if err != nil {
		return s.metadata.Expect(false, `authorization_servers = ["https://…"]`)
	}
	origin := httpserve.Origin(u)
	path := strings.TrimSuffix(u.EscapedPath(), "/")
	r, found := s.firstDocument(ctx,
		origin+"/.well-known/oauth-authorization-server"+path,
		origin+"/.well-known/openid-configuration"+path,
		origin+path+"/.well-known/openid-configuration",
	)
	if !found {
		return check.WithCause(check.DeadLink, r.Expect(false, `{"issuer":…}`))
	}
	grants := r.Get("grant_types_supported")
	if grants.IsArray() && !grants.Get(`#(=="authorization_code")`).Exists() { // It then needs neither PKCE nor a login page.
		return check.First(
			r.Equal("issuer", issuer),
			r.Has("token_endpoint: string"),
			check.AsWarning(check.WithCause(NoUserLogin, r.Expect(false, `grant_types_supported = ["authorization_code", …]`))),
		)
	}
	hasPKCE := r.Get(`code_challenge_methods_supported.#(=="S256")`).Exists()
	return check.First(
		r.Equal("issuer", issuer),
		r.Has("authorization_endpoint: string", "token_endpoint: string", "response_types_supported: array"),
		r.Expect(hasPKCE, `code_challenge_methods_supported = ["S256", …]`),
	)
}
