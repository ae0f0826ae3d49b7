package stack

import (
	"context"
	"encoding/json"

	"example.com/protocols/anp/agent"
	"example.com/protocols/mcp/planner"
)

// Answer is the result of [Ask]'s method.
type Answer struct {
	Answer string `json:"answer"`
}

// Ask returns an ANP method that answers a question with an MCP calculator. It
// is the network layer straight on the tool layer: one call, and no task.
func Ask(calculator planner.Caller) agent.Method {
	return agent.Method{
		Name:        "ask",
		Description: "Answers an arithmetic question",
		Params:      []agent.Param{{Name: "question", Required: true, Schema: json.RawMessage(`{"type":"string"}`)}},
		Result: agent.Param{Name: "result", Schema: json.RawMessage(
			`{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"]}`)},
		Handler: func(ctx context.Context, _ string, params json.RawMessage) (any, error) {
			var p struct{ Question string }
			if json.Unmarshal(params, &p) != nil {
				return nil, &agent.Error{Code: agent.CodeInvalidParams, Message: "question must be a string"}
			}
			answer, err := Solve(ctx, calculator, p.Question)
			return Answer{Answer: answer}, err
		},
	}
}

// Solve answers a question with an MCP calculator.
func Solve(ctx context.Context, calculator planner.Caller, question string) (string, error) {
	plan, err := planner.Parse(question)
	if err != nil {
		return "", err
	}
	value, err := plan.Run(ctx, calculator, nil)
	return value.Text, err
}
