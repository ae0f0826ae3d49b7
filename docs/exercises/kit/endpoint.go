package kit

import (
	"context"
	"iter"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
)

// NewCard returns the card of an agent that has one skill and answers at url.
func NewCard(skill, url string) *a2a.AgentCard {
	return &a2a.AgentCard{
		Name:                skill + "-agent",
		Description:         "An exercise",
		Version:             "1.0.0",
		SupportedInterfaces: []*a2a.AgentInterface{a2a.NewAgentInterface(url, a2a.TransportProtocolJSONRPC)},
		Capabilities:        a2a.AgentCapabilities{Streaming: true},
		DefaultInputModes:   []string{"text/plain"},
		DefaultOutputModes:  []string{"text/plain"},
		Skills:              []a2a.AgentSkill{{ID: skill, Name: skill, Description: skill, Tags: []string{skill}}},
	}
}

// NewEndpoint returns a handler that serves the agent over JSON-RPC.
func NewEndpoint(agent Agent, options ...a2asrv.RequestHandlerOption) http.Handler {
	// The SDK wants the events as an iterator. An iterator must not call yield
	// again after yield has returned false.
	execute := func(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
		return func(yield func(a2a.Event, error) bool) {
			more := true
			agent(ctx, req, func(event a2a.Event) {
				if more {
					more = yield(event, nil)
				}
			})
		}
	}
	// The SDK would turn a panic into a failed task. We let the program crash
	// instead, so that you see the line that panicked.
	crash := a2asrv.WithExecutionPanicHandler(func(cause any) error { panic(cause) })

	// The store keeps each user's tasks apart. If no user is set, all callers count as one.
	store := taskstore.NewInMemory(&taskstore.InMemoryStoreConfig{Authenticator: a2asrv.NewTaskStoreAuthenticator()})
	options = append(options, crash, a2asrv.WithTaskStore(store), a2asrv.WithCallInterceptors(ownerCheck{store: store}))
	handler := a2asrv.NewHandler(a2asrv.AgentExecutorFunc(execute), options...)
	return a2asrv.NewJSONRPCHandler(handler)
}
