// A2aours serves the echo agent as "protocols a2a serve" serves ours, on a free
// port. Its argument is the file for tasks, or ":memory:".
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/store"
	"example.com/protocols/cmd/bench/peers/echo"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/tune"
)

func main() { log.Fatal(serve(os.Args[1])) }

func serve(db string) error {
	tune.Server()
	tasks, err := store.Open(db)
	if err != nil {
		return err
	}
	card := &a2a.AgentCard{Name: "echo", DefaultInputModes: []string{"text/plain"}, DefaultOutputModes: []string{"text/plain"}}
	server, err := a2aserve.New(echo.Agent, card, &a2aserve.Options{Store: tasks})
	if err != nil {
		return err
	}
	listener, err := httpserve.Listen("0", nil)
	if err != nil {
		return err
	}
	fmt.Println(listener.URL)
	return listener.Serve(context.Background(), server)
}
