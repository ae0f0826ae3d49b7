package a2aserve

import (
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

// The check only reads the address. It connects to nothing.
func TestOnlyPublicAddressesPass(t *testing.T) {
	const public = "8.8.8.8 2001:4860:4860::8888"
	const private = "127.0.0.1 ::1 10.0.0.1 172.16.0.1 192.168.0.1 169.254.169.254 100.100.100.200 0.0.0.0 0.1.2.3 " +
		"224.0.0.1 255.255.255.255 :: fd00::1 fe80::1%eth0 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: " +
		"192.0.0.8 198.18.0.1 240.0.0.1 2001::1 fec0::1 ::10.0.0.1"
	guard, _ := newAddressGuard(Push{})
	for address := range strings.FieldsSeq(public + " " + private) {
		err := guard.check(t.Context(), "http://"+net.JoinHostPort(strings.Replace(address, "%", "%25", 1), "80"))
		if (err == nil) != slices.Contains(strings.Fields(public), address) {
			t.Errorf("%s: %v", address, err)
		}
	}
}

// A name that passed the check may resolve to something else when it is dialled.
func TestDialIsGuardedToo(t *testing.T) {
	inside := httptest.NewServer(http.NotFoundHandler())
	defer inside.Close()
	guard, _ := newAddressGuard(Push{})
	resp, err := guard.client.Get(inside.URL)
	if err == nil {
		resp.Body.Close()
	}
	if err == nil || !strings.Contains(err.Error(), "not a public address") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestAllowedOrigins(t *testing.T) {
	for _, test := range []struct {
		origin, webhook string
		allowed         bool
	}{
		{origin: "https://hook.example:443", webhook: "https://hook.example/x", allowed: true},
		{origin: "https://hook.example", webhook: "https://HOOK.example:443/x", allowed: true},
		{origin: "http://[::1]", webhook: "http://[::1]:9000", allowed: true},
		{origin: "https://hook.example:443", webhook: "https://hook.example:8443/x"},
		{origin: "https://hook.example", webhook: "http://hook.example"},
		{origin: "https://hook.example", webhook: "https://hook.example.other.example"},
	} {
		guard, _ := newAddressGuard(Push{Origins: []string{test.origin}})
		if err := guard.check(t.Context(), test.webhook); (err == nil) != test.allowed {
			t.Errorf("%+v: %v", test, err)
		}
	}
}
