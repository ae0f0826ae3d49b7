package auth_test

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

// documents resolves from memory: the hosts in the vectors are never contacted.
type documents map[string][]byte

func (d documents) Resolve(_ context.Context, id string) (*did.Document, error) {
	if d[id] == nil {
		return nil, errors.New("no such DID")
	}
	return did.Verify(id, d[id])
}

type vectorDocument struct {
	Name, DID, Expect string
	Document          json.RawMessage
	Keys              map[string]struct{ Hex string } `json:"test_only_private_keys"`
	Fingerprint       string
}

type vectorRequest struct {
	Name, Expect, Error, Signer string
	Method, URL, Body           string
	Headers                     map[string]string
	After                       []string
	VerifyAt                    int64  `json:"verify_at"`
	ServeDocument               string `json:"serve_document"`
	SignatureBase               string `json:"signature_base"`
}

func TestVectors(t *testing.T) {
	path := os.Getenv("ANP_VECTORS")
	if path == "" {
		t.Skip("ANP_VECTORS does not name a file of test vectors")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var v struct {
		Identities, Documents []vectorDocument
		URLs                  []struct{ DID, URL string } `json:"did_urls"`
		Requests              []vectorRequest
	}
	if err := json.Unmarshal(data, &v); err != nil || len(v.URLs)*len(v.Documents)*len(v.Requests) == 0 {
		t.Fatalf("no vectors in %s: %v", path, err)
	}

	for _, c := range v.URLs {
		if d, err := did.Parse(c.DID); (err != nil) != (c.URL == "") || (err == nil && d.URL() != c.URL) {
			t.Errorf("%s: got %s, %v; want %q", c.DID, d.URL(), err, c.URL)
		}
	}
	for _, c := range v.Documents {
		if _, err := did.Verify(c.DID, c.Document); (err == nil) != (c.Expect == "accept") {
			t.Errorf("document %s: got %v, want %s", c.Name, err, c.Expect)
		}
	}
	byName := map[string]vectorRequest{}
	for _, c := range v.Requests {
		byName[c.Name] = c
	}
	for _, c := range v.Requests {
		t.Run(c.Name, func(t *testing.T) {
			known := documents{}
			var key ed25519.PrivateKey
			for _, id := range v.Identities {
				known[id.DID] = id.Document
				if id.Name == c.Signer {
					seed, _ := hex.DecodeString(id.Keys["key-1"].Hex)
					key = ed25519.NewKeyFromSeed(seed)
				}
			}
			for _, d := range v.Documents {
				if d.Name == c.ServeDocument {
					known[d.DID] = d.Document
				}
			}
			var now time.Time
			var report *auth.Report
			u, _ := url.Parse(c.URL)
			handler := auth.NewVerifier(u.Scheme+"://"+u.Host, &auth.Options{
				Resolver: known,
				Now:      func() time.Time { return now },
				Observe:  func(_ context.Context, r *auth.Report) { report = r },
			}).Middleware(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))

			var w *httptest.ResponseRecorder
			for _, name := range append(c.After, c.Name) {
				step := byName[name]
				req := httptest.NewRequest(step.Method, step.URL, strings.NewReader(step.Body))
				for name, value := range step.Headers {
					req.Header.Set(name, value)
				}
				now = time.Unix(step.VerifyAt, 0)
				w = httptest.NewRecorder()
				handler.ServeHTTP(w, req)
			}

			if c.Expect == "reject" {
				code := auth.Challenge(w.Header())["error"]
				if w.Code != http.StatusUnauthorized || code != c.Error {
					t.Fatalf("got %d %s, want 401 %s", w.Code, w.Body, c.Error)
				}
				return
			}
			if w.Code != http.StatusOK {
				t.Fatalf("refused: %s", w.Body)
			}
			got := string(report.Signature.Base)
			if got != c.SignatureBase {
				t.Errorf("signed text:\n%s\nwant:\n%s", got, c.SignatureBase)
			}
			if string(ed25519.Sign(key, report.Signature.Base)) != string(report.Signature.Value) {
				t.Error("signing the text again gives another signature")
			}
		})
	}
}
