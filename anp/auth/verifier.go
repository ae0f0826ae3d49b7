package auth

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/protocols/anp/did"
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

	Now       func() time.Time // time.Now
	MaxNonces int              // requests remembered from the last 7 minutes; 2,000,000
}

// AllowList returns an [Options.Allow] that lets in the given DIDs only.
func AllowList(ids ...string) func(string) bool {
	return func(id string) bool { return slices.Contains(ids, id) }
}

// A Verifier accepts each signed request once. It is safe for concurrent use.
type Verifier struct {
	origin string
	opts   Options
	nonces *nonces
}

// NewVerifier returns a verifier for the server that callers know as origin,
// such as "https://api.example.com". The Host header is not believed, or a
// request signed for another server would pass here. opts may be nil.
func NewVerifier(origin string, opts *Options) *Verifier {
	o := *cmp.Or(opts, &Options{})
	if o.Resolver == nil {
		o.Resolver = did.NewResolver(nil, nil)
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	return &Verifier{strings.TrimSuffix(origin, "/"), o, newNonces(cmp.Or(o.MaxNonces, 2_000_000))}
}

var errForbidden = errors.New("the signature is good, but this DID is not allowed here")

// Verify is [Inspect] followed by the checks "allow" and "replay". The nonce
// is recorded last, so that forgers and strangers cannot use nonces up.
func (v *Verifier) Verify(ctx context.Context, m Message) *Report {
	now := v.opts.Now()
	r := Inspect(ctx, v.opts.Resolver, m, now)
	if r.Err() == nil && r.pass("allow", ForbiddenDID, r.DID, unless(v.opts.Allow == nil || v.opts.Allow(r.DID), errForbidden)) {
		r.pass("replay", InvalidNonce, r.Signature.Nonce, v.nonces.use(r.DID, r.Signature.Nonce, now.Unix()))
	}
	if v.opts.Observe != nil {
		v.opts.Observe(ctx, r)
	}
	return r
}
