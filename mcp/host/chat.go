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
	MaxTurns   int          // requests for one question; 0 means DefaultMaxTurns
	HTTPClient *http.Client // nil means http.DefaultClient; see WithKey

	tools    *Exported
	messages []any    // the whole conversation: the endpoint remembers nothing
	waiting  []string // ids of the calls that the host is making
	turns    int
}

// DefaultMaxTurns stops a model that keeps calling tools.
const DefaultMaxTurns = 10

var (
	// ErrTooManyTurns means that the model had not answered within MaxTurns.
	ErrTooManyTurns = errors.New("the model did not reach an answer")
	// ErrEndpoint means that a request for the model's next message failed.
	ErrEndpoint = errors.New("the model's endpoint failed")
)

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
		return "", nil, fmt.Errorf("%w: %w", ErrEndpoint, withoutCredentials(err))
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
		return "", nil, fmt.Errorf("%w: its reply is not a chat completion: %.300s", ErrEndpoint, body)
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
	resp, err := cmp.Or(c.HTTPClient, http.DefaultClient).Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if body, err = io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxReply)); err != nil {
		return nil, fmt.Errorf("reading its reply, of at most %d bytes: %w", maxReply, err)
	}
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %.300s", resp.Status, bytes.TrimSpace(body))
	}
	return body, nil
}

// WithKey returns a transport that sends an API key. Whatever wraps it, such as
// a log of the traffic, never sees the key.
func WithKey(key string, next http.RoundTripper) http.RoundTripper {
	if key == "" {
		return next
	}
	return keyTransport{key, next}
}

type keyTransport struct {
	key  string
	next http.RoundTripper
}

func (t keyTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Response == nil { // not where a redirect leads
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+t.key)
	}
	resp, err := t.next.RoundTrip(req)
	if err != nil || resp.StatusCode == http.StatusOK {
		return resp, err
	}
	// Some endpoints quote the key that they refuse.
	defer resp.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxReply)) // the status matters more than a cut body
	resp.Body = io.NopCloser(strings.NewReader(strings.ReplaceAll(string(body), t.key, "[redacted]")))
	return resp, nil
}
