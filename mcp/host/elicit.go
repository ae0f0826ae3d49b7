package host

import (
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
)

// Elicitation is a server asking the user a question in the middle of a call.
//
// On 2026-07-28 the server answers the call with "input_required" and the
// question. The SDK gets the answer from us and sends the call again. On the
// older revisions the server sends a request of its own, elicitation/create.
// The SDK brings both to answerQuestions.

// maxQuestions is how many questions a server may ask during one call.
const maxQuestions = 100

var errUnknownAsker = errors.New("the client cannot tell which call this question belongs to; try the call again")

// answerQuestions is middleware for every request that the client receives.
func (c *connection) answerQuestions(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		question, ok := req.GetParams().(*mcp.ElicitParams)
		if !ok {
			return next(ctx, method, req)
		}
		call := callFrom(ctx)
		if call == nil {
			var err error
			call, err = c.findAsker(ctx)
			if err != nil {
				return nil, err
			}
		}
		answer, err := call.elicit(ctx, question)
		if err != nil {
			return nil, err
		}
		return answer, nil
	}
}

// elicit gets the user's answer to one question.
func (c *call) elicit(ctx context.Context, question *mcp.ElicitParams) (*mcp.ElicitResult, error) {
	c.elicitMu.Lock()
	defer c.elicitMu.Unlock()
	c.questions++
	if c.questions > maxQuestions {
		c.cancel(fmt.Errorf("the server's questions are %w of %d for one call", limit.ErrExceeded, maxQuestions))
	}
	if c.ctx.Err() != nil {
		return nil, context.Cause(c.ctx)
	}
	if c.callbacks.Elicit == nil {
		return &mcp.ElicitResult{Action: "cancel"}, nil // Nobody is there to ask.
	}
	resume := c.pauseTimeout()
	defer resume()

	// The question ends with the call, or when the server takes it back.
	questionCtx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	stop := context.AfterFunc(ctx, cancel)
	defer stop()

	answer, err := c.callbacks.Elicit(questionCtx, question)
	if err != nil && questionCtx.Err() == nil {
		c.cancel(err)
	}
	return answer, err
}

// findAsker returns the call that an elicitation/create request belongs to.
//
// The request does not say, and with several calls running a guess could show
// one user's question to another. But the call that asks cannot finish without
// the answer. So findAsker waits until the other calls have finished.
func (c *connection) findAsker(ctx context.Context) (*call, error) {
	stop := context.AfterFunc(ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.callEnded.Broadcast() // Wake the loop below.
	})
	defer stop()

	c.mu.Lock()
	defer c.mu.Unlock()
	c.unmatched++
	defer func() { c.unmatched-- }()

	candidates := c.possibleAskers()
	for ctx.Err() == nil {
		var running []*call
		for _, call := range candidates {
			if !call.ended {
				running = append(running, call)
			} else if !call.gotResponse {
				return nil, errUnknownAsker // We gave up on a call that may be the one.
			}
		}
		if len(running) == 1 {
			return running[0], nil
		}
		if len(running) <= c.unmatched {
			return nil, errUnknownAsker // Each may be waiting for an answer, so none would finish.
		}
		c.callEnded.Wait()
	}
	return nil, ctx.Err()
}

// possibleAskers returns the calls that a new question can come from. A call
// whose last question is still open counts only if there is no other.
func (c *connection) possibleAskers() []*call {
	var working, waiting []*call
	for _, call := range c.byToken {
		if !isInteractive(call.method) {
			continue
		}
		if call.isWaitingForUser() {
			waiting = append(waiting, call)
		} else {
			working = append(working, call)
		}
	}
	if len(working) > 0 {
		return working
	}
	return waiting
}
