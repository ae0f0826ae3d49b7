package planner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// Model lets the planner take the place of a language model in a [host.Conversation].
// Its zero value is ready to use.
type Model struct{}

// ErrNoCalculator means that the server lacks a tool that the plan needs.
var ErrNoCalculator = errors.New("the planner needs the tools of a calculator")

// Next returns the next call, or the answer.
func (m *Model) Next(_ context.Context, request host.Request) (host.Message, error) {
	messages := host.LastQuestion(request.Messages)
	plan, err := Parse(messages[0].Text)
	if err != nil {
		return host.Message{}, err
	}
	for _, message := range messages {
		if message.Role == host.RoleTool && plan.Next() != nil {
			if _, err := plan.Record(message.Result); err != nil {
				return host.Message{}, err
			}
		}
	}
	call := plan.Next()
	if call == nil {
		return host.Message{Text: plan.Answer().Text}, nil
	}
	isOffered := slices.ContainsFunc(request.Tools, func(tool *mcp.Tool) bool { return tool.Name == call.Name })
	if !isOffered {
		return host.Message{}, fmt.Errorf("%w, and this server has no %q", ErrNoCalculator, call.Name)
	}
	return host.Message{Calls: []host.Call{{Name: call.Name, Arguments: host.JSONText(call.Arguments)}}}, nil
}
