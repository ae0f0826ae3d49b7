package host_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/planner"
)

func ExampleAsk() {
	site := httptest.NewServer(mcpserve.Handler(calculator.New(), nil))
	defer site.Close()

	ctx := context.Background()
	session, err := host.Connect(ctx, host.Server{URL: site.URL + "/mcp"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	// For a real model, pass &model.Chat{BaseURL: …, Model: …} instead.
	answer, err := host.Ask(ctx, session, &planner.Model{}, "帮我计算 123 + 456", &host.AskOptions{
		Report: func(call *mcp.CallToolParams, _ *mcp.CallToolResult) { fmt.Println(call.Name, call.Arguments) },
	})
	fmt.Println(answer, err)
	// Output:
	// add map[a:123 b:456]
	// 579 <nil>
}
