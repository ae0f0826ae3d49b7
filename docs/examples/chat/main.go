// Chat asks a model one question, and gives it the tools of an MCP server.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/protocols/docs/examples/host"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: go run ./chat QUESTION SERVER_COMMAND")
	}
	ctx := context.Background()
	server, err := host.Connect(ctx, os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
	var conversation host.Conversation
	answer, err := conversation.Ask(ctx, os.Args[1], server)
	server.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}
