package planner_test

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/planner"
)

func connect(server *mcp.Server) *mcp.ClientSession {
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(context.Background(), far, nil); err != nil {
		log.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "example"}, nil).Connect(context.Background(), near, nil)
	if err != nil {
		log.Fatal(err)
	}
	return session
}

func Example() {
	session := connect(calculator.New())
	defer session.Close()

	plan, err := planner.Parse("What is (123 + 456) times 2?")
	if err != nil {
		log.Fatal(err)
	}
	answer, err := plan.Run(context.Background(), session, func(step planner.Step) error {
		fmt.Println(step)
		return nil
	})
	fmt.Println(answer.Text, err)
	// Output:
	// 123 + 456 = 579
	// 579 * 2 = 1158
	// 1158 <nil>
}

func ExampleSupply() {
	_, err := planner.Parse("12 /")
	fmt.Println(err)
	fmt.Println(planner.Supply("12 /", "it is 4"))
	// Output:
	// a number is missing: "12 / _"
	// 12 / 4 <nil>
}
