package auth

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"net/url"
	"strings"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

// A Transport signs each request that it sends, except those that a redirect
// asked for: a server must not choose what its caller signs.
type Transport struct {
	Signer
	Base http.RoundTripper // that of [fetch.Public] if nil
}

// NewClient returns a copy of client, or of [fetch.Public] if that is nil,
// which signs as id and follows no redirects.
func NewClient(id *did.Identity, client *http.Client) *http.Client {
	c := fetch.NoRedirects(cmp.Or(client, fetch.Public()))
	c.Transport = &Transport{Signer{Identity: id}, cmp.Or(c.Transport, http.DefaultTransport)}
	return c
}

// RoundTrip sends req, signed. If the server's challenge names a nonce of its
// own, it signs with that and tries once more.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	base := cmp.Or(t.Base, fetch.Public().Transport)
	if req.Response != nil {
		return base.RoundTrip(req)
	}
	var body []byte
	if req.Body != nil {
		var err error
		body, err = io.ReadAll(req.Body)
		req.Body.Close()
		if err != nil {
			return nil, err
		}
	}
	signer := t.Signer
	resp, err := base.RoundTrip(signer.signed(req, body))
	if err != nil || resp.StatusCode != http.StatusUnauthorized {
		return resp, err
	}
	nonce := Challenge(resp.Header)["nonce"]
	if nonce == "" {
		return resp, nil
	}
	resp.Body.Close()
	signer.Nonce = func() string { return nonce }
	return base.RoundTrip(signer.signed(req, body))
}

// signed returns a copy of req with the given body and its signature.
func (s Signer) signed(req *http.Request, body []byte) *http.Request {
	req = req.Clone(req.Context())
	req.Body, req.GetBody, req.ContentLength = http.NoBody, nil, int64(len(body))
	if len(body) > 0 {
		req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		req.Body, _ = req.GetBody()
	}
	origin := fetch.OriginOf(&url.URL{Scheme: req.URL.Scheme, Host: cmp.Or(req.Host, req.URL.Host)})
	_, req.Host, _ = strings.Cut(origin, "://")
	target := origin + req.URL.RequestURI()
	s.Sign(Message{Method: cmp.Or(req.Method, http.MethodGet), TargetURI: target, Body: body}).SetHeaders(req.Header)
	return req
}

// SetHeaders writes p into h. For a WebSocket upgrade, sign a GET of the
// http or https form of its URL and pass h to the dialer.
func (p Proof) SetHeaders(h http.Header) {
	if p.ContentDigest != "" {
		h.Set("Content-Digest", p.ContentDigest)
	}
	h.Set("Signature-Input", p.SignatureInput)
	h.Set("Signature", p.Signature)
}

// Challenge returns the parameters of a refusal's WWW-Authenticate header,
// such as "error", "error_description" and "nonce".
func Challenge(h http.Header) map[string]string {
	params := map[string]string{}
	rest, ok := strings.CutPrefix(h.Get("WWW-Authenticate"), "DIDWba ")
	for ok {
		var name string
		if name, rest, ok = strings.Cut(rest, `="`); !ok {
			break
		}
		var value strings.Builder
		for ; rest != "" && rest[0] != '"'; rest = rest[1:] {
			if rest[0] == '\\' && len(rest) > 1 {
				rest = rest[1:]
			}
			value.WriteByte(rest[0])
		}
		params[name[strings.LastIndexAny(name, `", `)+1:]] = value.String()
	}
	return params
}
