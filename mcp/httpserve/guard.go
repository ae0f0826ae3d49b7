package httpserve

import (
	"net"
	"net/http"
	"net/url"
)

// Guard answers 403 to requests that come from a web page. Listening on
// loopback does not stop those, because the browser runs on this machine too.
//
// A browser names the page in the Origin header. A page can also point its own
// domain at 127.0.0.1 (DNS rebinding), and then that domain is in the Host
// header. publicURL, which may be empty, is one more address of this server.
func Guard(publicURL string, next http.Handler) http.Handler {
	public, _ := ParseURL(publicURL) // nil if there is none
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !isAllowedHost(r, public):
			http.Error(w, "unknown Host; behind a proxy, set the server's public URL", http.StatusForbidden)
		case !isAllowedOrigin(r, public):
			http.Error(w, "requests from another Origin are refused", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isAllowedHost(r *http.Request, public *url.URL) bool {
	if !arrivedOnLoopback(r) || IsLoopback(r.Host) {
		return true
	}
	return public != nil && isHostOf(public, r.Host)
}

func isAllowedOrigin(r *http.Request, public *url.URL) bool {
	header := r.Header.Get("Origin")
	if header == "" { // Programs other than browsers send none.
		return true
	}
	origin, err := ParseURL(header)
	if err != nil {
		return false
	}
	if isHostOf(origin, r.Host) {
		return true
	}
	return public != nil && SameOrigin(origin, public)
}

// isHostOf reports whether a Host header names the host and port of u.
func isHostOf(u *url.URL, host string) bool {
	return SameOrigin(u, &url.URL{Scheme: u.Scheme, Host: host})
}

// arrivedOnLoopback reports whether r can only have come from this machine.
func arrivedOnLoopback(r *http.Request) bool {
	addr, isTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return !isTCP || addr.IP.IsLoopback()
}
