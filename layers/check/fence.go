package check

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// RestrictOrigins returns a client that goes only to the origins of the named URLs.
// Whatever a server links or redirects to, the checker does not end up on the
// user's private network, or anywhere else. Base may be nil.
func RestrictOrigins(base *http.Client, named ...string) *http.Client {
	client := *cmp.Or(base, http.DefaultClient)
	f := fence{next: cmp.Or(client.Transport, http.DefaultTransport)}
	for _, name := range named {
		if u, err := url.Parse(name); err == nil {
			f.origins = append(f.origins, origin(u))
		}
	}
	client.Transport = f
	return &client
}

type fence struct {
	next    http.RoundTripper
	origins []string
}

func (f fence) RoundTrip(req *http.Request) (*http.Response, error) {
	if !slices.Contains(f.origins, origin(req.URL)) {
		if req.Body != nil {
			req.Body.Close()
		}
		return nil, unchecked(Elsewhere, "", req.URL.Scheme+"://"+req.URL.Host)
	}
	return f.next.RoundTrip(req)
}

// origin spells a URL's scheme, host and port in one way.
func origin(u *url.URL) string {
	host := strings.ToLower(u.Hostname())
	if isLocal(host) {
		host = "localhost"
	}
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return u.Scheme + "://" + host + ":" + port
}

// isLocal reports whether host is one of the usual names of this machine.
// Servers print the last two as their address, and people paste that.
func isLocal(host string) bool {
	return slices.Contains([]string{"localhost", "127.0.0.1", "::1", "0.0.0.0", "::"}, host)
}
