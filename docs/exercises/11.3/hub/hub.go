// Hub is an agent that joins a hub, and answers only its friend.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"strings"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
)

// join connects to the hub at url as id, and offers the skill "shout".
func join(ctx context.Context, url string, id *did.Identity, friend string) (*hub.Agent, error) {
	// >>> solution
	handler := func(_ context.Context, caller, text string) (string, error) {
		// The signature proves who the caller is. Whether to answer is up to us.
		if caller != friend {
			return "", errors.New("only my friend may ask")
		}
		return shout(text), nil
	}
	return hub.Join(ctx, url, id, &hub.AgentOptions{Skills: map[string]hub.Handler{"shout": handler}})
	// >>> starter todo
	// return nil, errors.New("not joined yet")
	// <<<
}

// shout is the skill: it returns the text in capitals.
func shout(text string) string { return strings.ToUpper(text) }

func main() {
	id, err := did.Load(os.Getenv("IDENTITY"))
	if err != nil {
		log.Fatal(err)
	}
	member, err := join(context.Background(), os.Getenv("HUB_URL"), id, os.Getenv("FRIEND"))
	if err != nil {
		log.Fatal(err)
	}
	defer member.Close()

	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	<-interrupted
}
