// Package host gives a model your tools. Read loop.go first, and then toolbox.go and model.go.
package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/openai/openai-go/v4"
)

// A Conversation remembers the questions that were answered in it.
type Conversation struct {
	mu      sync.Mutex // Its questions take turns.
	history []message
}

// Ask is the loop: ask the model, make its calls, and ask again until it answers.
func (c *Conversation) Ask(ctx context.Context, question string, toolbox Toolbox) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tools, err := toolbox.Describe(ctx)
	if err != nil {
		return "", err
	}
	messages := append(slices.Clone(c.history), openai.UserMessage(question))
	for range 10 { // A model may never stop, and each request costs money.
		reply, err := askModel(ctx, messages, tools)
		if err != nil {
			return "", err
		}
		messages = append(messages, message{OfAssistant: reply})
		if len(reply.ToolCalls) == 0 {
			c.history = messages
			return reply.Content.OfString.Value, nil
		}
		for _, call := range reply.ToolCalls {
			function := &call.OfFunction.Function
			result := runCall(ctx, function, toolbox)
			fmt.Fprintln(os.Stderr, function.Name, function.Arguments, "->", result)
			messages = append(messages, openai.ToolMessage(result, call.OfFunction.ID))
		}
	}
	return "", errors.New("the model was still calling tools after 10 requests")
}

// runCall makes one call. A failure is a result too, so that the model can try something else.
func runCall(ctx context.Context, function *functionCall, toolbox Toolbox) string {
	function.Arguments = cmp.Or(function.Arguments, "{}")
	arguments := json.RawMessage(function.Arguments)
	if !json.Valid(arguments) {
		function.Arguments = "{}" // Some providers refuse a conversation with broken JSON in it.
		return "Error: the arguments are not valid JSON: " + string(arguments)
	}
	text, err := toolbox.Call(ctx, function.Name, arguments)
	if err != nil {
		return "Error: " + err.Error()
	}
	return text
}
