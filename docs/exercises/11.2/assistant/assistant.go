// Assistant is an A2A agent with a model and a memory, which can ask another agent.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/examples/host"
	"example.com/protocols/docs/exercises/kit"
)

// askAgent sends the question to the other agent. The model gets the answer, or the error.
func askAgent(ctx context.Context, question string) (string, error) {
	card, err := agentcard.DefaultResolver.Resolve(ctx, os.Getenv("AGENT_URL"))
	if err != nil {
		return "", err
	}
	client, err := a2aclient.NewFromCard(ctx, card)
	if err != nil {
		return "", err
	}
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(question))
	result, err := client.SendMessage(ctx, &a2a.SendMessageRequest{Message: message})
	if err != nil {
		return "", fmt.Errorf("the other agent: %w", err)
	}
	task, isTask := result.(*a2a.Task)
	if !isTask {
		return kit.Text(result.(*a2a.Message)), nil
	}

	// >>> solution
	if task.Status.State != a2a.TaskStateCompleted {
		reason := ""
		if task.Status.Message != nil {
			reason = kit.Text(task.Status.Message)
		}
		return "", fmt.Errorf("%s: %s", task.Status.State, reason)
	}
	// >>> starter todo_agent
	// <<<
	var texts []string
	for _, artifact := range task.Artifacts {
		for _, part := range artifact.Parts {
			texts = append(texts, part.Text())
		}
	}
	return strings.Join(texts, "\n"), nil
}

// toolboxWithAgent has the tools of an MCP server, and ask_agent.
type toolboxWithAgent struct{ server host.Server }

func (t toolboxWithAgent) Describe(ctx context.Context) ([]host.Tool, error) {
	properties := map[string]any{"question": map[string]any{"type": "string"}}
	schema := map[string]any{"type": "object", "properties": properties, "required": []string{"question"}}
	tools, err := t.server.Describe(ctx)
	return append(tools, host.AsFunction("ask_agent", "Asks another agent.", schema)), err
}

func (t toolboxWithAgent) Call(ctx context.Context, name string, arguments json.RawMessage) (string, error) {
	if name != "ask_agent" {
		return t.server.Call(ctx, name, arguments)
	}
	var input struct{ Question string }
	if err := json.Unmarshal(arguments, &input); err != nil {
		return "", err
	}
	return askAgent(ctx, input.Question)
}

var (
	mu            sync.Mutex // guards conversations, because messages may come at the same time
	conversations = map[string]*host.Conversation{}
)

// conversationOf returns the conversation that a message belongs to.
func conversationOf(req *a2asrv.ExecutorContext) *host.Conversation {
	mu.Lock()
	defer mu.Unlock()
	// >>> solution
	if conversations[req.ContextID] == nil {
		conversations[req.ContextID] = &host.Conversation{}
	}
	return conversations[req.ContextID]
	// >>> starter todo_memory
	// return &host.Conversation{}
	// <<<
}

func main() {
	server, err := host.Connect(context.Background(), []string{os.Getenv("MCP_URL")})
	if err != nil {
		log.Fatal(err)
	}
	kit.Serve("answer", func(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		emit(a2a.NewSubmittedTask(req, req.Message))
		answer, err := conversationOf(req).Ask(ctx, kit.Text(req.Message), toolboxWithAgent{server: server})
		if err != nil {
			emit(kit.Status(req, a2a.TaskStateFailed, "The model gave no answer."))
			return
		}
		emit(a2a.NewArtifactEvent(req, a2a.NewTextPart(answer)))
		emit(kit.Status(req, a2a.TaskStateCompleted, "Done."))
	})
}
