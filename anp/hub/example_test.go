package hub_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub"
)

func Example() {
	// One server on localhost holds the hub and both DID documents.
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	defer server.Close()
	h := hub.New(server.URL, &hub.Options{Resolver: did.NewResolver(fetch.Local(), nil)})
	defer h.Close()
	mux.Handle("/hub", h)

	ctx := context.Background()
	join := func(name string, skills map[string]hub.Handler) *hub.Agent {
		id, err := did.New(fmt.Sprint("localhost:", server.Listener.Addr().(*net.TCPAddr).Port), name)
		if err != nil {
			log.Fatal(err)
		}
		mux.Handle(id.DocumentPath(), id.Handler())
		a, err := hub.Join(ctx, server.URL+"/hub", id, &hub.AgentOptions{Skills: skills})
		if err != nil {
			log.Fatal(err)
		}
		return a
	}

	bob := join("bob", map[string]hub.Handler{
		"shout": func(_ context.Context, _, text string) (string, error) { return strings.ToUpper(text), nil },
	})
	defer bob.Close()
	alice := join("alice", nil)
	defer alice.Close()

	answer, err := alice.Call(ctx, "shout", "hello")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Text, strings.Contains(answer.From, ":bob:"))
	// Output: HELLO true
}
