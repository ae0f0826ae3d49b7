package host_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/planner"
)

func ExampleConversation() {
	site := httptest.NewServer(mcpserve.Handler(calculator.New(), nil))
	defer site.Close()

	ctx := context.Background()
	session, err := host.Connect(ctx, host.Server{URL: site.URL + "/mcp"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	conversation := host.Conversation{
		Model:    &planner.Model{}, // For a real one, use &model.Chat{BaseURL: …, Model: …}.
		Toolsets: []host.Toolset{session},
		OnResult: func(call host.Call, result host.Message) { fmt.Println(call, "→", result.Text) },
	}
	answer, err := conversation.Ask(ctx, "帮我计算 123 + 456")
	fmt.Println(answer, err)
	// Output:
	// add {"a":123,"b":456} → 579
	// 579 <nil>
}
