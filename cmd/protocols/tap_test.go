package main

import (
	"fmt"
	"io"
	"os"

	"example.com/protocols/cmd/internal/clitest"
)

func init() {
	clitest.Programs["careless-mcp"] = carelessMCP
	clitest.Programs["gbk-ping"] = func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		fmt.Println(`{"jsonrpc":"2.0","id":1,"result":{"_meta":{"note":"` + "\xc4\xe3\xba\xc3" + `"}}}`)
	}
}

// carelessMCP logs to stdout, answers only the ids 1 and 2, and exits with status 3.
func carelessMCP() {
	_, _ = io.Copy(io.Discard, os.Stdin)
	fmt.Println("Starting \x1b[31mup")
	fmt.Println(`{"jsonrpc":"2.0","id":1,"result":{}}`)
	fmt.Println(`{"jsonrpc":"2.0","id":2,"result":{"content":[{"type":"text","text":"cannot divide by zero"}],"isError":true}}`)
	fmt.Fprintln(os.Stderr, "goodbye")
	os.Exit(3)
}
