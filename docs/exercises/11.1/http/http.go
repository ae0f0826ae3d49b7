// HTTP is an MCP server on Streamable HTTP.
package main

import (
	"cmp"
	"context"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// endpoint returns the handler for /mcp.
func endpoint(server *mcp.Server) http.Handler {
	// >>> solution
	handler := mcp.NewStreamableHTTPHandler(
		func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true}, // 2026-07-28 has no sessions.
	)
	return http.NewCrossOriginProtection().Handler(handler)
	// >>> starter todo
	// return http.NotFoundHandler()
	// <<<
}

// Words is the input of echo, and its output.
type Words struct {
	Text string `json:"text"`
}

func echo(_ context.Context, _ *mcp.CallToolRequest, in Words) (*mcp.CallToolResult, Words, error) {
	return nil, in, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "echo", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "echo", Description: "Says the text back"}, echo)
	http.Handle("/mcp", endpoint(server))
	log.Fatal(http.ListenAndServe(cmp.Or(os.Getenv("ADDR"), "127.0.0.1:8080"), nil))
}
