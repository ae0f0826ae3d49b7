package agent

import (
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
	MaxDocument   = 4 << 20 // bytes in a page, description, OpenRPC document or reply
	MaxInterfaces = 256     // in a description
	MaxMethods    = 10_000  // in all its OpenRPC documents
	MaxURL        = 4096    // bytes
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
	if err != nil || u.Hostname() == "" || u.User != nil || (u.Scheme != "http" && u.Scheme != "https") {
		return "", errors.New("the target must be a domain or a URL, such as example.com or https://example.com/ad.json")
	}
	if strings.Trim(u.Path, "/") == "" {
		u.Path = DiscoveryPath
	}
	return u.String(), nil
}

// follow returns where a link on the page at base leads, or "" for no link.
func follow(base, link string) string {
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

func firstServer(base string, servers []Server) []Server {
	if len(servers) == 0 {
		return nil
	}
	return []Server{{servers[0].Name, follow(base, servers[0].URL)}}
}

// get reads the document at url, to which home led. It signs only if asked to.
func (c *Client) get(ctx context.Context, home, url string, v any) error {
	if len(url) > MaxURL { // each relative link on the page would repeat it
		return fmt.Errorf("the URL %.80s… is over the limit of %d bytes", url, MaxURL)
	}
	data, err := fetch.Get(ctx, c.plain, url, MaxDocument)
	if status, ok := errors.AsType[*fetch.StatusError](err); ok && status.StatusCode == http.StatusUnauthorized {
		signing, cannot := c.signingFor(home, url)
		if cannot != nil {
			return fmt.Errorf("%s: %w", url, cannot)
		}
		data, err = fetch.Get(ctx, signing, url, MaxDocument)
	}
	if err != nil {
		return err
	}
	return decode(url, data, v)
}

func (c *Client) signingFor(home, url string) (*http.Client, error) {
	to := originOf(url)
	if to != originOf(home) && !slices.ContainsFunc(c.Trusted, func(t string) bool { return originOf(t) == to }) {
		return nil, &UntrustedError{home, to}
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

func decode(url string, data []byte, v any) error {
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%s did not send the JSON expected: %w", url, err)
	}
	return nil
}
