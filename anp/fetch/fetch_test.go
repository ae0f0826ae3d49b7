package fetch

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strconv"
	"strings"
	"testing"
)

// The addresses here are only classified. No test dials beyond its own listeners.
func TestIsPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808",
		false: `127.0.0.1 127.8.8.8 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200
			192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 fe80::1 fe80::1%eth0
			fd00:ec2::254 fec0::1 ff02::1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1 2002:a00:1::%eth0`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			got := IsPublic(netip.MustParseAddr(address))
			if got != want {
				t.Errorf("IsPublic(%s) = %v", address, got)
			}
		}
	}
}

// forbiddenServer returns the URL of a loopback server that nothing may connect to.
func forbiddenServer(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("fetched") }))
	t.Cleanup(server.Close)
	return server.URL
}

func TestPublicRefusesThisMachine(t *testing.T) {
	url := forbiddenServer(t)
	for _, url := range []string{url, strings.Replace(url, "http:", "https:", 1), strings.Replace(url, "127.0.0.1", "LocalHost", 1)} {
		if _, err := Get(t.Context(), Public(), url, 100); !errors.Is(err, ErrNotPublic) {
			t.Errorf("%s: %v", url, err)
		}
	}
}

// A public name that resolves to a private address gets past the look at the
// URL, so the transport must refuse it too.
func TestAddressIsCheckedWhenConnecting(t *testing.T) {
	if _, err := Get(t.Context(), &http.Client{Transport: public}, forbiddenServer(t), 100); !errors.Is(err, ErrNotPublic) {
		t.Fatal(err)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestRedirectToPrivateAddressIsNotFollowed(t *testing.T) {
	redirector := httptest.NewServer(http.RedirectHandler(forbiddenServer(t), http.StatusFound))
	defer redirector.Close()
	client := &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		if r.Response == nil { // the first hop plays a public server
			return Local().Transport.RoundTrip(r)
		}
		return Public().Transport.RoundTrip(r)
	})}
	if _, err := Get(t.Context(), client, redirector.URL, 100); !errors.Is(err, ErrNotPublic) {
		t.Fatal(err)
	}
}

func TestOnlyLocalhostIsExcepted(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "localhost:80": true, "127.0.0.1:1": true, "[::1]:1": true,
		"": false, "localhost.example": false, "a.localhost": false, "10.0.0.1": false, "0.0.0.0": false,
	} {
		got := For(host).Transport.(guard).localhost
		if got != want {
			t.Errorf("For(%q) allows localhost: %v", host, got)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.URL.RawQuery)
		_, _ = w.Write(make([]byte, n))
	}))
	defer server.Close()
	for size, ok := range map[int]bool{1000: true, 1001: false, 10 << 20: false} {
		if _, err := Get(t.Context(), Local(), fmt.Sprint(server.URL, "?", size), 1000); (err == nil) != ok {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}
