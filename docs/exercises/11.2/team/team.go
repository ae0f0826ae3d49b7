// Team sends one question to every agent that has the skill for it.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"

	"example.com/protocols/docs/exercises/kit"
)

func main() {
	var skill, question string
	if _, err := fmt.Scan(&skill, &question); err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	var calls sync.WaitGroup
	for url := range strings.FieldsSeq(os.Getenv("AGENTS")) {
		card, err := agentcard.DefaultResolver.Resolve(ctx, url)
		if err != nil {
			log.Fatal(err)
		}

		// >>> solution
		for _, offered := range card.Skills {
			if offered.ID == skill {
				calls.Go(func() { fmt.Println(ask(ctx, card, question)) })
				break
			}
		}
		// >>> starter todo
		// fmt.Println(ask(ctx, card, question))
		// <<<
	}
	calls.Wait()
}

// ask sends the question to one agent, and returns its answer or what went wrong.
func ask(ctx context.Context, card *a2a.AgentCard, question string) string {
	client, err := a2aclient.NewFromCard(ctx, card)
	if err != nil {
		return err.Error()
	}
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(question))
	result, err := client.SendMessage(ctx, &a2a.SendMessageRequest{Message: message})
	if err != nil {
		return err.Error()
	}
	answer, ok := result.(*a2a.Message)
	if !ok {
		return "the agent answered with a task, not a message"
	}
	return kit.Text(answer)
}
