package stack_test

import (
	"math/rand/v2"
	"net/netip"
	"testing"

	"example.com/protocols/anp/fetch"
	"example.com/protocols/mcp/httpserve"
)

// The anp module imports none of our others, so the rule for public addresses is
// written twice. This compares the two rules, and connects to nothing.
func TestTheAddressGuardsAgree(t *testing.T) {
	compare := func(ip netip.Addr) {
		if httpserve.IsPublic(ip) != fetch.IsPublic(ip) {
			t.Fatalf("%s: httpserve says %v, and fetch %v", ip, httpserve.IsPublic(ip), fetch.IsPublic(ip))
		}
	}
	for text, public := range map[string]bool{
		"192.0.2.1": false, "2001:db8::1": false, "100::1": false, "64:ff9b::808:808": true,
		"64:ff9b::a00:1": false, "::ffff:10.0.0.1": false, "8.8.8.8": true, "2606:4700::1": true,
	} {
		ip := netip.MustParseAddr(text)
		compare(ip)
		if httpserve.IsPublic(ip) != public {
			t.Errorf("%s: public must be %v", ip, public)
		}
	}

	// Go through the prefixes by which special ranges differ.
	random := rand.New(rand.NewPCG(1, 2))
	for high := range 1 << 16 {
		a, b := byte(high>>8), byte(high)
		for _, c := range []byte{0, 2, 100, 113, byte(random.Uint32())} {
			compare(netip.AddrFrom4([4]byte{a, b, c, 1}))
		}
		compare(netip.AddrFrom16([16]byte{a, b, 15: 1}))
		compare(netip.AddrFrom16([16]byte{0x20, 0x01, a, b, 15: 1}))
	}
}
