// Gosdk is a stock calculator on the official Go SDK, as its README would have
// it. It serves stdio, or HTTP on a free port if given any argument.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type (
	input struct {
		A float64 `json:"a"`
		B float64 `json:"b"`
	}
	output struct {
		Result float64 `json:"result"`
	}
)

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "go-sdk-calculator", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "add"}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, output, error) {
		text := &mcp.TextContent{Text: strconv.FormatFloat(in.A+in.B, 'f', -1, 64)}
		return &mcp.CallToolResult{Content: []mcp.Content{text}}, output{in.A + in.B}, nil
	})
	if len(os.Args) == 1 {
		log.Fatal(server.Run(context.Background(), &mcp.StdioTransport{}))
	}
	fmt.Println(httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true})).URL)
	select {}
}
