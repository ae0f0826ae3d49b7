package planner

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// Model lets the planner take the place of a language model in a [host.Conversation].
// What it cannot do is an error. Its zero value is ready to use.
type Model struct {
	// waiting is the plan that made the last call. Without it, a long sum would be
	// read again from its start at each turn.
	waiting atomic.Pointer[waitingPlan]
}

type waitingPlan struct {
	*Plan
	callID string
}

// ErrNoCalculator means that the server lacks a tool that the plan needs.
var ErrNoCalculator = errors.New("the planner needs the tools of a calculator")

// Next returns the next call, or the answer.
func (m *Model) Next(_ context.Context, request host.Request) (host.Message, error) {
	if len(request.Messages) == 0 {
		return host.Message{}, ErrNotArithmetic
	}
	last := request.Messages[len(request.Messages)-1:]
	waiting := m.waiting.Swap(nil)
	if waiting != nil && waiting.callID == last[0].CallID {
		return m.advance(waiting.Plan, last, request.Tools)
	}

	earlier, current := splitAtLastQuestion(request.Messages)
	if reply, ok, err := relay(current); ok {
		return reply, err
	}
	if call, ok := answerToAgent(earlier, current[0].Text); ok {
		return newCall(call), nil
	}

	question := wholeQuestion(host.Recent(earlier), withoutTranscript(current[0].Text))
	plan, err := Parse(question)
	if len(current) == 1 && needsAgent(plan, err, request.Tools) {
		if reply, ok, err := handOver(question, request.Tools); ok {
			return reply, err
		}
	}
	if err != nil {
		return host.Message{}, err
	}
	return m.advance(plan, current, request.Tools)
}

// advance gives the plan the results that are in messages, and takes its next step.
func (m *Model) advance(plan *Plan, messages []host.Message, tools []*mcp.Tool) (host.Message, error) {
	for _, message := range messages {
		if message.Role == host.RoleTool && plan.Next() != nil {
			if _, err := plan.Record(resultIn(message)); err != nil {
				return host.Message{}, err
			}
		}
	}
	call := plan.Next()
	if call == nil {
		return host.Message{Text: plan.Answer().Text}, nil
	}
	tool := toolFor(call.Name, tools)
	if tool == nil {
		return host.Message{}, fmt.Errorf("%w, and this server has no %q", ErrNoCalculator, call.Name)
	}
	call.Name = tool.Name
	reply := newCall(call)
	m.waiting.Store(&waitingPlan{Plan: plan, callID: reply.Calls[0].ID})
	return reply, nil
}

func newCall(params *mcp.CallToolParams) host.Message {
	call := host.Call{ID: "call_" + rand.Text()[:8], Name: params.Name, Arguments: host.JSONText(params.Arguments)}
	return host.Message{Calls: []host.Call{call}}
}

// StandIn is [Model] for a program that expects a real one. It never fails: as a real
// model would, it says in its answer what it cannot do.
type StandIn struct{}

// Next returns the next call, or the answer.
func (StandIn) Next(ctx context.Context, request host.Request) (host.Message, error) {
	reply, err := new(Model).Next(ctx, request)
	_, isGap := errors.AsType[*MissingNumberError](err)
	_, notUnderstood := errors.AsType[*NotUnderstoodError](err)
	switch {
	case isGap:
		reply.Text = fmt.Sprintf("I cannot answer yet: %v. Which number goes in the gap?", err)
	case notUnderstood, errors.Is(err, ErrNotArithmetic):
		reply.Text = fmt.Sprintf("I cannot answer: %v. I know only + - * / and brackets.", err)
	case err != nil:
		reply.Text = fmt.Sprintf("I cannot answer: %v.", err)
	}
	return reply, nil
}
