package grade

// This file plays the model, and the MCP server, for the exercises that have an agent loop.

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
)

// maxRequests is how many requests a program may make for one question.
const maxRequests = 20

// A script is what the model does with one question: some turns of calls, and then an answer.
type script struct {
	question, answer string
	turns            [][]scriptedCall
	onRequest        func(context.Context) // if set, it may hold the model's reply back

	requests []host.Request // guarded by playedModel.mu
}

// A scriptedCall is a call that the model asks for, and what it wants to be told.
type scriptedCall struct {
	host.Call
	want        []string // words that the result must have
	fails       bool     // the result must also say, in words of its own, that the call failed
	needsReason bool     // and why, although we cannot know in which words
	outcome     string   // what the other agent does with the call, for the evidence
}

// A playedModel follows scripts. The endpoint in front of it refuses what real providers refuse.
type playedModel struct {
	tool string // the name of the MCP server's one tool

	mu      sync.Mutex // guards the fields below
	scripts []*script
	refusal error                          // why the endpoint last refused a request
	results map[string]*mcp.CallToolResult // what the tool returns, by its argument
	runs    map[string]int                 // how often it has run with each argument
}

// playModel serves a model at $OPENAI_BASE_URL, and an MCP server at $MCP_URL.
func playModel(_ context.Context, a *attempt) error {
	m := &playedModel{tool: "find_" + randomWord(), results: map[string]*mcp.CallToolResult{}, runs: map[string]int{}}
	server := mcp.NewServer(&mcp.Implementation{Name: "toolbox", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: m.tool, Description: "Looks up a key for " + m.tool}, m.runTool)
	a.setenv("MCP_URL", a.serve(mcpHandler(server))+"/mcp")

	endpoint := &model.Server{Model: m, OnError: func(err error) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.refusal = err
	}}
	a.setenv("OPENAI_BASE_URL", a.serve(endpoint)+"/v1")
	a.setenv("OPENAI_API_KEY", "none")
	a.setenv("OPENAI_MODEL", model.StandInName)
	a.model = m
	return nil
}

type toolInput struct {
	Key string `json:"key,omitempty"` // Optional, so that we see a call that has lost its arguments.
}

func (m *playedModel) runTool(_ context.Context, _ *mcp.CallToolRequest, in toolInput) (*mcp.CallToolResult, any, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.runs[in.Key]++
	if m.results[in.Key] == nil {
		return nil, nil, errors.New("the model did not ask for this key")
	}
	return m.results[in.Key], nil, nil
}

// lookUp returns a call to the tool, whose result will have one block for each text.
func (m *playedModel) lookUp(texts ...string) scriptedCall {
	result := &mcp.CallToolResult{Content: []mcp.Content{}}
	for _, text := range texts {
		result.Content = append(result.Content, &mcp.TextContent{Text: text})
	}
	return scriptedCall{Call: m.callFor(result), want: texts}
}

// lookUpAndFail returns a call to the tool, whose result will be a tool error.
func (m *playedModel) lookUpAndFail() scriptedCall {
	reason := randomWord()
	result := textResult(reason)
	result.IsError = true
	return scriptedCall{Call: m.callFor(result), want: []string{reason}, fails: true}
}

func (m *playedModel) callFor(result *mcp.CallToolResult) host.Call {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := randomWord()
	m.results[key] = result
	return newCall(m.tool, probe.Encode(toolInput{Key: key}))
}

func newCall(name, arguments string) host.Call {
	return host.Call{ID: "call_" + randomWord(), Name: name, Arguments: arguments}
}

// newScript makes up a question and its answer. Each argument is the calls of one turn.
func (m *playedModel) newScript(turns ...[]scriptedCall) *script {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &script{question: "What is " + randomWord() + "?", answer: randomWord(), turns: turns}
	m.scripts = append(m.scripts, s)
	return s
}

// endlessScript has more turns than a program may take.
func (m *playedModel) endlessScript() *script {
	var turns [][]scriptedCall
	for range maxRequests {
		turns = append(turns, []scriptedCall{m.lookUp(randomWord())})
	}
	return m.newScript(turns...)
}

// Next takes the next turn of the script whose question was asked last.
func (m *playedModel) Next(ctx context.Context, request host.Request) (host.Message, error) {
	s, turn := m.record(request)
	if s == nil {
		return host.Message{Text: "The question is missing."}, nil
	}
	if s.onRequest != nil {
		s.onRequest(ctx)
	}
	if turn >= len(s.turns) {
		return host.Message{Text: s.answer}, nil
	}
	var reply host.Message
	if turn == 1 {
		reply.Text = "One moment." // Real models often write a few words beside their calls.
	}
	for _, call := range s.turns[turn] {
		reply.Calls = append(reply.Calls, call.Call)
	}
	return reply, nil
}

// record gives a request to its script, and returns how many that script had before.
func (m *playedModel) record(request host.Request) (*script, int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, message := range slices.Backward(request.Messages) {
		for _, s := range m.scripts {
			if message.Role == host.RoleUser && strings.Contains(message.Text, s.question) {
				s.requests = append(s.requests, request)
				return s, len(s.requests) - 1
			}
		}
	}
	return nil, 0
}

// requestsFor returns the requests that the program has made for a script.
func (m *playedModel) requestsFor(s *script) []host.Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(s.requests)
}
