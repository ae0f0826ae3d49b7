package auth

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// MaxBody is the size of the largest request body accepted, in bytes.
const MaxBody = 1 << 20

type callerKey struct{}

// Caller returns the DID that [Verifier.Middleware] verified, or "".
func Caller(ctx context.Context) string {
	id, _ := ctx.Value(callerKey{}).(string)
	return id
}

// Middleware passes on signed requests, with their [Caller] in the context.
// It answers the rest with the spec's challenge: 401 if the caller's identity
// is not proven, 403 if it is proven and not allowed.
func (v *Verifier) Middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, fmt.Sprintf("the body is over the limit of %d bytes", MaxBody), http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, "the body could not be read", http.StatusBadRequest)
			return
		}
		report := v.Verify(r.Context(), FromRequest(r, v.origin, body))
		if refusal, refused := errors.AsType[*Error](report.Err()); refused {
			v.challenge(w, refusal)
			return
		}
		r = r.WithContext(context.WithValue(r.Context(), callerKey{}, report.DID))
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})
}

// FromRequest returns the message that r, with the given body, is when it is
// sent to origin. [Parse] then gives the text that was signed.
func FromRequest(r *http.Request, origin string, body []byte) Message {
	target := r.RequestURI // as received: not decoded, and whole after http.StripPrefix
	if !strings.HasPrefix(target, "/") {
		target = r.URL.RequestURI()
	}
	return Message{Method: r.Method, TargetURI: origin + target, Header: r.Header, Body: body, Proof: Proof{
		// A repeated header is joined with a line break, which no parser accepts.
		ContentDigest:  strings.Join(r.Header["Content-Digest"], "\n"),
		SignatureInput: strings.Join(r.Header["Signature-Input"], "\n"),
		Signature:      strings.Join(r.Header["Signature"], "\n"),
	}}
}

func (v *Verifier) challenge(w http.ResponseWriter, refusal *Error) {
	if errors.Is(refusal, ErrBusy) {
		w.Header().Set("Retry-After", "60")
		http.Error(w, ErrBusy.Error(), http.StatusServiceUnavailable)
		return
	}
	description := Describe(refusal.Err)
	status := http.StatusUnauthorized
	if refusal.Code == ForbiddenDID {
		status = http.StatusForbidden
	}
	_, realm, _ := strings.Cut(v.origin, "://")
	h := w.Header()
	h.Set("WWW-Authenticate", fmt.Sprintf(`DIDWba realm=%q, error=%q, error_description="%.300s"`,
		realm, refusal.Code, strings.Map(quotable, description)))
	h.Set("Accept-Signature", `sig1=("@method" "@target-uri" "@authority" "content-digest");created;expires;nonce;keyid`)
	h.Set("Cache-Control", "no-store")
	h.Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": refusal.Code, "error_description": description})
}

// Describe words a refusal for the one refused. It leaves out why a fetch
// failed, which would tell a stranger about our network.
func Describe(err error) string {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return "the DID document could not be fetched from " + failed.URL
	}
	return err.Error()
}

// quotable keeps text inside a header's quotes, whoever parses it.
func quotable(r rune) rune {
	switch {
	case r == '"':
		return '\''
	case r < ' ' || r > '~' || r == '\\':
		return ' '
	}
	return r
}
