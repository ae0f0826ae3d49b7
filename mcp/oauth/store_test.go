package oauth

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/oauth2"
)

func expire(login *Login) { login.Token.Expiry = time.Unix(1, 0) }

// tokenSentTo returns the Authorization header that a server at address gets, and
// answers with status.
func tokenSentTo(store Store, address string, status int) (header string) {
	server := handlerTransport(func(w http.ResponseWriter, r *http.Request) {
		header = r.Header.Get("Authorization")
		w.WriteHeader(status)
	})
	resp, err := (&http.Client{Transport: store.Transport(address, server)}).Get(address)
	if err != nil {
		return err.Error()
	}
	resp.Body.Close()
	return header
}

func TestEachQueryHasItsOwnLogin(t *testing.T) {
	s := newSite(t)
	store := Store{Dir: t.TempDir()}
	for _, query := range []string{"?project=a&key=hunter2", "?project=b"} {
		login, err := LogIn(t.Context(), s.URL+"/mcp"+query, "http://127.0.0.1/callback", answering(url.Values{"code": {"code"}}), Options{ClientID: "test"})
		if err := errors.Join(err, store.Save(t.Context(), login)); err != nil || strings.Contains(string(login.encode()), "hunter2") {
			t.Fatalf("%v: %s", err, login.encode())
		}
	}
	for query, want := range map[string]string{"?key=hunter2&project=a": "Bearer access-1", "?project=b": "Bearer access-2", "?project=c": "", "": ""} {
		if got := tokenSentTo(store, s.URL+"/mcp"+query, http.StatusOK); got != want {
			t.Errorf("%q got %q, want %q", query, got, want)
		}
	}
}

// The file was written by the first release that had logins, for ?project=a.
func TestALoginOfVersion1OpensWholeAndSettlesOnOneURL(t *testing.T) {
	const server = "http://127.0.0.1:42799/mcp" // It is never dialled.
	store := Store{Dir: t.TempDir()}
	if err := os.CopyFS(store.Dir, os.DirFS("testdata/version1")); err != nil {
		t.Fatal(err)
	}
	names, _ := fs.Glob(os.DirFS(store.Dir), "*.json")
	written, _ := os.ReadFile("testdata/version1/" + names[0])
	login, err := store.Load(server + "?project=a")
	if err != nil || string(login.encode()) != string(written) {
		t.Fatalf("got %+v, %v", login, err)
	}
	login.Token.Expiry = time.Time{} // so that the test does not depend on the date
	if err := store.Save(t.Context(), login); err != nil {
		t.Fatal(err)
	}

	wantIn(t, tokenSentTo(store, server+"?projcet=a", http.StatusNotFound), "lab-access-token-1")
	wantIn(t, tokenSentTo(store, server+"?project=a", http.StatusOK), "lab-access-token-1")
	settled, err := store.Load(server + "?project=a")
	login.Version = 2
	login.QueryHash = hashQuery(&url.URL{RawQuery: "project=a"})
	if err != nil || string(settled.encode()) != string(login.encode()) {
		t.Errorf("got %+v, %v", settled, err)
	}
	for _, other := range []string{server, server + "?project=b"} {
		if got := tokenSentTo(store, other, http.StatusOK); got != "" {
			t.Errorf("%s got %q", other, got)
		}
	}
}

// startRefresh returns once a refresh is at the authorization server, and its
// caller has given up. finish lets that server answer.
func startRefresh(t *testing.T, s *site, store Store) (finish func()) {
	ctx, cancel := context.WithCancel(t.Context())
	finished := make(chan struct{})
	s.onIssue = func() {
		cancel()
		<-finished
	}
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+"/mcp", nil)
	_, err := store.Transport(s.URL+"/mcp", nil).RoundTrip(req) //nolint:bodyclose // It fails.
	wantIn(t, err, "canceled")
	return func() { close(finished) }
}

func TestARefreshIsSavedBeforeTheProgramExits(t *testing.T) {
	s := newSite(t)
	store := savedLogin(t, s, expire)
	FinishRefreshes(startRefresh(t, s, store))
	defer refreshing.Unlock() // This program goes on.
	login, err := store.Load(s.URL + "/mcp")
	if err != nil || login.Token.RefreshToken != "refresh-2" {
		t.Errorf("got %+v, %v", login.Token, err)
	}
}

func TestLoggingOutDuringARefreshGetsTheNewTokens(t *testing.T) {
	s := newSite(t)
	store := savedLogin(t, s, expire)
	go startRefresh(t, s, store)()
	login, err := store.Delete(t.Context(), s.URL+"/mcp")
	if err != nil || login.Token.RefreshToken != "refresh-2" {
		t.Errorf("got %+v, %v", login.Token, err)
	}
	if _, err := store.Load(s.URL + "/mcp"); !errors.Is(err, ErrNoLogin) {
		t.Errorf("afterwards: %v", err)
	}
}

func TestATokenEndpointsErrorHasNoSecret(t *testing.T) {
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusInternalServerError)
		fmt.Fprintf(w, `{"error":"oops","error_description":"%s, %s"}`, r.FormValue("refresh_token"), r.Header.Get("Authorization"))
	}))
	defer issuer.Close()
	s := newSite(t)
	store := savedLogin(t, s, func(login *Login) {
		expire(login)
		login.TokenURL = issuer.URL
		login.ClientSecret = "hunter2"
		login.AuthStyle = oauth2.AuthStyleInHeader
	})
	wantIn(t, post(store, s, s.URL+"/mcp"), "oops [redacted], Basic [redacted]")
}

func TestAnotherIssuersErrorIsNotShown(t *testing.T) {
	answer := url.Values{"error": {"access_denied"}, "error_description": {"call 555-0100"}, "iss": {"https://other.example"}}
	_, err := LogIn(t.Context(), newSite(t).URL+"/mcp", "http://127.0.0.1/callback", answering(answer), Options{ClientID: "test"})
	if !strings.Contains(fmt.Sprint(err), "does not match") || strings.Contains(fmt.Sprint(err), "555-0100") {
		t.Errorf("got %v", err)
	}
}

func TestTheEndpointsOfAnIssuerAreNotGuessed(t *testing.T) {
	server := func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == metadataPath+"/mcp":
			fmt.Fprint(w, `{"resource":"https://mcp.example/mcp","authorization_servers":["https://auth.example"]}`)
		case r.URL.Path == "/mcp":
			w.WriteHeader(http.StatusUnauthorized)
		case r.Method == http.MethodGet:
			http.NotFound(w, r)
		default:
			t.Errorf("a request went to %s", r.URL)
		}
	}
	_, err := LogIn(t.Context(), "https://mcp.example/mcp", "http://127.0.0.1/callback", nil, Options{Transport: handlerTransport(server)})
	wantIn(t, err, "publishes no metadata")
}

func TestNoRedirectLeadsFromHTTPSToHTTP(t *testing.T) {
	server := func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Scheme == "http":
			t.Errorf("a request went to %s", r.URL)
		case r.URL.Path == "/mcp":
			w.WriteHeader(http.StatusUnauthorized)
		default:
			http.Redirect(w, r, "http://mcp.example/metadata", http.StatusFound)
		}
	}
	_, err := LogIn(t.Context(), "https://mcp.example/mcp", "", nil, Options{Transport: handlerTransport(server)})
	wantIn(t, err, "from https to http")
}
