package did_test

import (
	"crypto/ed25519"
	"fmt"
	"log"

	"example.com/protocols/anp/did"
)

func ExampleParse() {
	d, err := did.Parse("did:wba:example.com%3A3000:user:alice")
	fmt.Println(d.URL(), err)
	// Output: https://example.com:3000/user/alice/did.json <nil>
}

func ExampleInspect() {
	demoKey := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)) // did.New makes a secret one
	alice, err := did.FromKey(demoKey, "alice.example")
	if err != nil {
		log.Fatal(err)
	}
	_, checks := did.Inspect(alice.DID, alice.Document())
	for _, check := range checks {
		fmt.Println(check.Name, check.Err == nil)
	}
	// Output:
	// did true
	// json true
	// id true
	// active true
	// proof-key true
	// fingerprint true
	// proof true
}
