// Serve starts the assistant, with the tools of an MCP server.
package main

import (
	"context"
	"log"
	"os"

	"example.com/protocols/docs/examples/assistant"
	"example.com/protocols/docs/examples/host"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: go run ./serve PORT SERVER_COMMAND")
	}
	server, err := host.Connect(context.Background(), os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(assistant.Serve(os.Args[1], "Answers questions about arithmetic.", server))
}
