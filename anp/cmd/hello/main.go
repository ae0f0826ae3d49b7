// Hello is an ANP agent and one signed call to it, in one file.
//
// ANP has no accounts and no API keys. Everyone has a DID (decentralized
// identifier), which is a name that points to a file on the owner's web site.
// That file is the DID document, and it holds the owner's public key.
//
// Alice signs her call with her private key. The agent, Bob, fetches her DID
// document and checks the signature. Both run in this program:
//
//	go run ./anp/cmd/hello
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

func main() {
	// 1. Alice publishes her DID document on her web site.
	alice, aliceSite := newIdentity("alice")
	go func() { log.Fatal(http.Serve(aliceSite, alice.Handler())) }()
	fmt.Println("Alice's DID, the name that leads to her public key:", alice.DID)

	// 2. Bob offers one method. His resolver fetches the DID document of each
	// caller. fetch.Local lets it do so from this machine.
	bob, bobSite := newIdentity("bob")
	profile := agent.Profile{Name: "Bob", Methods: []agent.Method{{Name: "greet", Handler: greet}}}
	options := &agent.Options{Auth: &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)}}
	go func() { log.Fatal(http.Serve(bobSite, agent.New(bob, profile, options))) }()
	url := bob.Origin() + "/rpc"

	// 3. This HTTP client signs each request with Alice's private key.
	fmt.Println("\nA signed call:")
	call(auth.NewClient(alice, fetch.Local()), url)

	// 4. This one does not, so Bob refuses the call.
	fmt.Println("\nAn unsigned call:")
	call(fetch.Local(), url)
}

// newIdentity opens a port for a web site. It makes a key pair, and a DID that
// points to that site.
func newIdentity(name string) (*did.Identity, net.Listener) {
	site, err := net.Listen("tcp", "127.0.0.1:0") // Port 0 picks a free port.
	if err != nil {
		log.Fatal(err)
	}
	identity, err := did.New(fmt.Sprint("localhost:", site.Addr().(*net.TCPAddr).Port), name)
	if err != nil {
		log.Fatal(err)
	}
	return identity, site
}

// greet runs only after Bob has checked the signature. caller is the signer's DID.
func greet(_ context.Context, caller string, _ json.RawMessage) (any, error) {
	fmt.Println("  Bob verified", caller)
	return "Hello!", nil
}

// call sends a JSON-RPC request, and prints its signature headers and the reply.
func call(client *http.Client, url string) {
	body := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"greet"}`)
	resp, err := client.Post(url, "application/json", body)
	if err != nil {
		log.Fatal(err)
	}
	defer resp.Body.Close()

	// The three headers are the hash of the body, what was signed and by whom,
	// and the signature itself.
	for _, name := range []string{"Content-Digest", "Signature-Input", "Signature"} {
		for _, value := range resp.Request.Header.Values(name) {
			fmt.Printf("  The request had %s: %s\n", name, value)
		}
	}
	reply, _ := io.ReadAll(resp.Body) // If this fails, we print the part that arrived.
	fmt.Println("  Bob answered", resp.Status, strings.TrimSpace(string(reply)))
}
