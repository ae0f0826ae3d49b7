package auth

import (
	"bytes"
	"crypto/ed25519"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"example.com/protocols/anp/did"
)

type inMemory struct{ http.Handler }

func (h inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w.Result(), nil
}

// BenchmarkKnownCaller passes fresh requests through the middleware, and
// checks each one's signature again with a bare ed25519.Verify. The two take
// turns and medians are compared, so the ratio holds on a busy machine.
func BenchmarkKnownCaller(b *testing.B) {
	alice, err := did.New("alice.example", "user", "alice")
	if err != nil {
		b.Fatal(err)
	}
	key := alice.Key.Public().(ed25519.PublicKey)

	files, err := OpenFileNonces(b.TempDir(), benchOrigin)
	if err != nil {
		b.Fatal(err)
	}
	defer files.Close()

	for _, c := range []struct {
		name   string
		live   int
		nonces NonceStore
	}{
		{name: "0-nonces"},
		{name: "100000-nonces", live: 100_000},
		{name: "in-files", nonces: files},
	} {
		b.Run(c.name, func(b *testing.B) {
			resolver := did.NewResolver(&http.Client{Transport: inMemory{Handler: alice.Handler()}}, nil)
			v := NewVerifier(benchOrigin, &Options{Resolver: resolver, Nonces: c.nonces})
			for i := range c.live {
				if err := v.opts.Nonces.Use(b.Context(), alice.DID, strconv.Itoa(i), time.Now()); err != nil {
					b.Fatal(err)
				}
			}
			var caller string
			handler := v.Middleware(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { caller = Caller(r.Context()) }))

			var ours, bare []time.Duration
			for b.Loop() {
				r, sig := newBenchRequest(alice)
				w := httptest.NewRecorder()
				caller = ""

				start := time.Now()
				handler.ServeHTTP(w, r)
				middle := time.Now()
				good := ed25519.Verify(key, sig.Base, sig.Value)
				bare = append(bare, time.Since(middle))
				ours = append(ours, middle.Sub(start))
				if !good || caller != alice.DID {
					b.Fatal(w.Body)
				}
			}
			b.ReportMetric(median(ours), "ns/op")
			b.ReportMetric(median(bare), "ns/ed25519")
			b.ReportMetric(median(ours)/median(bare), "x-ed25519")
		})
	}
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

// BenchmarkSixteenCallers is BenchmarkKnownCaller with nonce files and 16 requests
// at once, which can share a flush. It reports the time that passes for each request.
func BenchmarkSixteenCallers(b *testing.B) {
	const callers, perTurn = 16, 1000
	alice, err := did.New("alice.example", "user", "alice")
	if err != nil {
		b.Fatal(err)
	}
	key := alice.Key.Public().(ed25519.PublicKey)
	files, err := OpenFileNonces(b.TempDir(), benchOrigin)
	if err != nil {
		b.Fatal(err)
	}
	defer files.Close()
	resolver := did.NewResolver(&http.Client{Transport: inMemory{Handler: alice.Handler()}}, nil)
	handler := NewVerifier(benchOrigin, &Options{Resolver: resolver, Nonces: files}).Middleware(
		http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }))

	timeEach := func(do func(i int) (ok bool)) time.Duration {
		start := time.Now()
		var all sync.WaitGroup
		for first := range callers {
			all.Go(func() {
				for i := first; i < perTurn; i += callers {
					if !do(i) {
						b.Error("a good signature was refused")
					}
				}
			})
		}
		all.Wait()
		return time.Since(start) / perTurn
	}
	var ours, bare []time.Duration
	for b.Loop() {
		requests := make([]*http.Request, perTurn)
		signatures := make([]*Signature, perTurn)
		for i := range perTurn {
			requests[i], signatures[i] = newBenchRequest(alice)
		}
		ours = append(ours, timeEach(func(i int) bool {
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, requests[i])
			return w.Code == http.StatusNoContent
		}))
		bare = append(bare, timeEach(func(i int) bool { return ed25519.Verify(key, signatures[i].Base, signatures[i].Value) }))
	}
	b.ReportMetric(median(ours), "ns/op")
	b.ReportMetric(median(bare), "ns/ed25519")
	b.ReportMetric(median(ours)/median(bare), "x-ed25519")
}

const benchOrigin = "https://api.example"

func newBenchRequest(signer *did.Identity) (*http.Request, *Signature) {
	body := []byte(`{"jsonrpc":"2.0","id":"1","method":"add","params":{"a":123,"b":456}}`)
	m := Message{Method: http.MethodPost, TargetURI: benchOrigin + "/rpc", Body: body}
	m.Proof = Signer{Identity: signer}.Sign(m)
	sig, _ := Parse(m)
	r := httptest.NewRequest(m.Method, "/rpc", bytes.NewReader(body))
	m.Proof.SetHeaders(r.Header)
	return r, sig
}
