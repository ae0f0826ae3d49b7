// Translator is an MCP server with a very small dictionary. Run it when you try
// the agents of 11.4 by hand. The grader brings a server of its own.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var dictionary = map[string]string{"hello": "你好", "goodbye": "再见", "thanks": "谢谢"}

type input struct {
	Text string `json:"text"`
}

func translate(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	chinese, ok := dictionary[in.Text]
	if !ok {
		return nil, nil, fmt.Errorf("%q is not in the dictionary; try hello", in.Text)
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: chinese}}}, nil, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "translator", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "translate", Description: "Translates an English word into Chinese"}, translate)
	handler := mcp.NewStreamableHTTPHandler(
		func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true},
	)
	http.Handle("/mcp", http.NewCrossOriginProtection().Handler(handler))

	listener, err := net.Listen("tcp", "127.0.0.1:"+cmp.Or(os.Getenv("PORT"), "8081"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/mcp\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
