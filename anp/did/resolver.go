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

const maxFetches = 64 // at once; others wait their turn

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

type entry struct {
	done    chan struct{} // closed once doc and err are set
	doc     *Document
	err     error
	size    int // 0 while running; guarded by mu
	expires time.Time
}

// NewResolver returns a resolver that fetches through client, which is
// [fetch.Public] if nil. It follows no redirects. A DID on localhost is asked
// for over plain HTTP, which the public client refuses. opts may be nil.
func NewResolver(client *http.Client, opts *ResolverOptions) *Resolver {
	o := *cmp.Or(opts, &ResolverOptions{})
	o.TTL, o.MaxBytes = cmp.Or(o.TTL, 5*time.Minute), cmp.Or(o.MaxBytes, 64<<20)
	return &Resolver{
		client:  fetch.NoRedirects(cmp.Or(client, fetch.Public())),
		opts:    o,
		fetches: make(chan struct{}, maxFetches),
		cache:   map[string]*entry{},
	}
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
	if e == nil || (e.size > 0 && time.Now().After(e.expires)) {
		r.forget(id)
		e = &entry{done: make(chan struct{})}
		r.cache[id] = e
		go r.lookUp(context.WithoutCancel(ctx), id, e) // one caller leaving must not fail the rest
	}
	r.mu.Unlock()
	select {
	case <-e.done:
		return e.doc, e.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (r *Resolver) lookUp(ctx context.Context, id string, e *entry) {
	defer close(e.done)
	ctx, cancel := context.WithTimeout(ctx, fetch.Timeout)
	defer cancel()
	var data []byte
	if data, e.err = r.Fetch(ctx, id); e.err == nil {
		e.doc, e.err = Verify(id, data)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if e.err != nil {
		r.forget(id) // the owner may be publishing it right now
		return
	}
	e.size, e.expires = decodedSize(data), time.Now().Add(r.opts.TTL)
	r.bytes += e.size
	for other, old := range r.cache { // in random order
		if r.bytes <= r.opts.MaxBytes {
			break
		}
		if old.size > 0 {
			r.forget(other)
		}
	}
}

func (r *Resolver) forget(id string) {
	if e := r.cache[id]; e != nil {
		r.bytes -= e.size
		delete(r.cache, id)
	}
}

// decodedSize estimates the memory of a parsed document. Its length would not
// do: a list of empty keys takes forty times its text.
func decodedSize(data []byte) int {
	size := len(data)
	for _, c := range data {
		if c == ',' || c == '[' || c == '{' {
			size += 128
		}
	}
	return size
}
