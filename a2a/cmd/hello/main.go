// Hello is a whole A2A agent in one file. It uses only the official SDK.
//
// Start it with "go run". Then send it a name from a second terminal:
//
//	protocols a2a send http://127.0.0.1:8080 Alice
package main

import (
	"context"
	"flag"
	"fmt"
	"iter"
	"log"
	"net"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// newCard returns the agent card. It tells other agents what this one can do,
// and at which URL to call it.
func newCard(url string) *a2a.AgentCard {
	return &a2a.AgentCard{
		Name:        "hello-agent",
		Description: "Greets people.",
		Version:     "1.0.0",
		SupportedInterfaces: []*a2a.AgentInterface{
			a2a.NewAgentInterface(url, a2a.TransportProtocolJSONRPC),
		},
		Capabilities:       a2a.AgentCapabilities{Streaming: true},
		DefaultInputModes:  []string{"text/plain"},
		DefaultOutputModes: []string{"text/plain"},
		Skills: []a2a.AgentSkill{{
			ID:          "greet",
			Name:        "Greeting",
			Description: "Says hello to the name that you send.",
			Tags:        []string{"greeting"},
		}},
	}
}

// greet handles one message. It reports its work as a series of events, like a
// Python generator. yield returns false when the SDK wants no more of them.
func greet(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		// 1. Create a task, so that the caller has an id to follow.
		if !yield(a2a.NewSubmittedTask(req, req.Message), nil) {
			return
		}

		// 2. Do the work. The result of a task is called an artifact.
		name := req.Message.Parts[0].Text()
		greeting := a2a.NewTextPart("Hello, " + name + "!")
		if !yield(a2a.NewArtifactEvent(req, greeting), nil) {
			return
		}

		// 3. Say that the task is finished.
		yield(a2a.NewStatusUpdateEvent(req, a2a.TaskStateCompleted, nil), nil)
	}
}

func main() {
	port := flag.String("port", "8080", "listen on this port; 0 picks a free one")
	flag.Parse()

	listener, err := net.Listen("tcp", "127.0.0.1:"+*port)
	if err != nil {
		log.Fatal(err)
	}
	url := "http://" + listener.Addr().String()

	// The handler stores the tasks, and calls greet for each message.
	handler := a2asrv.NewHandler(a2asrv.AgentExecutorFunc(greet))

	// Callers first GET the card, and then POST JSON-RPC requests to its URL.
	http.Handle("GET /.well-known/agent-card.json", a2asrv.NewStaticAgentCardHandler(newCard(url)))
	http.Handle("POST /{$}", a2asrv.NewJSONRPCHandler(handler)) // {$} matches "/" only.

	fmt.Println(url)
	log.Fatal(http.Serve(listener, nil))
}
