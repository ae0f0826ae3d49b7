package checkcmd

// This file keeps the user's credentials out of the report. A server may repeat
// one in an error or a log line, and reports end up in public CI logs.

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/wire"
)

// secrets collects words to hide. It is safe for concurrent use.
type secrets struct {
	mu    sync.Mutex
	words []string
}

// add takes each word of a value, also as it would look in JSON or in a URL.
// Short words, such as "Bearer" or "true", are not secrets.
func (s *secrets) add(value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for word := range strings.FieldsSeq(value) {
		if len(word) > len("Bearer") && !slices.Contains(s.words, word) {
			inJSON := strings.Trim(probe.Encode(word), `"`)
			s.words = append(s.words, word, inJSON, url.QueryEscape(word))
		}
	}
}

func (s *secrets) addHeader(header map[string][]string) {
	for _, values := range header {
		s.add(strings.Join(values, " "))
	}
}

func (s *secrets) addURL(u *url.URL) {
	password, _ := u.User.Password()
	s.add(password)
	s.addHeader(u.Query())
}

// addEnv takes the variables that are named like a credential, and the
// credentials inside a URL such as that of a database.
func (s *secrets) addEnv(env []string) {
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		if wire.Credential(name) {
			s.add(value)
		}
		u, err := url.Parse(value)
		if err == nil && u.Host != "" {
			s.addURL(u)
		}
	}
}

// watch returns a transport that adds each Authorization header that it sees.
// That is how we learn the token of a saved login.
func (s *secrets) watch(next http.RoundTripper) http.RoundTripper {
	return watcher{secrets: s, next: next}
}

type watcher struct {
	secrets *secrets
	next    http.RoundTripper
}

func (w watcher) RoundTrip(req *http.Request) (*http.Response, error) {
	w.secrets.add(req.Header.Get("Authorization"))
	return w.next.RoundTrip(req)
}

// hide replaces the secrets in a text. Longer ones go first, since one may contain another.
func (s *secrets) hide(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	slices.SortFunc(s.words, func(a, b string) int { return len(b) - len(a) })
	for _, word := range s.words {
		text = strings.ReplaceAll(text, word, wire.Redacted)
	}
	return text
}
