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
	"slices"
	"strings"
	"time"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

// Options tune a [Verifier]. The zero value gives the defaults.
type Options struct {
	// Resolver finds callers' documents. By default it caches them and
	// fetches from public HTTPS addresses only.
	Resolver Resolver
	// Allow decides what a proven identity may do. Anyone with a domain can
	// make a DID, and by default every one is let in. See [AllowList].
	Allow func(id string) bool
	// Observe, if set, is told of every verification, as for a log.
	Observe func(context.Context, *Report)

	// Nonces remembers the requests that were accepted. A signature that is older
	// than its record is refused. The default is a [MemoryNonces], whose record
	// begins anew at each start. So its protection after a restart rests on the
	// callers' clocks, and a real server should use [OpenFileNonces].
	Nonces NonceStore

	Now       func() time.Time // time.Now
	MaxNonces int              // the size of the default Nonces; see [NewMemoryNonces]
}

// AllowList returns an [Options.Allow] that lets in the given DIDs only.
func AllowList(ids ...string) func(string) bool {
	return func(id string) bool { return slices.Contains(ids, id) }
}

// A Verifier accepts each signed request once. It is safe for concurrent use.
type Verifier struct {
	origin string
	opts   Options
}

// NewVerifier returns a verifier for the server that callers know as origin,
// such as "https://api.example.com". The Host header is ignored. Otherwise a
// request that was signed for another server would pass here. opts may be nil.
func NewVerifier(origin string, opts *Options) *Verifier {
	var o Options
	if opts != nil {
		o = *opts
	}
	if o.Resolver == nil {
		o.Resolver = did.NewResolver(nil, nil)
	}
	if o.Nonces == nil {
		memory := NewMemoryNonces(o.MaxNonces)
		if o.Now != nil { // The time at which it was made means nothing on another clock.
			memory.created = time.Time{}
		}
		o.Nonces = memory
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	return &Verifier{origin: strings.TrimSuffix(origin, "/"), opts: o}
}

// Verify is [Inspect] followed by the checks "allow" and "replay". The nonce is
// recorded last, so forged and forbidden requests cannot fill the store.
func (v *Verifier) Verify(ctx context.Context, m Message) *Report {
	now := v.opts.Now()
	r := Inspect(ctx, v.opts.Resolver, m, now)
	if r.Err() == nil {
		r.pass("allow", ForbiddenDID, r.DID, v.checkAllowed(r.DID))
	}
	if r.Err() == nil {
		err := AcceptOnce(ctx, v.opts.Nonces, r.DID, r.Signature.Nonce, time.Unix(r.Signature.Created, 0), now)
		r.pass("replay", InvalidNonce, r.Signature.Nonce, err)
	}
	if v.opts.Observe != nil {
		v.opts.Observe(ctx, r)
	}
	return r
}

func (v *Verifier) checkAllowed(id string) error {
	if v.opts.Allow != nil && !v.opts.Allow(id) {
		return errors.New("the signature is good, but this DID is not allowed here")
	}
	return nil
}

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
		if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok { // An outer handler may have set a lower limit.
			http.Error(w, fmt.Sprintf("the body is over the limit of %d bytes", tooLarge.Limit), http.StatusRequestEntityTooLarge)
			return
		}
		if err != nil {
			http.Error(w, "the body could not be read", http.StatusBadRequest)
			return
		}
		report := v.Verify(r.Context(), FromRequest(r, v.origin, body))
		if refusal, ok := errors.AsType[*Error](report.Err()); ok {
			v.challenge(w, r, refusal)
			return
		}
		r = r.WithContext(context.WithValue(r.Context(), callerKey{}, report.DID))
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})
}

// FromRequest turns r and its body into a [Message], for the server that callers
// know as origin. [Parse] then gives the text that was signed.
func FromRequest(r *http.Request, origin string, body []byte) Message {
	target := r.RequestURI // as received: not decoded, and whole after http.StripPrefix
	if !strings.HasPrefix(target, "/") {
		target = r.URL.RequestURI()
	}
	proof := Proof{
		// A repeated header is joined with a line break, which no parser accepts.
		ContentDigest:  strings.Join(r.Header["Content-Digest"], "\n"),
		SignatureInput: strings.Join(r.Header["Signature-Input"], "\n"),
		Signature:      strings.Join(r.Header["Signature"], "\n"),
	}
	return Message{Method: r.Method, TargetURI: origin + target, Header: r.Header, Body: body, Proof: proof}
}

// challenge answers a refused request, and says how to sign the next one.
func (v *Verifier) challenge(w http.ResponseWriter, r *http.Request, refusal *Error) {
	for _, ours := range []error{ErrBusy, ErrNotRecorded} { // The caller did nothing wrong.
		if errors.Is(refusal, ours) {
			w.Header().Set("Retry-After", "60")
			http.Error(w, ours.Error(), http.StatusServiceUnavailable)
			return
		}
	}
	_, realm, _ := strings.Cut(v.origin, "://")
	description := Describe(refusal.Err)
	if refusal.Code == InvalidSignature && r.Host != realm {
		// We do not repeat the Host, which a proxy may have set to a private name.
		description = "the signature does not fit, probably because the URL has another name for this server: " +
			"sign and call a URL that starts with " + v.origin
	}
	status := http.StatusUnauthorized
	if refusal.Code == ForbiddenDID {
		status = http.StatusForbidden
	}
	h := w.Header()
	h.Set("WWW-Authenticate", fmt.Sprintf(`DIDWba realm=%q, error=%q, error_description="%.300s"`,
		realm, refusal.Code, strings.Map(quotable, description)))
	h.Set("Accept-Signature", `sig1=("@method" "@target-uri" "@authority" "content-digest");created;expires;nonce;keyid`)
	h.Set("Cache-Control", "no-store")
	h.Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": refusal.Code, "error_description": description})
}

// Describe returns the text to send to a caller who was refused; see [ForCaller].
func Describe(err error) string { return ForCaller(err).Error() }

// ForCaller returns the part of err that a refused caller may know. It leaves out
// why a fetch failed, because that would tell a stranger about our network.
func ForCaller(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("the DID document could not be fetched from %s", failed.URL)
	}
	if failed, ok := errors.AsType[*fetch.StatusError](err); ok {
		return &fetch.StatusError{URL: failed.URL, StatusCode: failed.StatusCode}
	}
	return err
}

// quotable replaces the characters that could end a quoted value in a header.
func quotable(r rune) rune {
	switch {
	case r == '"':
		return '\''
	case r < ' ' || r > '~' || r == '\\':
		return ' '
	}
	return r
}
