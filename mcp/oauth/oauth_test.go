package oauth

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/oauth2"

	"example.com/protocols/mcp/httpserve"
)

// A site is an MCP server at /mcp and its authorization server in one. Each
// refresh token works once.
type site struct {
	*httptest.Server

	mu          sync.Mutex
	resource    string // what its metadata says
	metadataURL string // what its 401 says
	moreIssuers string // added to the list in its metadata
	tokens      int    // how many it has issued; only the newest works
	paths       []string
	onIssue     func() // runs before each token request is answered
}

func newSite(t *testing.T) *site {
	s := &site{}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	s.resource = s.URL + "/mcp"
	s.metadataURL = s.URL + "/metadata"
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paths = append(s.paths, r.URL.Path)
	w.Header().Set("Content-Type", "application/json")
	switch r.URL.Path {
	case "/mcp":
		if r.Header.Get("Authorization") != fmt.Sprint("Bearer access-", s.tokens) {
			w.Header().Set("WWW-Authenticate", fmt.Sprintf("Bearer resource_metadata=%q", s.metadataURL))
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.Copy(w, r.Body)
	case "/away":
		http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusTemporaryRedirect)
	case "/metadata":
		fmt.Fprintf(w, `{"resource":%q,"authorization_servers":[%q%s]}`, s.resource, s.URL+"/auth", s.moreIssuers)
	case "/.well-known/oauth-authorization-server/auth":
		fmt.Fprintf(w, `{"issuer":"%[1]s/auth","authorization_endpoint":"%[1]s/agree","token_endpoint":"%[1]s/issue",
			"code_challenge_methods_supported":["S256"]}`, s.URL)
	case "/issue":
		if s.onIssue != nil {
			s.onIssue()
		}
		isValid := r.FormValue("code") == "code" || r.FormValue("refresh_token") == fmt.Sprint("refresh-", s.tokens)
		if !isValid || r.FormValue("resource") != s.resource {
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(w, `{"error":"invalid_grant","sent":%q}`, r.Form.Encode())
			return
		}
		s.tokens++
		fmt.Fprintf(w, `{"access_token":"access-%[1]d","refresh_token":"refresh-%[1]d","expires_in":3600}`, s.tokens)
	default:
		http.NotFound(w, r)
	}
}

func answering(answer url.Values) Browser {
	return func(_ context.Context, address string) (url.Values, error) {
		answer.Set("state", queryOf(address).Get("state"))
		return answer, nil
	}
}

func (s *site) logIn(ctx context.Context) (*Login, error) {
	return LogIn(ctx, s.URL+"/mcp", "http://127.0.0.1/callback", answering(url.Values{"code": {"code"}}), Options{ClientID: "test"})
}

// savedLogin logs in to s, lets change alter the login, and saves it.
func savedLogin(t *testing.T, s *site, change func(*Login)) Store {
	login, err := s.logIn(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	change(login)
	store := Store{Dir: t.TempDir() + "/logins"}
	if err := store.Save(t.Context(), login); err != nil {
		t.Fatal(err)
	}
	return store
}

// post sends "hello" to address with the login for s, and returns the status and the reply.
func post(store Store, s *site, address string) string {
	client := &http.Client{Transport: store.Transport(s.URL+"/mcp", http.DefaultTransport)}
	resp, err := client.Post(address, "text/plain", strings.NewReader("hello"))
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return fmt.Sprintf("%d %s", resp.StatusCode, body)
}

func wantIn(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("no %q in %v", want, got)
	}
}

func TestTheResourceMustCoverTheServer(t *testing.T) {
	for path, isRight := range map[string]bool{"/mcp": true, "/mcp/": true, "/": true, "": true, "/m": false, "/mcp/a": false, "0/mcp": false} {
		s := newSite(t)
		s.resource = s.URL + path
		login, err := s.logIn(t.Context())
		if !isRight {
			wantIn(t, err, "about another server")
		} else if err != nil || login.Resource != s.resource {
			t.Errorf("%q: %+v, %v", path, login, err)
		}
	}
}

func TestLoginsThatFail(t *testing.T) {
	s := newSite(t)
	logIn := func(answer url.Values, clientID string) error {
		_, err := LogIn(t.Context(), s.URL+"/mcp", "http://127.0.0.1/callback", answering(answer), Options{ClientID: clientID})
		return err
	}
	wantIn(t, logIn(url.Values{"error": {"access_denied"}}, "test"), "refused the login: access_denied")
	wantIn(t, logIn(url.Values{"code": {"code"}, "iss": {"https://other.example"}}, "test"), "does not match")
	if err := logIn(nil, ""); !errors.Is(err, ErrNeedsClientID) {
		t.Errorf("with no way to register: %v", err)
	}
	err := logIn(url.Values{"code": {"s3cret"}}, "test")
	if !strings.HasSuffix(fmt.Sprint(err), "(HTTP 400): invalid_grant") {
		t.Errorf("with a wrong code: %v", err)
	}

	neverSent := Options{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("it was sent")
	}}}
	_, err = LogIn(t.Context(), "http://mcp.example/mcp", "", nil, neverSent)
	wantIn(t, err, "needs an https URL")
}

func TestAPublicServerCannotReachPrivateAddresses(t *testing.T) {
	public := newSite(t)
	private := newSite(t)
	store := savedLogin(t, public, func(login *Login) {
		login.Private = false
		login.TokenURL = private.URL + "/issue"
		login.Token.Expiry = time.Unix(1, 0)
	})
	wantIn(t, post(store, public, public.URL+"/mcp"), "not a public address")

	original := isPrivateServer
	defer func() { isPrivateServer = original }()
	isPrivateServer = func(*url.URL, net.Addr) bool { return false }
	public.metadataURL = private.URL + "/metadata"
	if _, err := public.logIn(t.Context()); !errors.Is(err, httpserve.ErrNotPublic) {
		t.Errorf("the metadata: %v", err)
	}
	if err := checkAddress(t.Context(), private.URL+"/agree", false); !errors.Is(err, httpserve.ErrNotPublic) {
		t.Errorf("the browser's address: %v", err)
	}
	wantIn(t, checkAddress(t.Context(), "file:///a", true), "not an http or https URL")
	if len(private.paths) > 0 {
		t.Errorf("the private server was asked for %q", private.paths)
	}
}

func TestTheFirstRequestFollowsNoRedirectToAnotherServer(t *testing.T) {
	private := newSite(t)
	public := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost { // Then we try GET, as for HTTP+SSE.
			w.WriteHeader(http.StatusMethodNotAllowed)
			return
		}
		http.Redirect(w, r, private.URL+"/mcp", http.StatusFound)
	}))
	defer public.Close()
	_, err := LogIn(t.Context(), public.URL, "", nil, Options{})
	wantIn(t, err, "a redirect leads to another server")
	if len(private.paths) > 0 {
		t.Errorf("the other server was asked for %q", private.paths)
	}
}

func TestUnusualWaysToWriteAnAddress(t *testing.T) {
	for host, want := range map[string]bool{
		"127.1": true, "2130706433": true, "0x7F.0.0.1": true, "0177.0.0.1.": true, "0x7f000001": true, "app.localhost": true,
		"163.com": false, "localhost.example": false, "auth0": false, "192.0.2.1": false,
	} {
		if isUnusualAddress(host) != want {
			t.Errorf("%s: want %v", host, want)
		}
	}
}

func TestOnlyTheFirstIssuerIsUsed(t *testing.T) {
	s := newSite(t)
	s.moreIssuers = `,"http://unused.example"`
	login, err := s.logIn(t.Context())
	if err != nil || login.TokenURL != s.URL+"/issue" {
		t.Errorf("got %+v, %v", login, err)
	}
}

// handlerTransport gives every request to a handler, and opens no connection.
type handlerTransport http.HandlerFunc

func (h handlerTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	h(reply, req)
	return reply.Result(), nil
}

func TestTokensAreNotRevokedOverHTTP(t *testing.T) {
	issuer := func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			t.Errorf("a token went to %s", r.URL)
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"issuer":"https://auth.example","revocation_endpoint":"http://auth.example/revoke"}`)
	}
	login := Login{Issuer: "https://auth.example", Token: &oauth2.Token{AccessToken: "access"}}
	_, err := login.Revoke(t.Context(), Options{Transport: handlerTransport(issuer)})
	wantIn(t, err, "needs an https URL")
}

func TestOneRefreshServesEveryone(t *testing.T) {
	for name, expire := range map[string]func(*Login){
		"by our clock":  func(login *Login) { login.Token.Expiry = time.Unix(1, 0) },
		"by the server": func(login *Login) { login.Token.AccessToken = "stale" },
	} {
		s := newSite(t)
		store := savedLogin(t, s, expire)
		var programs sync.WaitGroup
		for range 8 {
			programs.Go(func() { wantIn(t, post(store, s, s.URL+"/mcp"), "200 hello") })
		}
		programs.Wait()
		if s.tokens != 2 {
			t.Errorf("expired %s: %d tokens were issued", name, s.tokens)
		}
	}
}

func TestAnEndedLoginGivesTheServers401AndItsReason(t *testing.T) {
	s := newSite(t)
	store := savedLogin(t, s, func(login *Login) { login.Token = &oauth2.Token{AccessToken: "stale", RefreshToken: "stale"} })
	got := post(store, s, s.URL+"/mcp")
	wantIn(t, got, "HTTP 401")
	wantIn(t, got, "(HTTP 400): invalid_grant")
}

func TestTokensStayWithTheirServer(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "header %q", r.Header.Get("Authorization"))
		if string(body) != "hello" {
			t.Errorf("another server got %s", body)
		}
	}))
	defer other.Close()
	s := newSite(t)
	store := savedLogin(t, s, func(*Login) {})
	wantIn(t, post(store, s, other.URL), `header ""`)
	wantIn(t, post(store, s, s.URL+"/away?to="+other.URL), `header ""`)

	store = savedLogin(t, s, func(login *Login) {
		login.TokenURL = s.URL + "/away?to=" + other.URL
		login.Token.Expiry = time.Unix(1, 0)
	})
	wantIn(t, post(store, s, s.URL+"/mcp"), "a redirect leads to another server")
}

func TestStore(t *testing.T) {
	s := newSite(t)
	store := savedLogin(t, s, func(*Login) {})
	path := store.path(s.URL+"/mcp", "")
	for name, want := range map[string]os.FileMode{store.Dir: 0o700, path: 0o600} {
		info, err := os.Stat(name)
		if err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
	login, err := store.Load(s.URL + "/mcp/")
	if err != nil || login.Version != 2 {
		t.Errorf("got %+v, %v", login, err)
	}
	if _, err := store.Load(s.URL + "/other"); !errors.Is(err, ErrNoLogin) {
		t.Errorf("another path: %v", err)
	}
	for content, want := range map[string]string{`{"version":3,"token":7}`: "needs a newer program", `null`: "damaged", `{"ver`: "damaged"} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		wantIn(t, post(store, s, s.URL+"/mcp"), want)
	}
}

func TestCallbackTakesOnlyItsOwnAnswer(t *testing.T) {
	callback, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	defer callback.Close()
	go func() {
		for _, query := range []string{"?code=forged", "?code=forged&state=other", "?code=real&state=ours"} {
			if resp, err := http.Get(callback.URL() + query); err == nil {
				resp.Body.Close()
			}
		}
	}()
	answer, err := callback.Wait(t.Context(), "https://auth.example/agree?state=ours")
	if answer.Get("code") != "real" {
		t.Errorf("got %v, %v", answer, err)
	}
}

func TestMetadataHasLimits(t *testing.T) {
	for _, piece := range []string{" ", "["} {
		endless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			for r.Context().Err() == nil {
				fmt.Fprint(w, strings.Repeat(piece, 4096))
			}
		}))
		s := newSite(t)
		s.metadataURL = endless.URL
		_, err := s.logIn(t.Context())
		wantIn(t, err, "over the limit")
		endless.Close()
	}
}
