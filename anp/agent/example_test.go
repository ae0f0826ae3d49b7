package agent_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

// site makes an identity on localhost, and a server that publishes it.
func site(path ...string) (*did.Identity, *http.ServeMux, *httptest.Server) {
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	id, err := did.New(strings.Replace(server.URL, "http://127.0.0.1", "localhost", 1), path...)
	if err != nil {
		log.Fatal(err)
	}
	return id, mux, server
}

func Example() {
	alice, aliceMux, aliceServer := site("alice")
	defer aliceServer.Close()
	aliceMux.Handle("/", alice.Handler())

	bob, bobMux, bobServer := site("bob")
	defer bobServer.Close()
	bobMux.Handle("/", agent.New(bob, agent.Profile{
		Name: "Greeter",
		Methods: []agent.Method{{
			Name: "greet",
			Handler: func(_ context.Context, caller string, _ json.RawMessage) (any, error) {
				d, err := did.Parse(caller)
				return "Hello, " + d.Path[0], err
			},
		}},
	}, &agent.Options{Auth: &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)}}))

	ctx := context.Background()
	client := agent.NewClient(alice, fetch.Local())
	for item, err := range client.Discover(ctx, bob.Host()) {
		if err != nil {
			log.Fatal(err)
		}
		remote, err := client.Open(ctx, item.URL)
		if err != nil {
			log.Fatal(err)
		}
		var greeting string
		err = remote.Call(ctx, "greet", nil, &greeting)
		fmt.Println(item.Name, greeting, err)
	}
	// Output: Greeter Hello, alice <nil>
}
