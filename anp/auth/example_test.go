package auth_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

func Example() {
	alice, err := did.New("alice.example")
	if err != nil {
		log.Fatal(err)
	}
	m := auth.Message{Method: "POST", TargetURI: "https://bank.example/rpc", Body: []byte("pay 5")}
	m.Proof = auth.Signer{Identity: alice}.Sign(m)

	// A real server would use did.NewResolver, which fetches the document.
	resolver := documents{alice.DID: alice.Document()}
	report := auth.Inspect(context.Background(), resolver, m, time.Now())
	fmt.Println(report.DID == alice.DID, report.Err())

	m.TargetURI = "https://other.example/rpc"
	report = auth.Inspect(context.Background(), resolver, m, time.Now())
	fmt.Println(report.Err())
	// Output:
	// true <nil>
	// invalid_signature: the signature does not fit: the signer saw another method, URL or header, or used another key
}
