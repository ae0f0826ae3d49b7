// Hub is an agent that joins a hub, and shouts for its one friend.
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
		if caller != friend { // The signature says who calls, not that they may.
			return "", errors.New("only my friend may ask")
		}
		return shout(text), nil
	}
	return hub.Join(ctx, url, id, &hub.AgentOptions{Skills: map[string]hub.Handler{"shout": handler}})
	// >>> starter
	// return nil, errors.New("not joined yet")
	// >>> wrong
	// handler := func(_ context.Context, caller, text string) (string, error) {
	// 	if caller == "" {
	// 		return "", errors.New("who are you?")
	// 	}
	// 	return shout(text), nil
	// }
	// return hub.Join(ctx, url, id, &hub.AgentOptions{Skills: map[string]hub.Handler{"shout": handler}})
	// <<<
}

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
