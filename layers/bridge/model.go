package bridge

// This file is the bridge with a model. The server's tools go to the agent of package
// assistant, and callers ask it in plain language.

import (
	"context"
	"errors"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/assistant"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
)

// Assistant returns the A2A agent in which a model picks the tools. opts.Toolsets may
// hold more tools, such as other agents.
func (t *Tools) Assistant(opts assistant.Options) a2asrv.AgentExecutor {
	opts.Name = t.Name
	opts.Toolsets = append([]host.Toolset{toolset{t}}, opts.Toolsets...)
	return &executor{tools: t, assistant: assistant.New(opts), calls: map[a2a.TaskID]*call{}}
}

// askModel is the work of a task when the bridge has a model.
func (e *executor) askModel(req *a2asrv.ExecutorContext, task *a2a.Task) work {
	return func(ctx context.Context, callbacks host.Callbacks, send func(...a2a.Event)) {
		e.assistant.Work(context.WithValue(ctx, callbacksKey{}, callbacks), req, task, func(event a2a.Event) { send(event) })
	}
}

// callbacksKey takes a task's callbacks through the loop, to the tool that it calls.
type callbacksKey struct{}

// A toolset gives the model the server's tools, in the session of the task's owner.
type toolset struct{ tools *Tools }

var errNotListed = errors.New("the MCP server did not list its tools; the bridge's log says why")

func (s toolset) Offer(ctx context.Context) (host.Offer, error) {
	offer, err := s.tools.offerTo(ctx, tasks.Owner(ctx))
	if err != nil && ctx.Err() == nil {
		s.tools.opts.Logger.Error("listing the tools failed", "error", err)
	}
	if err != nil {
		return host.Offer{}, assistant.CallerError{Err: errNotListed}
	}
	offer.Instructions = s.tools.opts.Secrets.HideCertain(offer.Instructions)
	offer.Tools, _ = s.tools.forModel.Get(offer.Tools, func(listed []*mcp.Tool) ([]*mcp.Tool, error) {
		return s.tools.allowed(listed), nil
	})
	return offer, nil
}

func (s toolset) Run(ctx context.Context, call host.Call, _ []host.Message) (host.Message, error) {
	called := s.tools.byName[call.Name]
	if called == nil { // The server has added it since the bridge started.
		called = &tool{Tool: &mcp.Tool{Name: call.Name}}
	}
	callbacks, _ := ctx.Value(callbacksKey{}).(host.Callbacks)
	result, err := host.ResultMessage(s.tools.call(ctx, tasks.Owner(ctx), called, call.Params().Arguments, callbacks))
	if err != nil {
		return host.Message{}, assistant.CallerError{Err: err}
	}
	return result, nil
}
