package auth

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"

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
	signing := fetch.NoRedirects(cmp.Or(client, fetch.Public()))
	base := cmp.Or(signing.Transport, http.DefaultTransport)
	signing.Transport = &Transport{Signer: Signer{Identity: id}, Base: base}
	return signing
}

// RoundTrip sends req, signed. If the server's challenge names a nonce of its
// own, it signs with that and tries once more.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	base := t.Base
	if base == nil {
		base = fetch.Public().Transport
	}
	if req.Response != nil { // A redirect caused this request.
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
	req.Body = http.NoBody
	req.GetBody = nil
	req.ContentLength = int64(len(body))
	if len(body) > 0 {
		req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		req.Body, _ = req.GetBody()
	}
	origin := fetch.OriginOf(&url.URL{Scheme: req.URL.Scheme, Host: cmp.Or(req.Host, req.URL.Host)})
	_, req.Host, _ = strings.Cut(origin, "://")
	proof := s.Sign(Message{
		Method:    cmp.Or(req.Method, http.MethodGet),
		TargetURI: origin + req.URL.RequestURI(),
		Body:      body,
	})
	proof.SetHeaders(req.Header)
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

// challengeParam matches name="value", where the value may have \" in it.
var challengeParam = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w-]+)="((?:[^"\\]|\\.)*)"`) })

// escapedCharacter matches a backslash and the character that it protects.
var escapedCharacter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(.)`) })

// Challenge returns the parameters of a refusal's WWW-Authenticate header,
// such as "error", "error_description" and "nonce".
func Challenge(h http.Header) map[string]string {
	params := map[string]string{}
	text, ok := strings.CutPrefix(h.Get("WWW-Authenticate"), "DIDWba ")
	if !ok {
		return params
	}
	for _, match := range challengeParam().FindAllStringSubmatch(text, -1) {
		params[match[1]] = escapedCharacter().ReplaceAllString(match[2], "$1")
	}
	return params
}
