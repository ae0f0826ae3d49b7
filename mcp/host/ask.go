package host

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Model decides which tools to call, for one question at a time. It never
// talks to the server: that is the host's job.
type Model interface {
	// Start gives the model the question and the tools on offer.
	Start(ctx context.Context, question string, tools []*mcp.Tool) (Turn, error)
	// Continue gives it the result of each call of its last turn, in order.
	Continue(ctx context.Context, results []*mcp.CallToolResult) (Turn, error)
}

// A Turn is what a model says: calls to make or, if there are none, the answer.
type Turn struct {
	Calls  []*mcp.CallToolParams
	Answer string
}

// AskOptions lets the user follow and control what [Ask] does.
type AskOptions struct {
	// Approve runs before each call, and stops Ask by returning an error.
	// If it is nil, every call is made.
	Approve func(*mcp.CallToolParams) error
	// Report runs after each call.
	Report func(*mcp.CallToolParams, *mcp.CallToolResult)
}

// Ask answers a question with model and the session's tools. The options may be nil.
func Ask(ctx context.Context, session *Session, model Model, question string, opts *AskOptions) (string, error) {
	if opts == nil {
		opts = &AskOptions{}
	}
	tools, err := All(ctx, session.Tools)
	if err != nil {
		return "", err
	}
	turn, err := model.Start(ctx, question, tools)
	for err == nil && len(turn.Calls) > 0 {
		var results []*mcp.CallToolResult
		for _, call := range turn.Calls {
			result, err := callTool(ctx, session, call, opts)
			if err != nil {
				return "", err
			}
			results = append(results, result)
		}
		turn, err = model.Continue(ctx, results)
	}
	return turn.Answer, err
}

func callTool(ctx context.Context, session *Session, call *mcp.CallToolParams, opts *AskOptions) (*mcp.CallToolResult, error) {
	if opts.Approve != nil {
		if err := opts.Approve(call); err != nil {
			return nil, err
		}
	}
	result, err := session.CallTool(ctx, call)
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	if ok && refusal.Code == jsonrpc.CodeInvalidParams {
		// Older servers report bad arguments this way. The model can correct those.
		result = &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: refusal.Message}}}
	} else if err != nil {
		return nil, err
	}
	if opts.Report != nil {
		opts.Report(call, result)
	}
	return result, nil
}
