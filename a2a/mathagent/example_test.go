package mathagent_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/calculator"
)

func Example() {
	ctx := context.Background()
	agent := mathagent.New(mathagent.InProcess(calculator.New()))
	defer agent.Close()
	server, err := a2aserve.New(agent, mathagent.Card(), nil)
	if err != nil {
		log.Fatal(err)
	}
	site := httptest.NewServer(server)
	defer site.Close()

	math, err := remote.Find(ctx, nil, site.URL)
	if err != nil {
		log.Fatal(err)
	}
	question := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("(123 + 456) * 2"))
	result, err := math.Send(ctx, question, func(event a2a.Event) {
		if update, ok := event.(*a2a.TaskStatusUpdateEvent); ok {
			fmt.Printf("%s %q\n", tasks.StateName(update.Status.State), tasks.Text(update))
		}
	})
	fmt.Println(tasks.Text(result), err)
	// Output:
	// working "123 + 456 = 579"
	// working "579 * 2 = 1158"
	// completed ""
	// 1158 <nil>
}
