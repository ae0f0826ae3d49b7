package auth_test

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

const origin = "https://api.example"

var (
	alice = identity(1, "alice.example")
	bob   = identity(2, "bob.example")
	known = documents{alice.DID: alice.Document(), bob.DID: bob.Document()}
	noon  = time.Unix(1790000000, 0)
)

func identity(seed byte, host string) *did.Identity {
	id, err := did.FromKey(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, 32)), host)
	if err != nil {
		panic(err)
	}
	return id
}

func at(t time.Time) func() time.Time { return func() time.Time { return t } }

func signed(id *did.Identity, when time.Time, url, body string) auth.Message {
	m := auth.Message{Method: "POST", TargetURI: url, Body: []byte(body)}
	m.Proof = auth.Signer{Identity: id, Now: at(when)}.Sign(m)
	return m
}

func request(m auth.Message) *http.Request {
	r := httptest.NewRequest(m.Method, m.TargetURI, bytes.NewReader(m.Body))
	m.Proof.SetHeaders(r.Header)
	return r
}

var echo = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	fmt.Fprintf(w, "ran for %s: %s", auth.Caller(r.Context()), body)
})

func TestRefusals(t *testing.T) {
	const url = origin + "/rpc"
	good := func() *http.Request { return request(signed(alice, noon, url, "{}")) }
	moved := func(signedFor string) *http.Request { // Host and Forwarded name the other server too
		r := request(signed(alice, noon, signedFor, "{}"))
		r.RequestURI = "/rpc"
		r.Header.Set("X-Forwarded-Host", r.Host)
		return r
	}
	edit := func(header, from, to string) *http.Request {
		r := good()
		r.Header.Set(header, strings.Replace(r.Header.Get(header), from, to, 1))
		return r
	}
	twice := func(header string) *http.Request {
		r := good()
		r.Header.Add(header, r.Header.Get(header))
		return r
	}
	unsigned := func(authorization string) *http.Request {
		r := httptest.NewRequest(http.MethodPost, url, nil)
		r.Header.Set("Authorization", authorization)
		return r
	}
	changed := signed(alice, noon, url, "pay 1")
	changed.Body = []byte("pay 9")
	impostor := *alice
	impostor.Key = bob.Key

	for _, c := range []struct {
		name string
		req  *http.Request
		want string
	}{
		{name: "good", req: good(), want: "200  ran for " + alice.DID + ": {}"},
		{name: "300 s old", req: request(signed(alice, noon.Add(-300*time.Second), url, "")), want: "200"},
		{name: "301 s old", req: request(signed(alice, noon.Add(-301*time.Second), url, "")), want: "401 invalid_timestamp"},
		{name: "60 s early", req: request(signed(alice, noon.Add(60*time.Second), url, "")), want: "200"},
		{name: "61 s early", req: request(signed(alice, noon.Add(61*time.Second), url, "")), want: "401 invalid_timestamp"},
		{name: "another path", req: moved(origin + "/other"), want: "401 invalid_signature"},
		{name: "another query", req: moved(url + "?a=1"), want: "401 invalid_signature"},
		{name: "another port", req: moved(origin + ":8443/rpc"), want: "401 invalid_signature"},
		{name: "another host", req: moved("https://other.example/rpc"), want: "401 invalid_signature"},
		{name: "another scheme", req: moved("http://api.example/rpc"), want: "401 invalid_signature"},
		{name: "another body", req: request(changed), want: "401 invalid_content_digest"},
		{name: "another key", req: request(signed(&impostor, noon, url, "")), want: "401 invalid_signature"},
		{name: "unknown DID", req: request(signed(identity(3, "c.example"), noon, url, "")), want: "401 invalid_did"},
		{name: "unknown key", req: edit("Signature-Input", "key-1", "key-2"), want: "401 invalid_verification_method"},
		{name: "not allowed", req: request(signed(bob, noon, url, "")), want: "403 forbidden_did"},
		{name: "no nonce", req: edit("Signature-Input", "nonce", "tag"), want: "401 invalid_nonce"},
		{name: "URL not covered", req: edit("Signature-Input", ` "@target-uri"`, ""), want: "401 invalid_request"},
		{name: "body not covered", req: edit("Signature-Input", ` "content-digest"`, ""), want: "401 invalid_request"},
		{name: "absent header covered", req: edit("Signature-Input", "@authority", "date"), want: "401 invalid_request"},
		{name: "repeated component", req: edit("Signature-Input", "@authority", "@method"), want: "401 invalid_request"},
		{name: "repeated parameter", req: edit("Signature-Input", ";created", ";created=1;created"), want: "401 invalid_request"},
		{name: "another algorithm", req: edit("Signature-Input", ";created", `;alg="hmac-sha256";created`), want: "401 invalid_request"},
		{name: "huge header", req: edit("Signature-Input", `nonce="`, `nonce="`+strings.Repeat("n", auth.MaxHeader)), want: "401 invalid_request"},
		{name: "long header", req: edit("Content-Digest", "sha", strings.Repeat(" ", auth.MaxHeader-60)+"sha"), want: "401 invalid_signature"},
		{name: "huge digest", req: edit("Content-Digest", "sha", strings.Repeat(" ", auth.MaxHeader)+"sha"), want: "401 invalid_request"},
		{name: "not base64", req: edit("Signature", "=:", "=:!"), want: "401 invalid_request"},
		{name: "other label", req: edit("Signature", "sig1", "sig2"), want: "401 invalid_request"},
		{name: "two inputs", req: twice("Signature-Input"), want: "401 invalid_request"},
		{name: "two signatures", req: twice("Signature"), want: "401 invalid_request"},
		{name: "two digests", req: twice("Content-Digest"), want: "401 invalid_content_digest"},
		{name: "unsigned", req: unsigned(""), want: "401 invalid_request"},
		{name: "legacy header", req: unsigned(`DIDWba did="x"`), want: `401 invalid_request {"error":"invalid_request","error_description":"the legacy`},
		{name: "token", req: unsigned("Bearer x"), want: "401 invalid_access_token"},
		{name: "body at the limit", req: request(signed(alice, noon, url, strings.Repeat("x", 1<<20))), want: "200"},
		{name: "body over the limit", req: request(signed(alice, noon, url, strings.Repeat("x", 1<<20+1))), want: "413"},
	} {
		w := httptest.NewRecorder()
		opts := &auth.Options{Resolver: known, Now: at(noon), Allow: auth.AllowList(alice.DID)}
		auth.NewVerifier(origin, opts).Middleware(echo).ServeHTTP(w, c.req)
		got := fmt.Sprintf("%d %s %.300s", w.Code, auth.Challenge(w.Header())["error"], w.Body)
		if !strings.HasPrefix(got, c.want) || strings.Contains(got, "ran for") != (w.Code == http.StatusOK) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestEachRequestIsAcceptedOnce(t *testing.T) {
	now := noon
	v := auth.NewVerifier(origin, &auth.Options{Resolver: known, Now: func() time.Time { return now }})
	m := signed(alice, noon.Add(60*time.Second), origin, "x") // valid for as long as can be

	forged := m
	forged.Method = "PUT"
	if v.Verify(t.Context(), forged).Err() == nil {
		t.Fatal("accepted a forgery")
	}
	var accepted atomic.Int32
	var senders sync.WaitGroup
	for range 8 {
		senders.Go(func() {
			if v.Verify(t.Context(), m).DID == alice.DID {
				accepted.Add(1)
			}
		})
	}
	senders.Wait()
	if accepted.Load() != 1 {
		t.Errorf("accepted %d times", accepted.Load())
	}
	for ; now.Before(noon.Add(10 * time.Minute)); now = now.Add(10 * time.Second) {
		if v.Verify(t.Context(), m).Err() == nil {
			t.Fatalf("accepted again after %v", now.Sub(noon))
		}
	}
}

func TestFloodFillsOnlyItsShare(t *testing.T) {
	now := noon
	v := auth.NewVerifier(origin, &auth.Options{Resolver: known, MaxNonces: 100, Now: func() time.Time { return now }})
	send := func(id *did.Identity) error { return v.Verify(t.Context(), signed(id, now, origin, "")).Err() }
	for i := range 80 {
		if err := send(alice); errors.Is(err, auth.ErrBusy) != (i >= 75) {
			t.Fatalf("request %d: %v", i, err)
		}
	}
	w := httptest.NewRecorder()
	v.Middleware(echo).ServeHTTP(w, request(signed(alice, now, origin+"/", "")))
	if w.Code != http.StatusServiceUnavailable {
		t.Errorf("status %d", w.Code)
	}
	if err := send(bob); err != nil {
		t.Errorf("another caller: %v", err)
	}
	now = now.Add(8 * time.Minute)
	if err := send(alice); err != nil {
		t.Errorf("later: %v", err)
	}
}

// serve returns the URL of a server that has a verifier for that URL.
func serve(t *testing.T, opts *auth.Options, h http.Handler) string {
	server := httptest.NewUnstartedServer(nil)
	server.Config.Handler = auth.NewVerifier("http://"+server.Listener.Addr().String(), opts).Middleware(h)
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

func post(t *testing.T, client *http.Client, url, body string) string {
	t.Helper()
	resp, err := client.Post(url, "text/plain", io.MultiReader(strings.NewReader(body))) // of unknown length
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return fmt.Sprintf("%d %s", resp.StatusCode, text)
}

func TestAnotherNameForTheServerIsRefusedWithTheRightOne(t *testing.T) {
	handler := auth.NewVerifier("http://localhost:8081", &auth.Options{Resolver: known}).Middleware(echo)
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, request(signed(alice, time.Now(), "http://127.0.0.1:8081/rpc", "{}")))

	challenge := auth.Challenge(reply.Header())
	if reply.Code != http.StatusUnauthorized || challenge["error"] != auth.InvalidSignature {
		t.Errorf("got %d %v", reply.Code, challenge)
	}
	for _, text := range []string{challenge["error_description"], reply.Body.String()} {
		if !strings.Contains(text, "starts with http://localhost:8081") || strings.Contains(text, "127.0.0.1") {
			t.Errorf("want the server's origin, and not the request's Host: %s", text)
		}
	}
}

func TestTransportSignsTheURLAsItIsSent(t *testing.T) {
	url := serve(t, &auth.Options{Resolver: known}, echo)
	for _, path := range []string{"", "/", "/a%2Fb/../c", "/计算?b=2&a=%7e+1", "/x?", "/x#fragment", "//x"} {
		for _, body := range []string{"", "你好"} {
			got := post(t, auth.NewClient(alice, fetch.Local()), url+path, body)
			if got != "200 ran for "+alice.DID+": "+body {
				t.Errorf("%q: %s", path, got)
			}
		}
	}
}

func TestTransportAnswersANonceChallengeOnce(t *testing.T) {
	nonces := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if sig, err := auth.Parse(auth.FromRequest(r, "", body)); err == nil && string(body) == "x" {
			nonces <- sig.Nonce
		}
		w.Header().Set("WWW-Authenticate", `DIDWba realm="a", error_description="no \"x\", nonce=", nonce="n;1,=2"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	post(t, auth.NewClient(alice, fetch.Local()), server.URL, "x")
	if len(nonces) != 2 || <-nonces == "n;1,=2" || <-nonces != "n;1,=2" {
		t.Error("want a nonce of our own, then the server's, then no more")
	}
}

func TestRedirectIsNotSigned(t *testing.T) {
	target := serve(t, &auth.Options{Resolver: known}, echo)
	server := httptest.NewServer(http.RedirectHandler(target, http.StatusFound))
	defer server.Close()
	client := &http.Client{Transport: &auth.Transport{Signer: auth.Signer{Identity: alice}, Base: fetch.Local().Transport}}
	got := post(t, client, server.URL, "")
	if !strings.Contains(got, "not signed") {
		t.Error(got)
	}
}

func TestDefaultsDoNotFetchFromThisMachine(t *testing.T) {
	private := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("fetched") }))
	defer private.Close()
	stranger := identity(3, strings.Replace(private.URL, "http://127.0.0.1", "localhost", 1))
	got := post(t, auth.NewClient(stranger, fetch.Local()), serve(t, nil, echo), "")
	if !strings.HasPrefix(got, `401 {"error":"invalid_did"`) {
		t.Error(got)
	}
	for _, client := range []*http.Client{auth.NewClient(alice, nil), {Transport: &auth.Transport{Signer: auth.Signer{Identity: alice}}}} {
		if _, err := fetch.Get(t.Context(), client, private.URL, 1); !errors.Is(err, fetch.ErrNotPublic) {
			t.Error(err)
		}
	}
}

// acceptsOnlyTheOriginal checks that a proof is accepted only if it is the one that was made.
func acceptsOnlyTheOriginal(t *testing.T, m auth.Message, proof auth.Proof) {
	want, _ := auth.Parse(m)
	m.Proof = proof
	report := auth.Inspect(t.Context(), known, m, noon)
	if (report.Err() == nil) != (report.DID != "") || (report.Err() == nil && !bytes.Equal(report.Signature.Base, want.Base)) {
		t.Fatalf("%+v: %v", proof, report.Err())
	}
}

func fixedMessage() auth.Message {
	m := auth.Message{Method: "POST", TargetURI: origin + "/rpc?a=1", Body: []byte("{}")}
	m.Proof = auth.Signer{Identity: alice, Now: at(noon), Nonce: func() string { return `a;b,c="\` }}.Sign(m)
	return m
}

func TestChangedHeadersProperty(t *testing.T) {
	m := fixedMessage()
	if err := auth.Inspect(t.Context(), known, m, noon).Err(); err != nil {
		t.Fatal(err)
	}
	const syntax = ` "();=,:\*%@?1a`
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		p := m.Proof
		header := []*string{&p.ContentDigest, &p.SignatureInput, &p.Signature}[random.IntN(3)]
		i := random.IntN(len(*header))
		*header = (*header)[:i] + string(syntax[random.IntN(len(syntax))]) + (*header)[i+random.IntN(2):]
		acceptsOnlyTheOriginal(t, m, p)
	}
}

func FuzzSignatureHeaders(f *testing.F) {
	m := fixedMessage()
	f.Add(m.Proof.ContentDigest, m.Proof.SignatureInput, m.Proof.Signature)
	f.Add("", `a=("@path";x 1 ?0 @1 %"a");alg="ed25519";nonce=:AA==:, b`, "a=:AA==:")
	f.Fuzz(func(t *testing.T, digest, input, signature string) {
		acceptsOnlyTheOriginal(t, m, auth.Proof{ContentDigest: digest, SignatureInput: input, Signature: signature})
		auth.Challenge(http.Header{"Www-Authenticate": {"DIDWba " + input}})
	})
}
