package httpserve

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// ParseURL parses an http or https URL that has a host. Its error leaves out
// any password and query, so it is safe to show.
func ParseURL(rawURL string) (*url.URL, error) {
	u, err := url.Parse(rawURL)
	if err == nil && u.Hostname() != "" {
		if u.Scheme == "http" || u.Scheme == "https" {
			return u, nil
		}
	}
	return nil, fmt.Errorf("%q is not an http or https URL", RedactURL(rawURL))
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

// RedactURL returns rawURL without the parts that may hold a credential: the
// user and password, the query and the fragment. It works on text, because a
// URL that does not parse can hold a credential too.
func RedactURL(rawURL string) string {
	end := strings.IndexAny(rawURL, "?#")
	if end >= 0 {
		rawURL = rawURL[:end]
	}
	scheme, rest, hasScheme := strings.Cut(rawURL, "://")
	prefix := scheme + "://"
	if !hasScheme {
		prefix, rest = "", rawURL
	}
	authority, _, _ := strings.Cut(rest, "/")
	return prefix + rest[strings.LastIndex(authority, "@")+1:]
}

// Redacted stands in for a credential.
const Redacted = "[redacted]"

// RedactValue hides a credential that a request carried in a header or a query,
// wherever text repeats it. Some servers quote the credential that they refuse.
func RedactValue(text, value string) string {
	secret := value[strings.LastIndex(value, " ")+1:] // Leave out a scheme such as "Bearer".
	if len(secret) < 6 {
		return text // It would match ordinary words.
	}
	text = strings.ReplaceAll(text, secret, Redacted)
	return strings.ReplaceAll(text, url.QueryEscape(secret), Redacted)
}

// RedactError applies [RedactURL] to the URL that an HTTP client quotes in its
// errors. errors.Is and errors.As still see the original.
func RedactError(err error) error {
	failed, ok := errors.AsType[*url.Error](err)
	if !ok {
		return err
	}
	quoted := fmt.Sprintf("%q", failed.URL)
	redacted := fmt.Sprintf("%q", RedactURL(failed.URL))
	return redactedError{cause: err, message: strings.ReplaceAll(err.Error(), quoted, redacted)}
}

type redactedError struct {
	cause   error
	message string
}

func (e redactedError) Error() string { return e.message }
func (e redactedError) Unwrap() error { return e.cause }
