package httpserve_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"example.com/protocols/mcp/httpserve"
)

var hello = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, "hello ", httpserve.Caller(r.Context()))
})

func Example() {
	opts := &httpserve.Options{Tokens: httpserve.Tokens{"a-long-random-token": "alice"}}
	listener, err := httpserve.Listen("0", opts)
	if err != nil {
		panic(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		req, _ := http.NewRequest(http.MethodGet, listener.URL, nil)
		req.Header.Set("Authorization", "Bearer a-long-random-token")
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			panic(err)
		}
		defer resp.Body.Close()
		reply, _ := io.ReadAll(resp.Body)
		fmt.Println(string(reply))
	}()
	fmt.Println(listener.Serve(ctx, httpserve.Guard(opts.PublicURL, opts.Tokens.Require(hello))))
	// Output:
	// hello alice
	// <nil>
}

func TestListen(t *testing.T) {
	const local = `^http://127\.0\.0\.1:[1-9]\d*$`
	tokens := httpserve.Tokens{"sesame": "alice"}
	for _, c := range []struct {
		addr string
		opts *httpserve.Options
		want string // matches the URL or the error
	}{
		{"", nil, local},
		{"0", nil, local},
		{":0", nil, local},
		{"0", &httpserve.Options{PublicURL: "https://math.example/a/", Tokens: tokens}, `^https://math\.example/a$`},
		{"0", &httpserve.Options{PublicURL: "https://math.example", Open: true}, `^https://math\.example$`},
		{"0", &httpserve.Options{PublicURL: "https://math.example"}, "needs bearer tokens"},
		{"0.0.0.0:0", nil, "needs bearer tokens"},
		{"[::]:0", nil, "needs bearer tokens"},
		{"0", &httpserve.Options{PublicURL: "math.example", Tokens: tokens}, "must look like"},
		{"0", &httpserve.Options{PublicURL: "https://me:pw@math.example", Tokens: tokens}, "must look like"},
		{"99999", nil, "want HOST:PORT"},
		{"http://127.0.0.1:0", nil, "want HOST:PORT"},
	} {
		listener, err := httpserve.Listen(c.addr, c.opts)
		got := fmt.Sprint(err)
		if err == nil {
			got = listener.URL
			listener.Close()
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("Listen(%q, %+v) = %s, want %s", c.addr, c.opts, got, c.want)
		}
	}
}

func TestServeFinishesCallsAndEndsStreams(t *testing.T) {
	listener, err := httpserve.Listen("0", nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() {
		served <- listener.Serve(ctx, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			stop()
			fmt.Fprint(w, "on stop: ", r.Context().Err())
			<-r.Context().Done()
			fmt.Fprint(w, "; then: ", r.Context().Err())
		}))
	}()
	resp, err := http.Get(listener.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil || string(body) != "on stop: <nil>; then: context canceled" {
		t.Errorf("got %q, %v", body, err)
	}
	if err := <-served; err != nil || !errors.Is(listener.Close(), net.ErrClosed) {
		t.Errorf("Serve returned %v, or left the port open", err)
	}
}

func TestServeLimitsHeaders(t *testing.T) {
	listener, err := httpserve.Listen("0", nil)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = listener.Serve(t.Context(), hello) }()
	for size, want := range map[int]int{63 << 10: http.StatusOK, 80 << 10: http.StatusRequestHeaderFieldsTooLarge} {
		resp, err := http.Get(listener.URL + "/" + strings.Repeat("a", size))
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		if resp.StatusCode != want {
			t.Errorf("%d bytes: %s", size, resp.Status)
		}
	}
}

// ask sends handler a request that arrived on the interface with address ip.
func ask(handler http.Handler, ip, host, header, value string) *httptest.ResponseRecorder {
	ctx := context.WithValue(context.Background(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP(ip)})
	req := httptest.NewRequestWithContext(ctx, http.MethodGet, "http://"+host, nil)
	req.Header.Set(header, value)
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, req)
	return reply
}

func TestGuard(t *testing.T) {
	for _, c := range []struct {
		public, ip, host, origin string
		want                     int
	}{
		{"", "127.0.0.1", "127.0.0.1:8080", "", 200},
		{"", "::1", "[::1]:8080", "http://[::1]:8080", 200},
		{"", "127.0.0.1", "LOCALHOST:8080", "http://localhost:8080", 200},
		{"", "127.0.0.1", "localhost:8080", "http://localhost:3000", 403},
		{"", "127.0.0.1", "localhost:8080", "null", 403},
		{"", "127.0.0.1", "page.example:8080", "http://page.example:8080", 403},
		{"", "127.0.0.1", "localhost.page.example", "", 403},
		{"https://math.example:443/a", "127.0.0.1", "math.example", "https://math.example", 200},
		{"https://math.example", "127.0.0.1", "localhost:8080", "https://math.example", 200},
		{"https://math.example", "127.0.0.1", "math.example", "https://page.example", 403},
		{"", "192.0.2.1", "desk.example:8080", "", 200},
		{"", "192.0.2.1", "desk.example:8080", "https://page.example", 403},
	} {
		got := ask(httpserve.Guard(c.public, hello), c.ip, c.host, "Origin", c.origin).Code
		if got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestRequire(t *testing.T) {
	tokens := httpserve.Tokens{"sesame": "alice", "swordfish": "bob"}
	for _, c := range []struct {
		tokens                  httpserve.Tokens
		ip, authorization, want string
	}{
		{nil, "127.0.0.1", "", "200 hello "},
		{nil, "192.0.2.1", "", "401"},
		{tokens, "127.0.0.1", "", "401"},
		{tokens, "192.0.2.1", "Bearer sesam", "401"},
		{tokens, "192.0.2.1", "Basic sesame", "401"},
		{tokens, "192.0.2.1", "Bearer sesame", "200 hello alice"},
		{tokens, "192.0.2.1", "bearer  swordfish", "200 hello bob"},
	} {
		reply := ask(c.tokens.Require(hello), c.ip, "localhost", "Authorization", c.authorization)
		got := fmt.Sprint(reply.Code, " ", reply.Body)
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestParseTokens(t *testing.T) {
	const a, b = "secret-secret-aa", "secret-secret-bb=="
	tokens, err := httpserve.ParseTokens(" alice=" + a + ",\r\n小明=" + b + "\n")
	if err != nil || !maps.Equal(tokens, httpserve.Tokens{a: "alice", b: "小明"}) {
		t.Errorf("got %v, %v", tokens, err)
	}
	for _, text := range []string{
		"#alice=" + a + "\nbob=" + b,
		"  # alice=" + a + "\rbob=" + b,
		"\uFEFFbob=" + b,
		"bob=" + b + ";",
	} {
		tokens, err := httpserve.ParseTokens(text)
		if err != nil || !maps.Equal(tokens, httpserve.Tokens{b: "bob"}) {
			t.Errorf("ParseTokens(%q) = %v, %v; want only bob", text, tokens, err)
		}
	}
	tokens, err = httpserve.ParseTokens("alice=" + a + ";bob=" + b)
	if err != nil || !maps.Equal(tokens, httpserve.Tokens{a: "alice", b: "bob"}) {
		t.Errorf("with a semicolon: got %v, %v", tokens, err)
	}
	for _, text := range []string{
		a, b, "=" + a, "alice=secret", "alice=" + a + " bob=" + a,
		"#alice=" + a, ",", "bob=" + b + ",#alice=" + a, "alice=" + a + " # mine",
		`"alice=` + a + `"`, "alice='" + a + "'", "alice=“" + a + "”",
		"alice=" + a + "，bob=" + b, "alice=" + a + "|bob=" + b, "PROTOCOLS_TOKENS=alice=" + a,
		"bob=" + b + "\n\uFEFFalice=" + a,
	} {
		if _, err := httpserve.ParseTokens(text); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("ParseTokens(%q): %v", text, err)
		}
	}
}
