package httpserve

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"
)

const minToken = 16 // characters; a shorter one can be guessed

// Tokens maps each bearer token to the name of the caller who holds it.
type Tokens map[string]string

// ParseTokens reads NAME=TOKEN pairs set apart by commas or white space.
// Its errors never quote the text, which is secret.
func ParseTokens(text string) (Tokens, error) {
	tokens := Tokens{}
	pairs := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	for i, pair := range pairs {
		name, token, _ := strings.Cut(pair, "=")
		var err error
		switch {
		case name == "" || len(token) < minToken:
			err = fmt.Errorf("want NAME=TOKEN, with a token of %d characters or more", minToken)
		case tokens[token] != "":
			err = errors.New("the token is already in use")
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
		tokens[token] = name
	}
	return tokens, nil
}

// Require answers 401 unless a request bears one of the tokens, and tells next
// whose it is through [Caller]. With no tokens, it lets in this machine only.
func (t Tokens) Require(next http.Handler) http.Handler {
	// Looking up a hash takes a time that says nothing about the token.
	callers := map[[sha256.Size]byte]string{}
	for token, name := range t {
		callers[sha256.Sum256([]byte(token))] = name
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(callers) == 0 && onLoopback(r) {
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
