package httpserve_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/protocols/mcp/httpserve"
)

func TestSameOrigin(t *testing.T) {
	for _, test := range []struct {
		a, b string
		want bool
	}{
		{"https://hook.example", "https://HOOK.example:443/x?y", true},
		{"http://hook.example:80", "http://hook.example:/", true},
		{"http://[::1]:80", "http://[::1]", true},
		{"https://hook.example", "http://hook.example", false},
		{"https://hook.example:80", "https://hook.example", false},
		{"https://hook.example:8443", "https://hook.example", false},
		{"https://hook.example", "https://hook.example@evil.example", false},
	} {
		a, errA := httpserve.ParseURL(test.a)
		b, errB := httpserve.ParseURL(test.b)
		if err := errors.Join(errA, errB); err != nil {
			t.Fatal(err)
		}
		if got := httpserve.SameOrigin(a, b); got != test.want {
			t.Errorf("SameOrigin(%s, %s) = %v", a, b, got)
		}
	}
}

func TestIsLoopback(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "LOCALHOST:80": true, "127.0.0.2:1": true, "[::1]:80": true, "[::1]": true, "::1": true,
		"": false, "localhost.evil.example": false, "127.0.0.1.evil.example": false, "0.0.0.0": false,
	} {
		if got := httpserve.IsLoopback(host); got != want {
			t.Errorf("IsLoopback(%q) = %v", host, got)
		}
	}
}

func TestErrorsLeaveOutCredentials(t *testing.T) {
	for _, raw := range []string{"ftp://me:SECRET@host/", "http://me:SECRET@:80", "host/x?key=SECRET", "http://host/%zz#SECRET"} {
		if _, err := httpserve.ParseURL(raw); err == nil || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("ParseURL(%q): %v", raw, err)
		}
	}
}

func TestPublicTransportRefusesThisMachine(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the request was sent")
	}))
	defer server.Close()
	resp, err := (&http.Client{Transport: httpserve.PublicTransport()}).Get(server.URL)
	if err == nil {
		resp.Body.Close()
	}
	if !errors.Is(err, httpserve.ErrNotPublic) {
		t.Errorf("got %v", err)
	}
}
