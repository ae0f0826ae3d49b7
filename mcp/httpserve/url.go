package httpserve

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"example.com/protocols/mcp/secret"
)

// ParseURL parses an http or https URL that has a host. Its error leaves out
// any credential, so it is safe to show.
func ParseURL(rawURL string) (*url.URL, error) {
	u, err := url.Parse(rawURL)
	if err == nil && u.Hostname() != "" {
		if u.Scheme == "http" || u.Scheme == "https" {
			return u, nil
		}
	}
	return nil, fmt.Errorf("%q is not an http or https URL", secret.URL(rawURL))
}

// Origin returns the scheme, host and port of u as browsers write them: in
// lower case, and without the scheme's default port.
func Origin(u *url.URL) string {
	defaultPort := ":443"
	if u.Scheme == "http" {
		defaultPort = ":80"
	}
	host := strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
	return u.Scheme + "://" + strings.TrimSuffix(host, ":")
}

// Origins returns the origin of u, and then that origin with each of the aliases
// as its host name.
func Origins(u *url.URL, aliases ...string) []string {
	origins := []string{Origin(u)}
	for _, alias := range aliases {
		origins = append(origins, Origin(&url.URL{Scheme: u.Scheme, Host: net.JoinHostPort(alias, u.Port())}))
	}
	return origins
}

// SameOrigin reports whether a and b have the same scheme, host and port.
func SameOrigin(a, b *url.URL) bool {
	return Origin(a) == Origin(b)
}

// IsLoopback reports whether host, with or without a port, is the name
// localhost or a loopback address.
func IsLoopback(host string) bool {
	name := host
	if _, err := netip.ParseAddr(host); err != nil {
		name = (&url.URL{Host: host}).Hostname()
	}
	ip, _ := netip.ParseAddr(name) // A name gives the zero address, which is not loopback.
	return ip.IsLoopback() || strings.EqualFold(name, "localhost")
}

// WithLoopbackIP returns a URL that has a port, with 127.0.0.1 in place of localhost.
func WithLoopbackIP(address string) string {
	return strings.Replace(address, "//localhost:", "//127.0.0.1:", 1)
}
