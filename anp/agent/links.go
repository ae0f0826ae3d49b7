package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/protocols/anp/fetch"
)

// Limits on what a [Client] reads.
const (
	MaxDocument   = 4 << 20  // bytes in a page, description, OpenRPC document or reply
	MaxTotal      = 64 << 20 // bytes in all the documents of one Open or Discover
	MaxInterfaces = 256      // in a description
	MaxMethods    = 10_000   // in all its OpenRPC documents
	MaxURL        = 4096     // bytes
)

// ErrNoIdentity says that a signature is needed and the client cannot sign.
var ErrNoIdentity = errors.New("the request must be signed, and there is no identity to sign with")

// An UntrustedError says that a description leads to another origin, for which
// nothing is signed unless it is in [Client.Trusted].
type UntrustedError struct{ Description, Origin string }

func (e *UntrustedError) Error() string {
	return fmt.Sprintf("%s asks for a signed request to another origin, %s", e.Description, e.Origin)
}

// Locate turns a target, as a person types it, into a URL. A domain or an
// origin stands for its discovery page.
func Locate(target string) (string, error) {
	full := strings.TrimSpace(target)
	if !strings.Contains(full, "://") {
		host, path, _ := strings.Cut(full, "/")
		full = fetch.Origin(host) + "/" + path
	}
	u, err := url.Parse(full)
	if err != nil || !isWebURL(u) {
		return "", errors.New("the target must be a domain or a URL, such as example.com or https://example.com/ad.json")
	}
	if strings.Trim(u.Path, "/") == "" {
		u.Path = DiscoveryPath
	}
	return u.String(), nil
}

// isWebURL reports whether u is an HTTP or HTTPS URL with a host and no password.
func isWebURL(u *url.URL) bool {
	isHTTP := u.Scheme == "http" || u.Scheme == "https"
	return isHTTP && u.Hostname() != "" && u.User == nil
}

// resolveLink returns where a link on the page at base leads, or "" for no link.
func resolveLink(base, link string) string {
	u, err := url.Parse(base)
	if err == nil {
		u, err = u.Parse(link)
	}
	if err != nil || link == "" {
		return link // fetching it will say what is wrong
	}
	u.Fragment = ""
	return u.String()
}

// A documentReader fetches the documents that one starting URL links to.
type documentReader struct {
	client *Client
	home   string // the starting URL
	total  int    // bytes read so far
}

// read returns the document at url. It signs the request only if the server
// refuses it without a signature.
func (r *documentReader) read(ctx context.Context, url string) ([]byte, error) {
	if len(url) > MaxURL { // Each relative link on the page would repeat it.
		return nil, fmt.Errorf("the URL %.80s… is over the limit of %d bytes", url, MaxURL)
	}
	if r.total > MaxTotal {
		return nil, fmt.Errorf("the documents that %s links to are over the limit of %d bytes", r.home, MaxTotal)
	}
	data, err := fetch.Get(ctx, r.client.plain, url, MaxDocument)
	if wantsSignature(err) {
		signing, cannotSign := r.client.signingFor(r.home, url)
		if cannotSign != nil {
			return nil, fmt.Errorf("%w; %w", err, cannotSign)
		}
		data, err = fetch.Get(ctx, signing, url, MaxDocument)
	}
	r.total += len(data)
	return data, err
}

// wantsSignature reports whether err may be the refusal of an unsigned request.
// The spec says 401. The official client signs every request, so it also works
// with servers that say 403.
func wantsSignature(err error) bool {
	refusal, ok := errors.AsType[*fetch.StatusError](err)
	return ok && (refusal.StatusCode == http.StatusUnauthorized || refusal.StatusCode == http.StatusForbidden)
}

// signingFor returns the client that signs a request to url, if we may sign it.
func (c *Client) signingFor(home, url string) (*http.Client, error) {
	origin := originOf(url)
	trusted := slices.ContainsFunc(c.Trusted, func(link string) bool { return originOf(link) == origin })
	if origin != originOf(home) && !trusted {
		return nil, &UntrustedError{Description: home, Origin: origin}
	}
	if c.signing == nil {
		return nil, ErrNoIdentity
	}
	return c.signing, nil
}

func originOf(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return link
	}
	return fetch.OriginOf(u)
}

// decode reads the JSON that came from url into v. Numbers keep every digit.
func decode(url string, data []byte, v any) error {
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return fmt.Errorf("%s did not send JSON: %w", url, err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(v); err != nil {
		return fmt.Errorf("%s did not send the JSON expected: %w", url, err)
	}
	return nil
}

// decodeDocument reads a description or an OpenRPC document into v. As with the
// official client, only the members that a call depends on must have the right
// type. Any other member with a wrong type, such as "version": 1, is left empty.
func decodeDocument(url string, data []byte, v any) error {
	type server struct {
		URL string `json:"url"`
	}
	var needed struct {
		Interfaces    []struct{} `json:"interfaces"`
		OldInterfaces []struct{} `json:"ad:interfaces"`
		Servers       []server   `json:"servers"`
		Methods       []struct {
			Name    string     `json:"name"`
			Params  []struct{} `json:"params"`
			Servers []server   `json:"servers"`
		} `json:"methods"`
	}
	err := decode(url, data, &needed)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s has a JSON %s where it is not allowed, at %q", url, wrong.Value, "."+wrong.Field)
	}
	if err != nil {
		return err
	}
	_ = decode(url, data, v) // After a wrong type, the decoder goes on with the next member.
	return nil
}
