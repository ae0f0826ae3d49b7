package host

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Chat is a [Model] behind any OpenAI-compatible Chat Completions endpoint.
type Chat struct {
	BaseURL    string // such as http://localhost:11434/v1
	Model      string
	APIKey     string       // may be empty
	MaxTurns   int          // requests for one question; 0 means DefaultMaxTurns
	HTTPClient *http.Client // nil means http.DefaultClient

	tools    *Exported
	messages []any    // the whole conversation: the endpoint remembers nothing
	waiting  []string // ids of the calls that the host is making
	turns    int
}

// DefaultMaxTurns stops a model that keeps calling tools.
const DefaultMaxTurns = 10

// ErrTooManyTurns means that the model had not answered within MaxTurns.
var ErrTooManyTurns = errors.New("the model did not reach an answer")

const maxReply = 4 << 20 // bytes

type toolCall struct {
	ID       string
	Function struct {
		Name      string
		Arguments string // JSON inside a string
	}
}

// Start implements [Model].
func (c *Chat) Start(ctx context.Context, question string, tools []*mcp.Tool) (Turn, error) {
	exported, err := Export(OpenAI, tools)
	if err != nil {
		return Turn{}, err
	}
	c.tools, c.turns = exported, 0
	c.messages = []any{
		map[string]string{"role": "system", "content": "Use the tools whenever they can help. Then answer briefly, in the user's language."},
		map[string]string{"role": "user", "content": question},
	}
	return c.turn(ctx)
}

// Continue implements [Model].
func (c *Chat) Continue(ctx context.Context, results []*mcp.CallToolResult) (Turn, error) {
	for i, result := range results {
		text := ResultText(result)
		if result.IsError {
			text = "Error: " + text // this format has no flag for it
		}
		c.reply(c.waiting[i], text)
	}
	return c.turn(ctx)
}

func (c *Chat) reply(callID, text string) {
	c.messages = append(c.messages, map[string]string{"role": "tool", "tool_call_id": callID, "content": text})
}

// turn asks the model until it answers or makes a call that the host can run.
// A call that cannot be run goes straight back, for the model to mend.
func (c *Chat) turn(ctx context.Context) (turn Turn, err error) {
	c.waiting = nil
	for len(turn.Calls) == 0 {
		if c.turns == cmp.Or(c.MaxTurns, DefaultMaxTurns) {
			return Turn{}, fmt.Errorf("%w in %d turns", ErrTooManyTurns, c.turns)
		}
		c.turns++
		answer, calls, err := c.complete(ctx)
		if err != nil || len(calls) == 0 {
			return Turn{Answer: answer}, err
		}
		for _, call := range calls {
			name, known := c.tools.Names[call.Function.Name]
			var arguments map[string]json.RawMessage // raw, so that no digit is lost
			if !known {
				c.reply(call.ID, "Error: there is no such tool")
			} else if json.Unmarshal([]byte(cmp.Or(call.Function.Arguments, "{}")), &arguments) != nil || arguments == nil {
				c.reply(call.ID, "Error: the arguments must be a JSON object")
			} else {
				turn.Calls = append(turn.Calls, &mcp.CallToolParams{Name: name, Arguments: arguments})
				c.waiting = append(c.waiting, call.ID)
			}
		}
	}
	return turn, nil
}

// complete gets the model's next message and adds it to the conversation.
func (c *Chat) complete(ctx context.Context) (answer string, calls []toolCall, err error) {
	body, err := c.post(ctx)
	if err != nil {
		return "", nil, err
	}
	var reply struct {
		Choices []struct {
			Message      json.RawMessage
			FinishReason string `json:"finish_reason"`
		}
	}
	var message struct {
		Content   string
		ToolCalls []toolCall `json:"tool_calls"`
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Choices) == 0 || json.Unmarshal(reply.Choices[0].Message, &message) != nil {
		return "", nil, fmt.Errorf("the model's reply is not a chat completion: %.300s", body)
	}
	answer = strings.TrimSpace(message.Content)
	if reply.Choices[0].FinishReason == "length" {
		return "", nil, errors.New("the model ran out of tokens before it finished")
	} else if answer == "" && len(message.ToolCalls) == 0 {
		return "", nil, errors.New("the model gave neither an answer nor a tool call")
	}
	// Kept whole: reasoning models want fields of their own sent back.
	c.messages = append(c.messages, reply.Choices[0].Message)
	return answer, message.ToolCalls, nil
}

func (c *Chat) post(ctx context.Context) ([]byte, error) {
	body, err := json.Marshal(struct {
		Model    string `json:"model"`
		Messages []any  `json:"messages"`
		Tools    []any  `json:"tools,omitempty"`
	}{c.Model, c.messages, c.tools.Tools})
	if err != nil {
		return nil, err
	}
	const path = "/chat/completions"
	endpoint := strings.TrimSuffix(strings.TrimRight(c.BaseURL, "/"), path) + path
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.APIKey != "" {
		req.Header.Set("Authorization", "Bearer "+c.APIKey)
	}
	resp, err := cmp.Or(c.HTTPClient, http.DefaultClient).Do(req)
	if err != nil {
		return nil, fmt.Errorf("reaching the model: %w", err)
	}
	defer resp.Body.Close()
	if body, err = io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxReply)); err != nil {
		return nil, fmt.Errorf("reading the model's reply, of at most %d bytes: %w", maxReply, err)
	}
	if resp.StatusCode != http.StatusOK {
		if c.APIKey != "" { // some endpoints quote the key that they refuse
			body = bytes.ReplaceAll(body, []byte(c.APIKey), []byte("[redacted]"))
		}
		return nil, fmt.Errorf("the model's endpoint answered %s: %.300s", resp.Status, bytes.TrimSpace(body))
	}
	return body, nil
}
