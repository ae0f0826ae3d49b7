package probe

import (
	"net/netip"
	"testing"
)

func TestAProgramsPortCannotGoToAnotherProgram(t *testing.T) {
	given := map[string]bool{}
	for range 100 {
		addr, err := freeAddress()
		if err != nil {
			t.Fatal(err)
		}
		if given[addr] || netip.MustParseAddrPort(addr).Port() >= 32768 {
			t.Errorf("%s was given before, or the system may give it out", addr)
		}
		given[addr] = true
	}
}
