package planner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// Model lets the planner take the place of a language model in [host.Ask].
// Its zero value is ready to use.
type Model struct {
	plan  *Plan
	tools []*mcp.Tool
}

// ErrNoCalculator means that the server lacks a tool that the plan needs.
var ErrNoCalculator = errors.New("the planner needs the tools of a calculator")

// Start reads the question and returns the first call.
func (m *Model) Start(_ context.Context, question string, tools []*mcp.Tool) (host.Turn, error) {
	plan, err := Parse(question)
	if err != nil {
		return host.Turn{}, err
	}
	m.plan = plan
	m.tools = tools
	return m.nextTurn()
}

// Continue takes the result of the last call, and returns the next call or the answer.
func (m *Model) Continue(_ context.Context, results []*mcp.CallToolResult) (host.Turn, error) {
	if _, err := m.plan.Record(results[0]); err != nil {
		return host.Turn{}, err
	}
	return m.nextTurn()
}

func (m *Model) nextTurn() (host.Turn, error) {
	call := m.plan.Next()
	if call == nil {
		return host.Turn{Answer: m.plan.Answer().Text}, nil
	}
	isOffered := slices.ContainsFunc(m.tools, func(tool *mcp.Tool) bool { return tool.Name == call.Name })
	if !isOffered {
		return host.Turn{}, fmt.Errorf("%w, and this server has no %q", ErrNoCalculator, call.Name)
	}
	return host.Turn{Calls: []*mcp.CallToolParams{call}}, nil
}
