package httpserve_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"testing"

	"example.com/protocols/mcp/httpserve"
)

func TestARedirectToAnotherOriginTakesTheOtherTransport(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("sent to another origin") }))
	defer other.Close()
	named := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusFound))
	defer named.Close()

	errElsewhere := errors.New("elsewhere")
	refusedURL := ""
	refuse := httpserve.Refuse(func(u *url.URL) error {
		refusedURL = u.String()
		return errElsewhere
	})
	client := &http.Client{Transport: httpserve.ByOrigin([]string{named.URL}, named.Client().Transport, refuse)}
	resp, err := client.Get(named.URL)
	if err == nil {
		resp.Body.Close()
	}
	if !errors.Is(err, errElsewhere) || refusedURL != other.URL {
		t.Errorf("got %v for %q, want a refusal of %s", err, refusedURL, other.URL)
	}
}

func TestAnAliasKeepsTheSchemeAndThePort(t *testing.T) {
	for host, want := range map[string][]string{
		"LOCALHOST:8080": {"http://localhost:8080", "http://[::1]:8080"},
		"localhost:80":   {"http://localhost", "http://[::1]"},
		"localhost":      {"http://localhost", "http://[::1]"},
	} {
		got := httpserve.Origins(&url.URL{Scheme: "http", Host: host}, "::1")
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", host, got, want)
		}
	}
}
