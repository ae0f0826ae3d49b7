// Delegate is an assistant that can ask another agent.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"

	"example.com/protocols/docs/examples/assistant"
	"example.com/protocols/docs/examples/host"
)

// askAgent is an A2A client: it sends one message, and waits until the task ends or pauses.
func askAgent(ctx context.Context, card *a2a.AgentCard, question string) (string, error) {
	client, err := a2aclient.NewFromCard(ctx, card)
	if err != nil {
		return "", err
	}
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(question))
	result, err := client.SendMessage(ctx, &a2a.SendMessageRequest{Message: message})
	if err != nil {
		return "", err
	}
	// A request can succeed while its task fails, so look at the state.
	task, isTask := result.(*a2a.Task)
	if isTask && task.Status.State != a2a.TaskStateCompleted {
		return "", fmt.Errorf("%s: %s", task.Status.State, textOf(result))
	}
	return textOf(result), nil
}

// textOf returns all that an agent has said: a message, or a task's artifacts and status message.
func textOf(result a2a.SendMessageResult) string {
	var parts []*a2a.Part
	switch result := result.(type) {
	case *a2a.Message:
		parts = result.Parts
	case *a2a.Task:
		for _, artifact := range result.Artifacts {
			parts = append(parts, artifact.Parts...)
		}
		if result.Status.Message != nil {
			parts = append(parts, result.Status.Message.Parts...)
		}
	}
	return assistant.Text(parts)
}

// To the model, the other agent is one more tool. Its card is the tool's description.
type toolboxWithAgent struct {
	server host.Server
	card   *a2a.AgentCard
}

func (t toolboxWithAgent) Describe(ctx context.Context) ([]host.Tool, error) {
	properties := map[string]any{"question": map[string]any{"type": "string"}}
	schema := map[string]any{"type": "object", "properties": properties, "required": []string{"question"}}
	tools, err := t.server.Describe(ctx)
	return append(tools, host.AsFunction("ask_agent", t.card.Description, schema)), err
}

func (t toolboxWithAgent) Call(ctx context.Context, name string, arguments json.RawMessage) (string, error) {
	if name != "ask_agent" {
		return t.server.Call(ctx, name, arguments)
	}
	var input struct{ Question string }
	if err := json.Unmarshal(arguments, &input); err != nil || input.Question == "" {
		return "", errors.New(`ask_agent needs the text "question"`)
	}
	return askAgent(ctx, t.card, input.Question)
}

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: go run ./delegate PORT AGENT_URL SERVER_COMMAND")
	}
	ctx := context.Background()
	card, err := agentcard.DefaultResolver.Resolve(ctx, os.Args[2])
	if err != nil {
		log.Fatal("is the other agent running? ", err)
	}
	server, err := host.Connect(ctx, os.Args[3:])
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(assistant.Serve(os.Args[1], "Answers everyday questions.", toolboxWithAgent{server: server, card: card}))
}
