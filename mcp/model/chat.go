// Package model connects a language model to the tools of an MCP server.
//
// [Chat] is a real model for a [host.Conversation], behind any endpoint that speaks
// OpenAI's Chat Completions API. [Export] writes a server's tools in the format that
// each model provider wants. A [Server] is the other end of a Chat: it serves a
// stand-in for a model. Read chat.go first, then messages.go.
package model

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/secret"
)

// Chat is a [host.Model] behind any OpenAI-compatible Chat Completions endpoint.
// Many conversations can use one Chat at the same time.
type Chat struct {
	BaseURL    string // such as http://localhost:11434/v1
	Model      string
	Fields     map[string]any // added to each request, such as reasoning_effort
	Timeout    time.Duration  // for each request; 0 means DefaultModelTimeout
	HTTPClient *http.Client   // nil means http.DefaultClient; see WithKey

	// OnRetry, if set, is told that a busy endpoint will be asked again after wait.
	OnRetry func(refusal *decode.HTTPError, wait time.Duration)
	// OnImagesRefused, if set, is told that a request will be sent again without its images.
	OnImagesRefused func(refusal *decode.HTTPError)

	secrets secret.Set // those that were sent to the endpoint
	tools   host.ToolCache[*offeredTools]
}

// DefaultModelTimeout is long enough for a local model that must first be loaded.
const DefaultModelTimeout = 10 * time.Minute

// ErrEndpoint means that a request for the model's next message failed.
var ErrEndpoint = errors.New("the model's endpoint failed")

// A ReplyError means that the endpoint has answered, but the model's message cannot be used.
type ReplyError struct{ error }

func (e ReplyError) Unwrap() error { return e.error }

// Next sends the whole conversation and the tools, and returns the model's message.
func (c *Chat) Next(ctx context.Context, request host.Request) (host.Message, error) {
	tools, err := c.tools.Get(request.Tools, offerTools)
	if err != nil {
		return host.Message{}, err
	}
	body, err := c.send(ctx, request, tools)
	if err != nil {
		return host.Message{}, fmt.Errorf("%w: %w", ErrEndpoint, c.secrets.Error(err))
	}
	reply, err := c.readCompletion(body)
	if err != nil {
		return host.Message{}, err
	}
	for i, call := range reply.Calls {
		if name, ok := tools.original[call.Name]; ok {
			reply.Calls[i].Name = name
		}
	}
	giveDistinctIDs(reply.Calls, request.Messages)
	return reply, nil
}

// requestFields returns the body of a request.
func (c *Chat) requestFields(request host.Request, tools *offeredTools, withImages bool) object {
	fields := object{}
	maps.Copy(fields, c.Fields)
	fields["model"] = c.Model
	fields["messages"] = writeMessages(request, tools.nameOf, withImages)
	if len(request.Tools) > 0 {
		fields["tools"] = tools.field
	}
	return fields
}

// readCompletion returns the model's message, if the model has finished it.
func (c *Chat) readCompletion(body []byte) (host.Message, error) {
	body = []byte(c.secrets.HideCertain(string(body))) // The message may be shown to strangers.
	var completion struct {
		Choices []struct {
			Message      json.RawMessage
			FinishReason string `json:"finish_reason"`
		}
	}
	var reply host.Message
	err := json.Unmarshal(body, &completion)
	if err == nil && len(completion.Choices) > 0 {
		reply, err = readReply(completion.Choices[0].Message)
	}
	if err != nil || len(completion.Choices) == 0 {
		return host.Message{}, fmt.Errorf("%w: its reply is not a chat completion: %.300s", ErrEndpoint, c.secrets.Clean(decode.Reason(body)))
	}
	choice := completion.Choices[0]
	err = checkFinishReason(choice.FinishReason)
	if err == nil && reply.Text == "" && len(reply.Calls) == 0 {
		err = explainEmptyReply(choice.Message)
	}
	if err != nil {
		return host.Message{}, ReplyError{err}
	}
	return reply, nil
}

func explainEmptyReply(message json.RawMessage) error {
	var declined struct{ Refusal string }
	_ = json.Unmarshal(message, &declined) // It has been decoded once already.
	if declined.Refusal != "" {
		return fmt.Errorf("the model refused: %.300s", declined.Refusal)
	}
	return errors.New("the model gave neither an answer nor a tool call")
}

// IsFinished reports whether a finish_reason says that the message is whole. The first three
// are OpenAI's. Other endpoints have words of their own, or give no reason at all.
func IsFinished(reason string) bool {
	finished := []string{"stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence", "end_turn", "tool_use", ""}
	return slices.Contains(finished, strings.ToLower(reason))
}

// checkFinishReason refuses a message that was cut short, since "560" may be the start of 56088.
func checkFinishReason(reason string) error {
	switch {
	case IsFinished(reason):
		return nil
	case reason == "length":
		return errors.New("the model ran out of tokens before it finished")
	case reason == "content_filter":
		return errors.New("the provider's content filter cut the model's answer short")
	}
	return fmt.Errorf("the model stopped before it finished, with the finish_reason %.60q; ask again", reason)
}

// giveDistinctIDs replaces an id that is missing or was used before. Each result names
// its call by the id.
func giveDistinctIDs(calls []host.Call, earlier []host.Message) {
	taken := map[string]bool{"": true}
	for _, message := range earlier {
		taken[message.CallID] = true
	}
	for i, call := range calls {
		if taken[call.ID] {
			calls[i].ID = rand.Text()[:9] // Mistral takes only nine letters or digits.
		}
		taken[calls[i].ID] = true
	}
}
