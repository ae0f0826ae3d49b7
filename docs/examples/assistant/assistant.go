// Package assistant is your loop as an A2A agent.
package assistant

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/examples/host"
)

type assistant struct {
	toolbox       host.Toolbox
	conversations sync.Map // The memory: one *host.Conversation for each context.
}

// execute handles one message, and yields events. yield returns false if the task has been stopped.
func (a *assistant) execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		// 1. Create a task, so that the caller has an id to follow.
		if !yield(a2a.NewSubmittedTask(req, req.Message), nil) {
			return
		}

		// 2. Run the loop, with the history of this conversation.
		conversation, _ := a.conversations.LoadOrStore(req.ContextID, &host.Conversation{})
		answer, err := conversation.(*host.Conversation).Ask(ctx, Text(req.Message.Parts), a.toolbox)
		if err != nil {
			log.Print(err) // Not for the caller: it may quote your key.
			reason := a2a.NewTextPart("There is no answer. The agent's log says why.")
			yield(a2a.NewStatusUpdateEvent(req, a2a.TaskStateFailed, a2a.NewMessage(a2a.MessageRoleAgent, reason)), nil)
			return
		}

		// 3. Send the answer as an artifact, and end the task.
		if yield(a2a.NewArtifactEvent(req, a2a.NewTextPart(answer)), nil) {
			yield(a2a.NewStatusUpdateEvent(req, a2a.TaskStateCompleted, nil), nil)
		}
	}
}

// Text turns the parts of a message or an artifact into text for the model.
func Text(parts []*a2a.Part) string {
	var texts []string
	for _, part := range parts {
		switch content := part.Content.(type) {
		case a2a.Text:
			texts = append(texts, string(content))
		case a2a.Data:
			data, _ := json.Marshal(content.Value) // It came from JSON.
			texts = append(texts, string(data))
		default:
			texts = append(texts, "(a file, which you cannot read)")
		}
	}
	return strings.Join(texts, "\n")
}

// The card tells other agents what this one can do, and where to call it.
func newCard(url, description string) *a2a.AgentCard {
	return &a2a.AgentCard{
		Name:                "assistant",
		Description:         description,
		Version:             "1.0.0",
		SupportedInterfaces: []*a2a.AgentInterface{a2a.NewAgentInterface(url, a2a.TransportProtocolJSONRPC)},
		Capabilities:        a2a.AgentCapabilities{Streaming: true},
		DefaultInputModes:   []string{"text/plain"},
		DefaultOutputModes:  []string{"text/plain"},
		Skills:              []a2a.AgentSkill{{ID: "answer", Name: "Answer", Description: description, Tags: []string{"chat"}}},
	}
}

// Serve serves the card, and the JSON-RPC endpoint that it names, until you press Ctrl-C.
func Serve(port, description string, toolbox host.Toolbox) error {
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	if err != nil {
		return err
	}
	url := "http://" + listener.Addr().String()
	agent := &assistant{toolbox: toolbox}
	handler := a2asrv.NewHandler(a2asrv.AgentExecutorFunc(agent.execute))
	http.Handle("GET /.well-known/agent-card.json", a2asrv.NewStaticAgentCardHandler(newCard(url, description)))
	http.Handle("POST /{$}", a2asrv.NewJSONRPCHandler(handler)) // {$} matches "/" only.
	fmt.Println(url)
	return http.Serve(listener, nil)
}
