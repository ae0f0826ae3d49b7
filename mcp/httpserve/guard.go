package httpserve

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Guard answers 403 to requests that a web page makes behind its reader's
// back. Loopback alone is no defence, since the browser is on this machine.
//
// A page gives itself away by its Origin header or, if it has pointed its own
// domain at 127.0.0.1 (DNS rebinding), by its Host header. publicURL, which
// may be empty, is one more name that the server goes by.
func Guard(publicURL string, next http.Handler) http.Handler {
	public := hostOf(publicURL)
	isPublic := func(host string) bool { return public != "" && host == public }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, origin := plainHost(r.Host), r.Header.Get("Origin")
		switch {
		case onLoopback(r) && !isLoopback(host) && !isPublic(host):
			http.Error(w, "unknown Host; behind a proxy, set the server's public URL", http.StatusForbidden)
		case origin != "" && hostOf(origin) != host && !isPublic(hostOf(origin)):
			http.Error(w, "requests from another Origin are refused", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func hostOf(rawURL string) string {
	u, err := url.Parse(rawURL)
	if err != nil {
		return ""
	}
	return plainHost(u.Host)
}

// plainHost spells a host as browsers do: lower case, with no default port.
func plainHost(host string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(host), ":443"), ":80")
}

// onLoopback reports whether r can only have come from this machine.
func onLoopback(r *http.Request) bool {
	addr, isTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return !isTCP || addr.IP.IsLoopback()
}

func isLoopback(hostport string) bool {
	host := (&url.URL{Host: hostport}).Hostname()
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || host == "localhost"
}
