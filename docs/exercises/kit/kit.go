// Package kit holds what the A2A exercises have in common, so that each shows
// one idea. There is nothing to edit here. Start with [Serve].
package kit

import (
	"cmp"
	"context"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// An Agent handles one message. It tells the caller what happens by emitting
// events, and ctx ends if the task is canceled.
type Agent func(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event))

// Serve serves the agent and its card at [Addr], until the program is stopped.
func Serve(skill string, agent Agent) {
	card := NewCard(skill, "http://"+Addr()+"/a2a")
	http.Handle(a2asrv.WellKnownAgentCardPath, a2asrv.NewStaticAgentCardHandler(card))
	http.Handle("/a2a", NewEndpoint(agent))
	log.Fatal(http.ListenAndServe(Addr(), nil))
}

// Addr returns the address to listen on.
func Addr() string { return cmp.Or(os.Getenv("ADDR"), "127.0.0.1:8080") }

// Text returns the text of a message, or "" if there is no message.
func Text(message *a2a.Message) string {
	if message == nil {
		return ""
	}
	var text strings.Builder
	for _, part := range message.Parts {
		text.WriteString(part.Text())
	}
	return text.String()
}

// Status returns the event that moves the task to a state, with a text for the caller.
func Status(req *a2asrv.ExecutorContext, state a2a.TaskState, text string) a2a.Event {
	message := a2a.NewMessageForTask(a2a.MessageRoleAgent, req, a2a.NewTextPart(text))
	return a2a.NewStatusUpdateEvent(req, state, message)
}
