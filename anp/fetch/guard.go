package fetch

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"
)

// ErrNotPublic means that a request was refused because of its address. Nothing was sent.
var ErrNotPublic = errors.New("only public HTTPS addresses are fetched")

var (
	public   = transport(IsPublic)
	loopback = transport(netip.Addr.IsLoopback)
)

// Public returns a client that reaches public HTTPS addresses only.
func Public() *http.Client { return &http.Client{Transport: guard{}} }

// Local is [Public] plus HTTP and HTTPS to localhost. It suits an agent whose
// own DID is on localhost, and a command whose user typed a localhost target.
func Local() *http.Client { return &http.Client{Transport: guard{localhost: true}} }

// For returns [Local] if host is localhost, and otherwise [Public]. The host
// must be your own or your user's choice, never a stranger's.
func For(host string) *http.Client {
	return &http.Client{Transport: guard{localhost: IsLocalhost(host)}}
}

// IsLocalhost reports whether host, with or without a port, is the name
// localhost or a loopback address.
func IsLocalhost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback()
}

// Origin returns the origin at which host is reached: HTTPS, but plain HTTP
// for localhost, which has no certificate.
func Origin(host string) string {
	if IsLocalhost(host) {
		return OriginOf(&url.URL{Scheme: "http", Host: host})
	}
	return OriginOf(&url.URL{Scheme: "https", Host: host})
}

// OriginOf returns the scheme and host of u in the form that is signed:
// in lower case, and without a default port.
func OriginOf(u *url.URL) string {
	defaultPort := ":443"
	if u.Scheme == "http" {
		defaultPort = ":80"
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
}

// A guard refuses the requests that are not allowed. It is a RoundTripper, so it
// also checks each request that a redirect causes.
type guard struct{ localhost bool }

func (g guard) RoundTrip(req *http.Request) (*http.Response, error) {
	local := IsLocalhost(req.URL.Host)
	switch {
	case local && g.localhost:
		return loopback.RoundTrip(req)
	case !local && req.URL.Scheme == "https":
		return public.RoundTrip(req)
	}
	if req.Body != nil {
		req.Body.Close()
	}
	return nil, ErrNotPublic
}

// transport checks the address when it connects, after DNS: a name can point
// anywhere, and somewhere else a moment later. It uses no proxy, which would
// hide the address.
func transport(allowed func(netip.Addr) bool) *http.Transport {
	checkAddress := func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil || !allowed(to.Addr()) {
			return fmt.Errorf("%w, and this is not one", ErrNotPublic)
		}
		return nil
	}
	dialer := &net.Dialer{Timeout: Timeout, Control: checkAddress}
	return &http.Transport{
		DialContext:            dialer.DialContext,
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    Timeout,
		IdleConnTimeout:        30 * time.Second,
		MaxIdleConns:           128,
		MaxIdleConnsPerHost:    64,
		MaxResponseHeaderBytes: 64 << 10,
	}
}

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")

	// Special-purpose ranges that netip counts as global and not private.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),       // this network
		netip.MustParsePrefix("100.64.0.0/10"),   // carrier-grade NAT
		netip.MustParsePrefix("192.0.0.0/24"),    // protocol assignments
		netip.MustParsePrefix("192.0.2.0/24"),    // documentation
		netip.MustParsePrefix("198.18.0.0/15"),   // benchmarks
		netip.MustParsePrefix("198.51.100.0/24"), // documentation
		netip.MustParsePrefix("203.0.113.0/24"),  // documentation
		netip.MustParsePrefix("240.0.0.0/4"),     // future use
		netip.MustParsePrefix("2001::/23"),       // protocol assignments, Teredo
		netip.MustParsePrefix("2001:db8::/32"),   // documentation
		netip.MustParsePrefix("2002::/16"),       // 6to4
	}
)

// IsPublic reports whether ip is an address on the public internet.
func IsPublic(ip netip.Addr) bool {
	ip = ip.Unmap()
	if nat64.Contains(ip) { // an IPv4 address, seen from an IPv6-only network
		ip = netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	if !ip.IsGlobalUnicast() || ip.IsPrivate() {
		return false
	}
	for _, block := range reserved {
		if block.Contains(ip) {
			return false
		}
	}
	return ip.Is4() || globalIPv6.Contains(ip)
}
