// Package model connects a language model to the tools of an MCP server.
//
// [Chat] is a real model for [host.Ask], behind any endpoint that speaks OpenAI's
// Chat Completions API. [Export] writes a server's tools in the format that each
// model provider wants. Read chat.go first.
package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// Chat is a [host.Model] behind any OpenAI-compatible Chat Completions endpoint.
type Chat struct {
	BaseURL    string // such as http://localhost:11434/v1
	Model      string
	Fields     map[string]any // added to each request, such as reasoning_effort
	MaxTurns   int            // messages from the model for one question; 0 means DefaultMaxTurns
	Timeout    time.Duration  // for each request; 0 means DefaultModelTimeout
	HTTPClient *http.Client   // nil means http.DefaultClient; see WithKey

	// OnRetry, if set, is told that a busy endpoint will be asked again after wait.
	OnRetry func(refusal *decode.HTTPError, wait time.Duration)

	secrets  secret.Set // those that were sent to the endpoint
	tools    *Exported
	messages []any    // the whole conversation: the endpoint remembers nothing
	waiting  []string // ids of the calls that the host is making
	turns    int
}

const (
	// DefaultMaxTurns stops a model that keeps calling tools.
	DefaultMaxTurns = 10
	// DefaultModelTimeout is long enough for a local model that must first be loaded.
	DefaultModelTimeout = 10 * time.Minute
)

var (
	// ErrTooManyTurns means that the model had not answered within MaxTurns.
	ErrTooManyTurns = errors.New("the model did not reach an answer")
	// ErrEndpoint means that a request for the model's next message failed.
	ErrEndpoint = errors.New("the model's endpoint failed")
)

const systemPrompt = "Use the tools whenever they can help. Then answer briefly, in the user's language."

// A chatMessage is the part of the model's message that the host reads.
type chatMessage struct {
	Content   any // a string, or a list of parts
	Refusal   string
	ToolCalls []toolCall `json:"tool_calls"`
}

type toolCall struct {
	ID       string
	Function struct {
		Name      string
		Arguments json.RawMessage
	}
}

// Start implements [host.Model].
func (c *Chat) Start(ctx context.Context, question string, tools []*mcp.Tool) (host.Turn, error) {
	exported, err := Export(OpenAI, tools)
	if err != nil {
		return host.Turn{}, err
	}
	c.tools = exported
	c.turns = 0
	c.messages = []any{
		map[string]string{"role": "system", "content": systemPrompt},
		map[string]string{"role": "user", "content": question},
	}
	return c.nextTurn(ctx)
}

// Continue implements [host.Model].
func (c *Chat) Continue(ctx context.Context, results []*mcp.CallToolResult) (host.Turn, error) {
	for i, result := range results {
		text := host.FullText(result)
		if result.IsError {
			text = "Error: " + text // This format has no flag for errors.
		}
		c.addToolMessage(c.waiting[i], text)
	}
	return c.nextTurn(ctx)
}

func (c *Chat) addToolMessage(callID, text string) {
	c.messages = append(c.messages, map[string]string{"role": "tool", "tool_call_id": callID, "content": text})
}

// nextTurn asks the model until it answers or makes a call that the host can
// run. A call that cannot be run goes straight back, for the model to correct.
func (c *Chat) nextTurn(ctx context.Context) (host.Turn, error) {
	maxTurns := c.MaxTurns
	if maxTurns == 0 {
		maxTurns = DefaultMaxTurns
	}
	c.waiting = nil
	var turn host.Turn
	for len(turn.Calls) == 0 {
		if c.turns == maxTurns {
			return host.Turn{}, fmt.Errorf("%w in %d turns", ErrTooManyTurns, c.turns)
		}
		c.turns++
		message, err := c.nextMessage(ctx)
		if err != nil {
			return host.Turn{}, err
		}
		if len(message.ToolCalls) == 0 {
			return host.Turn{Answer: message.text()}, nil
		}
		for _, call := range message.ToolCalls {
			name, known := c.tools.Names[call.Function.Name]
			arguments, isObject := call.arguments()
			switch {
			case !known:
				c.addToolMessage(call.ID, "Error: there is no such tool")
			case !isObject:
				c.addToolMessage(call.ID, "Error: the arguments must be a JSON object")
			default:
				turn.Calls = append(turn.Calls, &mcp.CallToolParams{Name: name, Arguments: arguments})
				c.waiting = append(c.waiting, call.ID)
			}
		}
	}
	return turn, nil
}

// arguments returns the call's arguments as raw JSON, so that no digit is lost.
func (t toolCall) arguments() (arguments map[string]json.RawMessage, isObject bool) {
	data := t.Function.Arguments
	// OpenAI sends the JSON inside a string. Some other endpoints send the object itself.
	var text string
	if err := json.Unmarshal(data, &text); err == nil {
		data = []byte(strings.TrimSpace(text))
	}
	if len(data) == 0 {
		return map[string]json.RawMessage{}, true
	}
	if limit.CheckDepth(data) != nil {
		return nil, false
	}
	err := json.Unmarshal(data, &arguments)
	return arguments, err == nil && arguments != nil
}

// text returns what the message says to the user, without the model's reasoning.
func (m chatMessage) text() string {
	text, _ := m.Content.(string)
	parts, _ := m.Content.([]any)
	var all strings.Builder
	all.WriteString(text)
	for _, part := range parts {
		fields, _ := part.(map[string]any)
		partText, _ := fields["text"].(string)
		if fields["type"] == "text" {
			all.WriteString(partText)
		}
	}
	return strings.TrimSpace(all.String())
}

// nextMessage gets the model's next message and adds it to the conversation.
func (c *Chat) nextMessage(ctx context.Context) (chatMessage, error) {
	body, err := c.postWithRetries(ctx)
	if err != nil {
		return chatMessage{}, fmt.Errorf("%w: %w", ErrEndpoint, c.secrets.Error(err))
	}
	var reply struct {
		Choices []struct {
			Message      json.RawMessage
			FinishReason string `json:"finish_reason"`
		}
	}
	var message chatMessage
	err = json.Unmarshal(body, &reply)
	if err == nil && len(reply.Choices) > 0 {
		err = json.Unmarshal(reply.Choices[0].Message, &message)
	}
	if err != nil || len(reply.Choices) == 0 {
		return chatMessage{}, fmt.Errorf("%w: its reply is not a chat completion: %.300s", ErrEndpoint, c.secrets.Clean(decode.Reason(body)))
	}

	choice := reply.Choices[0]
	switch {
	case choice.FinishReason == "length":
		return chatMessage{}, errors.New("the model ran out of tokens before it finished")
	case choice.FinishReason == "content_filter":
		return chatMessage{}, errors.New("the provider's content filter cut the model's answer short")
	case message.Refusal != "":
		return chatMessage{}, fmt.Errorf("the model refused: %.300s", message.Refusal)
	case message.text() == "" && len(message.ToolCalls) == 0:
		return chatMessage{}, errors.New("the model gave neither an answer nor a tool call")
	}
	// The message is kept whole, because reasoning models want their own fields sent back.
	c.messages = append(c.messages, choice.Message)
	return message, nil
}
