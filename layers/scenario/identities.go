package scenario

// This file gives the sites of a scene their DIDs.

import (
	"crypto/ed25519"
	"crypto/sha256"
	"net/http"
	"strings"

	"example.com/protocols/anp/did"
	"example.com/protocols/layers/lab"
	"example.com/protocols/layers/wire"
)

// demoIdentity returns the DID of a site. Anyone can work out its key from this
// file. That keeps transcripts the same from run to run; never do it for a real key.
func demoIdentity(site string) *did.Identity {
	seed := sha256.Sum256([]byte("demo key of " + site))
	id, err := did.FromKey(ed25519.NewKeyFromSeed(seed[:]), site+lab.Domain)
	if err != nil {
		panic(err) // The names are constants of this package.
	}
	return id
}

// impostor returns an identity that has victim's DID but another key.
func impostor(victim *did.Identity) *did.Identity {
	fake := *victim
	fake.Key = demoIdentity("mallory").Key
	return &fake
}

// publishDID gives a site a DID, and serves its document there.
func (s *stage) publishDID(site string) *did.Identity {
	id := demoIdentity(site)
	s.Handle(wire.ANP, id.Host()+id.DocumentPath(), id.Handler())
	return id
}

// resolver returns a DID resolver whose requests are recorded as coming from caller.
func (s *stage) resolver(caller string) *did.Resolver {
	// Keep no idle connections: documents are cached, and a scene may have 2,000 sites.
	transport := &http.Transport{DialTLSContext: s.Dialer(caller), MaxIdleConnsPerHost: -1}
	return did.NewResolver(&http.Client{Transport: transport}, nil)
}

// siteOf returns the short name of a DID's site, such as "alice".
func siteOf(id string) string {
	name, _ := did.Parse(id) // It was verified, so it parses.
	return strings.TrimSuffix(name.Host, lab.Domain)
}
