// Mathagent is a whole A2A agent: copy it to start your own.
//
// It serves this machine, and does its sums on a calculator that is built in.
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

	tasks, err := store.Open(db)
	if err != nil {
		return err
	}
	defer tasks.Close()

	agent := mathagent.New(mathagent.InProcess(calculator.New()))
	defer agent.Close()

	server, err := a2aserve.New(agent, mathagent.Card(), &a2aserve.Options{Store: tasks, Logger: slog.Default()})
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
