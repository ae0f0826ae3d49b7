// Package kit holds what the A2A exercises have in common, so that each shows
// one idea. There is nothing to edit here. Start with [Serve].
package kit

import (
	"cmp"
	"context"
	"iter"
	"log"
	"net/http"
	"os"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// An Agent handles one message. It tells the caller what happens by emitting
// events, and ctx ends if the task is canceled.
type Agent func(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event))

// Serve serves the agent and its card at [Addr], until the program is stopped.
func Serve(skill string, agent Agent) {
	http.Handle(a2asrv.WellKnownAgentCardPath, Card(skill, "http://"+Addr()+"/a2a"))
	http.Handle("/a2a", Endpoint(agent))
	log.Fatal(http.ListenAndServe(Addr(), nil))
}

// Addr returns the address to listen on.
func Addr() string { return cmp.Or(os.Getenv("ADDR"), "127.0.0.1:8080") }

// Card serves the card of an agent that has one skill and answers at url.
func Card(skill, url string) http.Handler {
	return a2asrv.NewStaticAgentCardHandler(&a2a.AgentCard{
		Name:                skill + "-agent",
		Description:         "An exercise",
		Version:             "1.0.0",
		SupportedInterfaces: []*a2a.AgentInterface{a2a.NewAgentInterface(url, a2a.TransportProtocolJSONRPC)},
		Capabilities:        a2a.AgentCapabilities{Streaming: true},
		DefaultInputModes:   []string{"text/plain"},
		DefaultOutputModes:  []string{"text/plain"},
		Skills:              []a2a.AgentSkill{{ID: skill, Name: skill, Description: skill, Tags: []string{skill}}},
	})
}

// Endpoint serves the agent over JSON-RPC. The SDK wants the events as an
// iterator, which must not yield again once it has been told to stop.
func Endpoint(agent Agent) http.Handler {
	execute := func(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
		return func(yield func(a2a.Event, error) bool) {
			wanted := true
			agent(ctx, req, func(event a2a.Event) { wanted = wanted && yield(event, nil) })
		}
	}
	// The SDK would turn a panic into a failed task. While you learn, a crash says more.
	crash := a2asrv.WithExecutionPanicHandler(func(cause any) error { panic(cause) })
	return a2asrv.NewJSONRPCHandler(a2asrv.NewHandler(a2asrv.AgentExecutorFunc(execute), crash))
}

// Text returns what a message says.
func Text(message *a2a.Message) (text string) {
	for _, part := range message.Parts {
		text += part.Text()
	}
	return text
}

// Status returns the event that moves the task to a state, with a word for the caller.
func Status(req *a2asrv.ExecutorContext, state a2a.TaskState, text string) a2a.Event {
	return a2a.NewStatusUpdateEvent(req, state, a2a.NewMessageForTask(a2a.MessageRoleAgent, req, a2a.NewTextPart(text)))
}
