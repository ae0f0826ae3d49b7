package httpserve

// This file is for clients. A redirect, or a link in a server's document, can lead
// anywhere. A credential must go only to the origin that the user named.

import (
	"net/http"
	"net/url"
	"slices"
)

// A TransportFunc is a function that serves as an [http.RoundTripper].
type TransportFunc func(*http.Request) (*http.Response, error)

// RoundTrip calls f.
func (f TransportFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// ByOrigin returns a transport that sends the requests for these origins through
// named, and all others through other. Write each origin as [Origin] does.
func ByOrigin(origins []string, named, other http.RoundTripper) http.RoundTripper {
	return TransportFunc(func(req *http.Request) (*http.Response, error) {
		if slices.Contains(origins, Origin(req.URL)) {
			return named.RoundTrip(req)
		}
		return other.RoundTrip(req)
	})
}

// Refuse returns a transport that sends nothing. Each request fails with the
// error that reason returns for its URL.
func Refuse(reason func(*url.URL) error) http.RoundTripper {
	return TransportFunc(func(req *http.Request) (*http.Response, error) {
		if req.Body != nil {
			req.Body.Close() // Every transport must do this.
		}
		return nil, reason(req.URL)
	})
}
