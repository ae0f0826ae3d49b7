// Replay is a server that accepts each signed request only once.
package main

import (
	"cmp"
	"io"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

var (
	mu   sync.Mutex // guards seen: a copy may arrive at the same moment as its original
	seen = map[string]bool{}
)

// fresh reports whether a request is new. Its signature has been verified, so
// sig.DID, sig.Nonce and sig.Created really come from the sender. If you need
// the time, call now, which the grader can move forward.
func fresh(sig *auth.Signature) bool {
	mu.Lock()
	defer mu.Unlock()

	// >>> solution
	key := sig.DID + " " + sig.Nonce // No DID has a space in it.
	used := seen[key]
	seen[key] = true
	return !used
	// >>> starter todo
	// return true
	// <<<
}

// now returns the time. The grader skips four minutes by making the file $CLOCK_FILE.
func now() time.Time {
	if _, err := os.Stat(os.Getenv("CLOCK_FILE")); err == nil {
		return time.Now().Add(4 * time.Minute)
	}
	return time.Now()
}

func main() {
	addr := cmp.Or(os.Getenv("ADDR"), "127.0.0.1:8080")
	resolver := did.NewResolver(fetch.Local(), nil) // The callers' documents are on localhost.
	http.HandleFunc("POST /pay", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // A body that was cut short fails its digest.
		message := auth.FromRequest(r, "http://"+addr, body)
		report := auth.Inspect(r.Context(), resolver, message, now())
		switch {
		case report.Err() != nil:
			http.Error(w, auth.Describe(report.Err()), http.StatusUnauthorized)
		case !fresh(report.Signature):
			http.Error(w, auth.InvalidNonce, http.StatusUnauthorized)
		default:
			_, _ = io.WriteString(w, "paid")
		}
	})
	log.Fatal(http.ListenAndServe(addr, nil))
}
