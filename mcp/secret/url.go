package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// URL returns what is safe to show of rawURL: its scheme, its host, its path
// without any key in it, and the safe values of its query.
func URL(rawURL string) string {
	parts := splitURL(rawURL)
	segments := strings.Split(parts.hostAndPath, "/")
	for _, i := range keysInPath(segments) {
		segments[i] = Redacted
	}
	shown := parts.scheme + strings.Join(segments, "/")
	if parts.query != "" {
		shown += "?" + Form(parts.query)
	}
	return shown
}

// urlParts are the pieces of "scheme://user:password@host/path?query#fragment".
type urlParts struct {
	scheme      string // with its "://"
	user        string // with the password
	hostAndPath string
	query       string
	fragment    string
}

// splitURL works on text, because a URL that does not parse can hold a credential too.
func splitURL(rawURL string) urlParts {
	var parts urlParts
	rest := rawURL
	scheme, afterScheme, hasScheme := strings.Cut(rawURL, "://")
	if hasScheme && !strings.ContainsAny(scheme, "/?#@") {
		parts.scheme = scheme + "://"
		rest = afterScheme
	}
	at := endOfUser(rest)
	if at >= 0 {
		parts.user = rest[:at]
		rest = rest[at+1:]
	}
	rest, parts.fragment, _ = strings.Cut(rest, "#")
	parts.hostAndPath, parts.query, _ = strings.Cut(rest, "?")
	return parts
}

// endOfUser returns the position of the "@" after the user and password, or -1.
// text is a URL without its scheme.
func endOfUser(text string) int {
	// People forget to escape a "/", "?" or "#" in a password. What should be the
	// host is then "user:start-of-password", and the "@" comes later.
	authority := text[:endOf(text, 0, "/?#")]
	if _, err := url.Parse("//" + authority); err != nil {
		return strings.LastIndex(text, "@")
	}
	// If that start is a number, it passes for a port.
	name, _, hasPort := strings.Cut(authority, ":")
	mayBeUser := hasPort && !strings.ContainsAny(name, ".[@") && name != "localhost"
	path, _, _ := strings.Cut(text, "?")
	if mayBeUser && !strings.Contains(authority, "@") {
		return strings.LastIndex(path, "@")
	}
	return strings.LastIndex(authority, "@")
}

// idFolders are followed, in a path, by an id that is no credential.
var idFolders = []string{"tasks", "pushNotificationConfigs"}

// keyInPath matches a UUID, or 16 letters and digits in a row. It is compiled on
// first use, so that commands start sooner.
var keyInPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}|[[:alnum:]]{16,}`)
})

// keysInPath returns the positions of the segments that may be a key. Some
// services give each user a URL such as https://example.com/KEY/mcp. The first
// segment is the host.
func keysInPath(segments []string) []int {
	var positions []int
	for i := 1; i < len(segments); i++ {
		isFingerprint := strings.HasPrefix(segments[i], "e1_") // of a DID's public key
		if isFingerprint || slices.Contains(idFolders, segments[i-1]) {
			continue
		}
		if isBase64URL(segments[i]) || slices.ContainsFunc(keyInPath().FindAllString(segments[i], -1), hasLetterAndDigit) {
			positions = append(positions, i)
		}
	}
	return positions
}

// isBase64URL reports whether a segment looks like a long key with "-" and "_" in it.
// A name that is as long has no capitals, or has an extension.
func isBase64URL(segment string) bool {
	hasCapital := strings.ToLower(segment) != segment
	isLong := len(segment) >= 2*minKeyRun && segment == nameBefore(segment)
	return isLong && hasCapital && hasLetterAndDigit(segment)
}
