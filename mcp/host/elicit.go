package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
)

// Elicitation is a server asking the user a question in the middle of a call.
//
// On 2026-07-28 the server answers the call with "input_required" and the
// question. The SDK gets the answer from us and sends the call again. On the
// older revisions the server sends a request of its own, elicitation/create.
// The SDK brings both to answerQuestion.

// maxQuestions is how many questions a server may ask during one call.
const maxQuestions = 100

var errUnknownAsker = errors.New("the client cannot tell which call this question belongs to; try the call again")

// answerQuestion is the SDK's elicitation handler. The SDK checks the answer that it returns.
func (c *connection) answerQuestion(ctx context.Context, _ *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
	original := ctx.Value(exchangeKey{}).(*exchange) // see form.go
	call := callFrom(ctx)
	toolWaits := call == nil // On 2026-07-28 it has returned, with the question.
	if toolWaits {
		call = c.askerOf(original.question)
	}
	if call == nil {
		return nil, errUnknownAsker
	}
	question := *original.question
	question.Message = c.opts.Secrets.HideCertain(question.Message)
	question.Meta = maps.Clone(question.Meta)
	delete(question.Meta, askerKey)

	answer, err := call.elicit(ctx, &question, toolWaits)
	if err != nil || answer == nil {
		return nil, err
	}
	original.answer = answer
	return checkableAnswer(answer)
}

// elicit gets the user's answer to one question.
func (c *call) elicit(ctx context.Context, question *mcp.ElicitParams, toolWaits bool) (*mcp.ElicitResult, error) {
	c.elicitMu.Lock()
	defer c.elicitMu.Unlock()
	c.questions++
	if c.questions > maxQuestions {
		c.cancel(fmt.Errorf("the server's questions are %w of %d for one call", limit.ErrExceeded, maxQuestions))
	}
	if c.ctx.Err() != nil {
		return nil, context.Cause(c.ctx)
	}
	if c.failure != nil {
		return nil, c.failure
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
	if err == nil || questionCtx.Err() != nil {
		return answer, err
	}
	c.failure = err
	if toolWaits {
		time.AfterFunc(timeToEnd, func() { c.cancel(err) })
	} else {
		c.cancel(err)
	}
	return nil, err
}

// timeToEnd is how long a tool whose question has failed may take to end by
// itself. Its result then shows that it is over. After a cancellation none may come.
const timeToEnd = time.Second

// askerKey is where [connection.markAsker] puts a call's token, in a question's _meta.
const askerKey = "protocols-host/call"

// markAsker notes in an elicitation/create request which call it belongs to. That
// is decided as the request arrives: by the time that the SDK hands it to us, other
// calls may be running.
func (c *connection) markAsker(params json.RawMessage) json.RawMessage {
	var fields, meta map[string]json.RawMessage
	if err := json.Unmarshal(params, &fields); err != nil || fields == nil {
		return params // The SDK refuses it.
	}
	if err := json.Unmarshal(fields["_meta"], &meta); err != nil || meta == nil {
		meta = map[string]json.RawMessage{}
	}
	meta[askerKey] = json.RawMessage(strconv.FormatInt(c.onlyPossibleAsker(), 10))
	fields["_meta"] = json.RawMessage(JSONText(meta))
	return json.RawMessage(JSONText(fields))
}

// onlyPossibleAsker returns the token of the call that a question comes from, or
// 0. The question does not say, and a guess could show it to the wrong user. So
// exactly one call must be running, and none that we gave up on, since its tool
// may be running still.
func (c *connection) onlyPossibleAsker() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	var running []int64
	for token, call := range c.byToken {
		if isInteractive(call.method) {
			running = append(running, token)
		}
	}
	if len(running) == 1 && len(c.abandoned) == 0 {
		return running[0]
	}
	for _, token := range running {
		tell := c.byToken[token].callbacks.QuestionRefused
		if tell != nil {
			tell()
		}
	}
	return 0
}

// askerOf returns the call that markAsker has named, or nil if it has ended.
func (c *connection) askerOf(question *mcp.ElicitParams) *call {
	token, _ := question.Meta[askerKey].(float64)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byToken[int64(token)]
}
