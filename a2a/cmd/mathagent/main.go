// Mathagent is an A2A agent that is ready for real use. Copy it to start your own.
//
// Read a2a/cmd/hello first. This program adds limits, stored tasks, webhooks, A2A
// 0.3 and a clean shutdown, all from package a2aserve. It serves only this machine.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/store"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/httpserve"
)

func main() {
	addr := flag.String("addr", "0", "listen on this `port`; 0 picks a free one")
	db := flag.String("db", ":memory:", "keep tasks in this SQLite `file`")
	flag.Parse()
	if err := serve(*addr, *db); err != nil {
		log.Fatal(err)
	}
}

func serve(addr, db string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	taskStore, err := store.Open(db)
	if err != nil {
		return err
	}
	defer taskStore.Close()

	agent := mathagent.New(mathagent.InProcess(calculator.New()))
	defer agent.Close()

	server, err := a2aserve.New(agent, mathagent.Card(), &a2aserve.Options{Store: taskStore, Logger: slog.Default()})
	if err != nil {
		return err
	}
	listener, err := httpserve.Listen(addr, nil)
	if err != nil {
		return err
	}
	fmt.Println(listener.URL)
	return listener.Serve(server.Drained(ctx), server)
}
