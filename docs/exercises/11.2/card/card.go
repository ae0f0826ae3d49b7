// Card is an A2A agent that says hello. Callers find it by its agent card.
package main

import (
	"context"
	"iter"
	"log"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/exercises/kit"
)

// card describes the agent that runs at origin, such as "http://127.0.0.1:8080".
func card(origin string) *a2a.AgentCard {
	// >>> solution
	return &a2a.AgentCard{
		Name:               "greeter",
		Description:        "Says hello",
		Version:            "1.0.0",
		DefaultInputModes:  []string{"text/plain"},
		DefaultOutputModes: []string{"text/plain"},
		SupportedInterfaces: []*a2a.AgentInterface{
			a2a.NewAgentInterface(origin+"/a2a", a2a.TransportProtocolJSONRPC),
		},
		Skills: []a2a.AgentSkill{
			{ID: "greet", Name: "Greet", Description: "Greets whoever writes", Tags: []string{"greeting"}},
		},
	}
	// >>> starter todo
	// return &a2a.AgentCard{
	// 	Name: "greeter",
	// }
	// <<<
}

func greet(context.Context, *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		yield(a2a.NewMessage(a2a.MessageRoleAgent, a2a.NewTextPart("Hello!")), nil)
	}
}

func main() {
	origin := "http://" + kit.Addr()
	http.Handle("/.well-known/agent-card.json", a2asrv.NewStaticAgentCardHandler(card(origin)))

	// The agent takes JSON-RPC requests at the path /a2a.
	handler := a2asrv.NewHandler(a2asrv.AgentExecutorFunc(greet))
	http.Handle("/a2a", a2asrv.NewJSONRPCHandler(handler))
	log.Fatal(http.ListenAndServe(kit.Addr(), nil))
}
