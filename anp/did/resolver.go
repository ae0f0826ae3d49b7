package did

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"example.com/protocols/anp/fetch"
)

// maxFetches is how many documents are fetched at once. Other look-ups wait.
const maxFetches = 64

// ResolverOptions tune a [Resolver]. The zero value gives the defaults.
type ResolverOptions struct {
	TTL      time.Duration // how long a document is trusted; 5 minutes
	MaxBytes int           // the size of the cache; 64 MiB
}

// A Resolver turns DIDs into verified documents. It is safe for concurrent use.
type Resolver struct {
	client  *http.Client
	opts    ResolverOptions
	fetches chan struct{} // a semaphore, never closed

	mu    sync.Mutex
	cache map[string]*entry // finished and running look-ups
	bytes int               // the sum of their sizes
}

// An entry is one look-up of a DID.
type entry struct {
	done    chan struct{} // closed once doc and err are set
	doc     *Document
	err     error
	size    int // 0 while running; guarded by mu
	expires time.Time
}

// finished reports whether the document has arrived. The caller holds the resolver's mu.
func (e *entry) finished() bool { return e.size > 0 }

// NewResolver returns a resolver that fetches through client, which is
// [fetch.Public] if nil. It follows no redirects. A DID on localhost is asked
// for over plain HTTP, which the public client refuses. opts may be nil.
func NewResolver(client *http.Client, opts *ResolverOptions) *Resolver {
	r := &Resolver{fetches: make(chan struct{}, maxFetches), cache: map[string]*entry{}}
	r.client = fetch.NoRedirects(cmp.Or(client, fetch.Public()))
	if opts != nil {
		r.opts = *opts
	}
	r.opts.TTL = cmp.Or(r.opts.TTL, 5*time.Minute)
	r.opts.MaxBytes = cmp.Or(r.opts.MaxBytes, 64<<20)
	return r
}

// Fetch returns the document of id as it is served now, unchecked.
func (r *Resolver) Fetch(ctx context.Context, id string) ([]byte, error) {
	d, err := Parse(id)
	if err != nil {
		return nil, err
	}
	select {
	case r.fetches <- struct{}{}:
		defer func() { <-r.fetches }()
	case <-ctx.Done():
		return nil, fmt.Errorf("%d other DIDs are being fetched: %w", maxFetches, ctx.Err())
	}
	return fetch.Get(ctx, r.client, fetch.Origin(d.Host)+d.DocumentPath(), MaxDocument)
}

// Resolve returns the verified document of id, which callers share and must
// not change. Callers who ask at the same time share one fetch.
func (r *Resolver) Resolve(ctx context.Context, id string) (*Document, error) {
	r.mu.Lock()
	e := r.cache[id]
	if e == nil || (e.finished() && time.Now().After(e.expires)) {
		r.remove(id)
		e = &entry{done: make(chan struct{})}
		r.cache[id] = e
		go r.lookUp(context.WithoutCancel(ctx), id, e) // The fetch goes on for the others if this caller leaves.
	}
	r.mu.Unlock()
	select {
	case <-e.done:
		return e.doc, e.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Forget makes the next [Resolver.Resolve] of id fetch its document again. Call
// it when there is a sign that the document has changed.
func (r *Resolver) Forget(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := r.cache[id]
	if e != nil && e.finished() {
		r.remove(id)
	}
}

// lookUp fetches and verifies a document, and puts the outcome in e.
func (r *Resolver) lookUp(ctx context.Context, id string, e *entry) {
	defer close(e.done)
	ctx, cancel := context.WithTimeout(ctx, fetch.Timeout)
	defer cancel()
	data, err := r.Fetch(ctx, id)
	if err == nil {
		e.doc, err = Verify(id, data)
	}
	e.err = err

	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil {
		r.remove(id) // A failure is not cached: the owner may publish the document soon.
		return
	}
	e.size = decodedSize(data)
	e.expires = time.Now().Add(r.opts.TTL)
	r.bytes += e.size

	// If the cache is now too large, drop documents. A map gives them in random order.
	for other, old := range r.cache {
		if r.bytes <= r.opts.MaxBytes {
			break
		}
		if old.finished() {
			r.remove(other)
		}
	}
}

// remove takes id out of the cache. The caller holds r.mu.
func (r *Resolver) remove(id string) {
	if e, ok := r.cache[id]; ok {
		r.bytes -= e.size
		delete(r.cache, id)
	}
}

// decodedSize estimates the memory of a parsed document. The length of its text
// is not enough: a list of empty keys takes forty times as much once it is parsed.
func decodedSize(data []byte) int {
	size := len(data)
	for _, c := range data {
		if c == ',' || c == '[' || c == '{' {
			size += 128
		}
	}
	return size
}
