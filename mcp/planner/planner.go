// Package planner is a rule-based stand-in for a language model: it turns an
// arithmetic question, in English or Chinese, into MCP tool calls.
//
// It does no arithmetic itself. [Parse] reads the question into a [Plan], and
// [Plan.Run] carries it out as calls to the tools add, subtract, multiply and
// divide of any calculator. A question that is only partly understood is
// refused, never guessed at.
//
// Read planner.go first, then model.go, which puts the planner in a model's place.
// For that, tools.go picks the tools, results.go reads their results, and followup.go
// reads the conversation. The other files read the question, and have nothing to do
// with MCP: the grammar is in parse.go and the vocabulary in words.go.
package planner

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Caller calls tools, as an [mcp.ClientSession] does.
type Caller interface {
	CallTool(context.Context, *mcp.CallToolParams) (*mcp.CallToolResult, error)
}

// A Value is a number that the question or the calculator gave.
type Value struct {
	Exact string // to compute with: "579", "0.3" or "1/3"
	Text  string // to show: the calculator's own words, which may be rounded
}

// A Step is one finished tool call.
type Step struct {
	Tool   string // add, subtract, multiply or divide
	A, B   string
	Result Value
}

// String returns the step as a sum, such as "123 + 456 = 579".
func (s Step) String() string {
	return fmt.Sprintf("%s %s %s = %s", bracket(s.A), symbols[s.Tool], bracket(s.B), s.Result.Text)
}

var symbols = map[string]string{"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}

// bracket keeps "1 / (1/3)" from reading as "1 / 1/3".
func bracket(number string) string {
	if strings.Contains(number, "/") {
		return "(" + number + ")"
	}
	return number
}

// A Plan is the work that is left to answer one question. Use [Plan.Run], or
// drive it as a host drives a model: [Plan.Next], make the call, [Plan.Record].
type Plan struct {
	todo  []string // each tool comes after its two numbers: (1 + 2) * 3 is 1 2 add 3 multiply
	stack []Value  // the numbers that no tool has used yet
}

// Run makes the plan's calls in order and returns the answer. It tells report,
// which may be nil, of each step, and stops if report returns an error.
// A call that the calculator refuses gives a [*ToolError].
func (p *Plan) Run(ctx context.Context, calculator Caller, report func(Step) error) (Value, error) {
	for call := p.Next(); call != nil; call = p.Next() {
		result, err := calculator.CallTool(ctx, call)
		if err != nil {
			return Value{}, fmt.Errorf("calling the tool %s: %w", call.Name, err)
		}
		step, err := p.Record(result)
		if err != nil {
			return Value{}, err
		}
		if report != nil {
			if err := report(step); err != nil {
				return Value{}, err
			}
		}
	}
	return p.Answer(), nil
}

// Next returns the call to make now, or nil when the answer is ready.
func (p *Plan) Next() *mcp.CallToolParams {
	for len(p.todo) > 0 {
		item := p.todo[0]
		if _, ok := symbols[item]; ok { // It is a tool, and not a number.
			a, b := p.operands()
			return &mcp.CallToolParams{Name: item, Arguments: map[string]any{"a": argument(a), "b": argument(b)}}
		}
		p.stack = append(p.stack, Value{Exact: item, Text: item})
		p.todo = p.todo[1:]
	}
	return nil
}

// Record takes the result of the call that [Plan.Next] last returned.
func (p *Plan) Record(result *mcp.CallToolResult) (Step, error) {
	step := Step{Tool: p.todo[0], Result: valueOf(result)}
	step.A, step.B = p.operands()
	switch {
	case result.IsError:
		return Step{}, &ToolError{Tool: step.Tool, Message: step.Result.Text}
	case !isExact(step.Result.Exact):
		return Step{}, fmt.Errorf("%s: the result %.80q is not a number", step.Tool, step.Result.Text)
	}
	p.todo = p.todo[1:]
	p.stack = append(p.stack[:len(p.stack)-2], step.Result)
	return step, nil
}

// Answer returns the answer, once [Plan.Next] has returned nil.
func (p *Plan) Answer() Value { return p.stack[0] }

func (p *Plan) operands() (a, b string) {
	top := p.stack[len(p.stack)-2:]
	return top[0].Exact, top[1].Exact
}

// argument sends a plain number as a JSON number, digit for digit. A fraction
// has to go as a string, but only a calculator that takes them returns one.
func argument(number string) any {
	if strings.Contains(number, "/") {
		return number
	}
	return json.Number(number)
}

// valueOf prefers a result's exact value to its text: 1/3*3 is 1 only if the
// third is passed on unrounded.
func valueOf(result *mcp.CallToolResult) Value {
	var v Value
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			v.Text += text.Text
		}
	}
	v.Text = strings.TrimSpace(v.Text)
	v.Exact = v.Text
	fields, _ := result.StructuredContent.(map[string]any)
	if exact, ok := fields["exact"].(string); ok {
		v.Exact = exact
		return v
	}
	// The Python SDK wraps a number as {"result": 7}, and the text may be that same JSON.
	wrapped, ok := fields["result"].(json.Number)
	if ok && !result.IsError {
		return Value{Exact: wrapped.String(), Text: wrapped.String()}
	}
	return v
}

// isExact reports whether s is a JSON number or a fraction of two.
func isExact(s string) bool {
	for _, part := range strings.SplitN(s, "/", 2) {
		startsLikeNumber := strings.IndexAny(part, "-0123456789") == 0
		if !startsLikeNumber || !json.Valid([]byte(part)) {
			return false
		}
	}
	return true
}
