package oauth

// The MCP server chooses the addresses that a login goes to. A server on the
// internet could name an address behind the user's firewall, and so make this
// program call a machine that the server itself cannot reach. This file stops that.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"time"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

const (
	maxReply     = 1 << 20 // bytes
	maxRedirects = 10
)

// newClient returns the client for the requests of a login.
func newClient(allowPrivate bool, opts Options) *http.Client {
	transport := opts.Transport
	if transport == nil {
		transport = http.DefaultTransport
		if !allowPrivate {
			transport = publicOnly()
		}
	}
	if opts.Tap != nil {
		transport = tapWithoutSecrets(opts.Tap(transport), transport)
	}
	return &http.Client{
		Transport:     dropStreams(limit.Transport{Next: transport, MaxBytes: maxReply}),
		Timeout:       cmp.Or(opts.Timeout, time.Minute),
		CheckRedirect: checkRedirect,
	}
}

// dropStreams drops the body of an event stream. No step of a login needs one,
// and it may never end.
func dropStreams(next http.RoundTripper) httpserve.TransportFunc {
	return func(req *http.Request) (*http.Response, error) {
		resp, err := next.RoundTrip(req)
		if err == nil && decode.IsEventStream(resp.Header) {
			resp.Body.Close()
			resp.Body = http.NoBody
		}
		return resp, err
	}
}

// checkRedirect lets a GET go to another origin, since it holds no secret.
func checkRedirect(req *http.Request, via []*http.Request) error {
	first := via[0]
	switch {
	case first.URL.Scheme == "https" && req.URL.Scheme != "https":
		return errors.New("a redirect leads from https to http")
	case first.Method == http.MethodGet && len(via) < maxRedirects:
		return nil
	}
	return checkSameOriginRedirect(req, via)
}

// checkSameOriginRedirect keeps a request on its own origin.
func checkSameOriginRedirect(req *http.Request, via []*http.Request) error {
	switch {
	case len(via) == maxRedirects:
		return fmt.Errorf("more than %d redirects", maxRedirects)
	case !httpserve.SameOrigin(via[0].URL, req.URL):
		return errors.New("a redirect leads to another server")
	}
	return nil
}

// parseTokenURL parses the address of a server that we will send a token to.
func parseTokenURL(address string) (*url.URL, error) {
	u, err := httpserve.ParseURL(address)
	if err != nil {
		return nil, err
	}
	if u.Scheme != "https" && !httpserve.IsLoopback(u.Host) {
		return nil, errors.New("a login needs an https URL, because anyone on the way could read a token sent over http")
	}
	return u, nil
}

// tapWithoutSecrets keeps the registration and the token requests away from a tap.
func tapWithoutSecrets(tapped, plain http.RoundTripper) httpserve.TransportFunc {
	return func(req *http.Request) (*http.Response, error) {
		isMCP := req.Header.Get("Mcp-Method") != ""
		if req.Method == http.MethodGet || isMCP {
			return tapped.RoundTrip(req)
		}
		return plain.RoundTrip(req)
	}
}

// publicOnly connects to public addresses only.
func publicOnly() httpserve.TransportFunc {
	direct := httpserve.PublicTransport()
	return func(req *http.Request) (*http.Response, error) {
		if !usesProxy(req.URL) {
			return direct.RoundTrip(req)
		}
		// The proxy makes the connection, so we can only check the name beforehand.
		if err := checkPublic(req.Context(), req.URL.Hostname()); err != nil {
			return nil, err
		}
		return http.DefaultTransport.RoundTrip(req)
	}
}

func usesProxy(u *url.URL) bool {
	proxy, _ := http.ProxyFromEnvironment(&http.Request{URL: u}) // With a bad setting, the request itself fails.
	return proxy != nil
}

// checkAddress checks the address that the user's browser is about to open.
func checkAddress(ctx context.Context, address string, allowPrivate bool) error {
	u, err := httpserve.ParseURL(address)
	if err != nil || allowPrivate {
		return err
	}
	return checkPublic(ctx, u.Hostname())
}

// checkPublic refuses a host that is known to have a private address.
func checkPublic(ctx context.Context, host string) error {
	if isUnusualAddress(host) {
		return fmt.Errorf("the host %s is %w", host, httpserve.ErrNotPublic)
	}
	// Behind a proxy, only the proxy may be able to look a name up.
	addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	for _, address := range addresses {
		if !httpserve.IsPublic(address) {
			return fmt.Errorf("the host %s is %w", host, httpserve.ErrNotPublic)
		}
	}
	return nil
}

// isUnusualAddress reports whether a browser or a proxy would find an address
// for host without asking DNS. They read 127.1, 2130706433 and app.localhost as
// this machine, where Go may find no address at all.
func isUnusualAddress(host string) bool {
	endsInNumberOrLocalhost := regexp.MustCompile(`(?i)(^|\.)(\d+|0x[0-9a-f]*|localhost)\.?$`)
	_, err := netip.ParseAddr(host)
	return err != nil && endsInNumberOrLocalhost.MatchString(host)
}

// isPrivateServer reports whether a connection to peer, made for server, shows
// that the server is private. Tests replace it, since all their servers are.
var isPrivateServer = func(server *url.URL, peer net.Addr) bool {
	if usesProxy(server) { // The peer is the proxy.
		address, err := netip.ParseAddr(server.Hostname())
		return err == nil && !httpserve.IsPublic(address)
	}
	address, err := netip.ParseAddrPort(peer.String())
	return err == nil && !httpserve.IsPublic(address.Addr())
}
