package httpserve

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"example.com/protocols/mcp/decode"
)

const minToken = 16 // characters; a shorter one can be guessed

// Tokens maps each bearer token to the name of the caller who holds it.
type Tokens map[string]string

// ParseTokens reads NAME=TOKEN entries, separated by commas, semicolons or white
// space. A line that starts with # is a comment. It refuses whatever could let
// the wrong caller in or keep the right one out. Its errors never quote the
// text, which is secret.
func ParseTokens(text string) (Tokens, error) {
	text = string(decode.Text([]byte(text))) // It may have come from a file.
	var entries []string
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			entries = append(entries, strings.FieldsFunc(line, isSeparator)...)
		}
	}
	// With no tokens, every program on this machine would get in.
	if len(entries) == 0 && strings.TrimSpace(text) != "" {
		return nil, errors.New("it is set, but holds no NAME=TOKEN entry")
	}

	tokens := Tokens{}
	for i, entry := range entries {
		if err := tokens.add(entry); err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return tokens, nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

func (t Tokens) add(entry string) error {
	name, token, _ := strings.Cut(entry, "=")
	isNotASCII := func(r rune) bool { return r > unicode.MaxASCII }
	isInvisible := func(r rune) bool { return !unicode.IsPrint(r) }
	switch {
	case strings.ContainsAny(entry, "\"'`“”‘’"):
		return errors.New("remove the quotes; they would become part of a name or a token")
	case strings.Contains(entry, "#"):
		return errors.New("a # comment must be on a line of its own")
	case name == "" || len(token) < minToken:
		return fmt.Errorf("want NAME=TOKEN, with a token of %d characters or more", minToken)
	case strings.Contains(strings.TrimRight(token, "="), "="): // Base64 may end with =.
		return errors.New("the token has a = inside it; separate entries with commas")
	case strings.ContainsFunc(entry, isInvisible) || strings.ContainsFunc(token, isNotASCII):
		return errors.New("it has an invisible character, or a token that is not ASCII")
	case t[token] != "":
		return errors.New("the token is already in use")
	}
	t[token] = name
	return nil
}

// Require answers 401 unless a request has one of the tokens, and tells next
// whose it is through [Caller]. With no tokens, it lets in this machine, and a
// caller whom another Require in front of it has let in.
func (t Tokens) Require(next http.Handler) http.Handler {
	// We compare hashes, so the time that a check takes reveals nothing about a token.
	callers := map[[sha256.Size]byte]string{}
	for token, name := range t {
		callers[sha256.Sum256([]byte(token))] = name
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		needsNoToken := arrivedOnLoopback(r) || Caller(r.Context()) != ""
		if len(callers) == 0 && needsNoToken {
			next.ServeHTTP(w, r)
			return
		}
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		name, known := callers[sha256.Sum256([]byte(strings.TrimSpace(token)))]
		if !known || !strings.EqualFold(scheme, "Bearer") {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send a known token, in the header Authorization: Bearer TOKEN", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, name)))
	})
}

type callerKey struct{}

// Caller returns the name that goes with a request's token, given the
// request's context. It is empty on a server that has no tokens.
func Caller(ctx context.Context) string {
	name, _ := ctx.Value(callerKey{}).(string)
	return name
}
