// Package stack joins the three layers into one agent.
//
// ANP says where the agent is and who is calling, A2A carries the work as a
// task, and MCP runs the tools. They meet at [net/http].
// Read stack.go first; ask.go is the math agent without A2A.
//
// The way that ANP and A2A are joined here is this course's own design: neither
// specification says that a DID may own a task.
package stack

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

// Path is where the agent's card tells callers to speak A2A.
const Path = "/a2a"

// a2aPatterns are the paths of A2A. The rest of the origin is ANP.
var a2aPatterns = []string{
	Path, Path + "/",
	a2asrv.WellKnownAgentCardPath, // A2A clients look here first.
	// Some frameworks ignore the card's URL, and call the base URL that they were given.
	"/{$}", "/message:send", "/message:stream", "/tasks", "/tasks/",
}

// New returns the math agent on all three layers, speaking as id. callers says
// how they are verified and which are let in, and may be nil.
func New(id *did.Identity, calculator mathagent.Connect, callers *auth.Options) (*Agent, error) {
	// Tool layer: every operation is an MCP call.
	math := mathagent.New(calculator)
	work := Work{Executor: math, Card: mathagent.Card(), Close: math.Close}
	return Join(id, work, Options{Callers: callers})
}

// Work is what an agent does with its tools.
type Work struct {
	Executor a2asrv.AgentExecutor // runs A2A tasks
	Card     *a2a.AgentCard
	Methods  []agent.Method // ANP methods, if it has any
	Close    func() error   // ends its MCP session
}

// Options adjusts [Join].
type Options struct {
	// Origin is where callers reach the agent. The default is its DID's host.
	Origin string
	// Callers says how callers are verified and which are let in.
	Callers *auth.Options
	// AllowUnsigned lets programs on this machine use A2A without a DID. They
	// share one set of tasks. Never set it behind a proxy.
	AllowUnsigned bool
	// Store and Logger are as in [a2aserve.Options].
	Store  a2aserve.Store
	Logger *slog.Logger
}

// Join puts work on the agent layer and on the network layer.
func Join(id *did.Identity, work Work, opts Options) (*Agent, error) {
	origin := cmp.Or(opts.Origin, id.Origin())

	// Agent layer: a task belongs to the DID that signed the request for it.
	owners := &a2aserve.Auth{
		Require: auth.NewVerifier(origin, opts.Callers).Middleware,
		Caller:  auth.Caller,
		Name:    "didwba",
		Scheme:  a2a.HTTPAuthSecurityScheme{Scheme: "DIDWba"},
	}
	if opts.AllowUnsigned {
		owners = signatureOptional(origin, opts.Callers)
	}
	tasks, err := a2aserve.New(work.Executor, work.Card, &a2aserve.Options{
		PublicURL: origin + Path,
		Auth:      owners,
		Store:     opts.Store,
		Logger:    opts.Logger,
	})
	if err != nil {
		return nil, err
	}

	// Network layer: the domain lists the agent, whose description links to its card.
	network := agent.New(id, agent.Profile{
		Name:        work.Card.Name,
		Description: work.Card.Description,
		Methods:     work.Methods,
		Interfaces: []agent.Interface{{
			Type:     "NaturalLanguageInterface",
			Protocol: "A2A",
			URL:      origin + Path + a2asrv.WellKnownAgentCardPath,
		}},
	}, &agent.Options{Origin: origin, Auth: opts.Callers})

	mux := http.NewServeMux()
	mux.Handle("/", network)
	for _, pattern := range a2aPatterns {
		mux.Handle(pattern, tasks)
	}
	return &Agent{Handler: mux, Tasks: tasks, work: work}, nil
}

// An Agent serves A2A and ANP at one origin.
type Agent struct {
	http.Handler
	Tasks *a2aserve.Server // its A2A side
	work  Work
}

// Close waits for running tasks until ctx ends, and then ends the MCP session.
func (a *Agent) Close(ctx context.Context) error {
	return errors.Join(a.Tasks.Close(ctx), a.work.Close())
}
