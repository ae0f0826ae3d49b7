// Calculator is a whole MCP server: copy it to start your own.
//
// It speaks stdio, or HTTP on this machine when given -http PORT.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/tune"
)

func main() {
	addr := flag.String("http", "", "serve HTTP on this `port` instead of stdio")
	flag.Parse()
	if err := serve(*addr); err != nil {
		log.Fatal(err) // to stderr: on stdio, stdout belongs to the protocol
	}
}

func serve(addr string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // The first Ctrl-C drains; a second one kills.

	server := calculator.New()
	if addr == "" {
		stdin, restore := tune.Stdio(os.Stdin)
		defer restore()
		return mcpserve.Stdio(ctx, server, stdin, os.Stdout, nil)
	}
	tune.Server()
	listener, err := httpserve.Listen(addr, nil)
	if err != nil {
		return err
	}
	fmt.Println(listener.URL + "/mcp")
	return listener.Serve(ctx, mcpserve.Handler(server, nil))
}
