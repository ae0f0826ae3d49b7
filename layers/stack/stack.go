// Package stack joins the three layers into one agent.
//
// ANP says where the agent is and who is calling, A2A carries the work as a
// task, and MCP does the sums. They meet at [net/http] and share no other code.
// Read stack.go, which is all of it; ask.go is the same agent without A2A.
//
// The glue between ANP and A2A is this course's own: neither specification
// says that a DID may own a task.
package stack

import (
	"context"
	"errors"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

// Path is where the agent speaks A2A. Everything else at its origin is ANP.
const Path = "/a2a"

// Agent is the math agent, open to anyone who can prove a DID.
type Agent struct {
	http.Handler
	math  *mathagent.Agent
	tasks *a2aserve.Server
}

// New returns the agent that speaks as id. callers says how they are verified
// and which are let in, and may be nil.
func New(id *did.Identity, calculator mathagent.Connect, callers *auth.Options) (*Agent, error) {
	// Tool layer: every operation is an MCP call.
	math, card := mathagent.New(calculator), mathagent.Card()

	// Agent layer: a task belongs to the DID that signed the request for it.
	tasks, err := a2aserve.New(math, card, &a2aserve.Options{
		PublicURL: id.Origin() + Path,
		Auth: &a2aserve.Auth{
			Require: auth.NewVerifier(id.Origin(), callers).Middleware,
			Caller:  auth.Caller,
			Name:    "didwba",
			Scheme:  a2a.HTTPAuthSecurityScheme{Scheme: "DIDWba"},
		},
	})
	if err != nil {
		return nil, err
	}

	// Network layer: the domain lists the agent, whose description links to its card.
	network := agent.New(id, agent.Profile{
		Name:        card.Name,
		Description: card.Description,
		Interfaces: []agent.Interface{{
			Type:     "NaturalLanguageInterface",
			Protocol: "A2A",
			URL:      id.Origin() + Path + a2asrv.WellKnownAgentCardPath,
		}},
	}, nil)

	mux := http.NewServeMux()
	mux.Handle("/", network)
	mux.Handle(Path, tasks)
	mux.Handle(Path+"/", tasks)
	return &Agent{mux, math, tasks}, nil
}

// Close waits for running tasks until ctx ends, and lets go of the calculator.
func (a *Agent) Close(ctx context.Context) error {
	return errors.Join(a.tasks.Close(ctx), a.math.Close())
}
