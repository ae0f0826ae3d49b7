package did

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/protocols/anp/fetch"
)

// web is a client whose every request is served by a handler, in memory.
type web struct {
	http.Handler
	fetches atomic.Int32
}

func (w *web) RoundTrip(r *http.Request) (*http.Response, error) {
	w.fetches.Add(1)
	recorder := httptest.NewRecorder()
	w.ServeHTTP(recorder, r)
	return recorder.Result(), r.Context().Err()
}

func TestResolverCachesAndShares(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		alice := identity(t, 1, "a.example")
		w := &web{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(time.Second)
			alice.Handler().ServeHTTP(w, r)
		})}
		resolver := NewResolver(&http.Client{Transport: w}, nil)
		timeoutWriter, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := resolver.Resolve(timeoutWriter, alice.DID); err == nil {
			t.Error("resolved before the server answered")
		}
		for _, step := range []struct {
			wait    time.Duration
			fetches int32
		}{{wait: 0, fetches: 1}, {wait: 299 * time.Second, fetches: 1}, {wait: 2 * time.Second, fetches: 2}} {
			time.Sleep(step.wait)
			var callers sync.WaitGroup
			for range 10 {
				callers.Go(func() {
					if _, err := resolver.Resolve(t.Context(), alice.DID); err != nil {
						t.Error(err)
					}
				})
			}
			callers.Wait()
			got := w.fetches.Load()
			if got != step.fetches {
				t.Errorf("%d fetches, want %d", got, step.fetches)
			}
		}
	})
}

func TestResolverIsBounded(t *testing.T) {
	mux := http.NewServeMux()
	resolver := NewResolver(&http.Client{Transport: &web{Handler: mux}}, &ResolverOptions{MaxBytes: 10_000})
	for i := range byte(50) {
		id := identity(t, i, "a.example")
		if _, err := resolver.Resolve(t.Context(), id.DID); err == nil {
			t.Fatal("resolved before it was published")
		}
		mux.Handle(id.DocumentPath(), id.Handler())
		if _, err := resolver.Resolve(t.Context(), id.DID); err != nil {
			t.Fatal(err)
		}
	}
	n := len(resolver.cache)
	if n == 0 || n > 5 || resolver.bytes > 10_000 {
		t.Errorf("%d documents in %d bytes", n, resolver.bytes)
	}
}

func TestResolverGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &web{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })}
		resolver := NewResolver(&http.Client{Transport: w}, nil)
		var callers sync.WaitGroup
		for i := range byte(maxFetches + 10) {
			callers.Go(func() {
				if _, err := resolver.Resolve(t.Context(), identity(t, i, "a.example").DID); !errors.Is(err, context.DeadlineExceeded) {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		got := w.fetches.Load()
		if got != maxFetches {
			t.Errorf("%d fetches at once", got)
		}
		callers.Wait()
	})
}

func TestResolverFollowsNoRedirect(t *testing.T) {
	w := &web{Handler: http.RedirectHandler("https://b.example/did.json", http.StatusFound)}
	_, err := NewResolver(&http.Client{Transport: w}, nil).Resolve(t.Context(), "did:wba:a.example")
	if _, ok := errors.AsType[*fetch.StatusError](err); !ok || w.fetches.Load() != 1 {
		t.Fatalf("%v after %d fetches", err, w.fetches.Load())
	}
}

func TestDefaultResolverStaysOffThisMachine(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("fetched") }))
	defer server.Close()
	id := strings.Replace(server.URL, "http://127.0.0.1:", "did:wba:localhost%3A", 1)
	if _, err := NewResolver(nil, nil).Resolve(t.Context(), id); !errors.Is(err, fetch.ErrNotPublic) {
		t.Fatal(err)
	}
}
