// Calculator is a whole MCP server: copy it to start your own.
//
// It speaks stdio, or HTTP on this machine when given -http PORT. Compared
// with cmd/hello, it adds HTTP, survives bad input and stops cleanly.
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
)

func main() {
	addr := flag.String("http", "", "serve HTTP on this `port` instead of stdio")
	flag.Parse()
	if err := serve(*addr); err != nil {
		log.Fatal(err) // Logs go to stderr, because stdout is for MCP messages.
	}
}

func serve(addr string) error {
	// The first Ctrl-C lets open calls finish. A second one ends the program.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)

	server := calculator.New()
	if addr == "" {
		return mcpserve.Stdio(ctx, server, os.Stdin, os.Stdout, nil)
	}
	listener, err := httpserve.Listen(addr, nil)
	if err != nil {
		return err
	}
	fmt.Println(listener.URL + "/mcp")
	return listener.Serve(ctx, mcpserve.Handler(server, nil))
}
