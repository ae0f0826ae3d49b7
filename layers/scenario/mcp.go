package scenario

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/model"
	"example.com/protocols/mcp/planner"
)

var mcpSection = Section{
	ID:        "11.1",
	Revisions: []string{"MCP " + revision.Stateless},
	Source:    "mcp/cmd/hello/main.go",
	Diagram:   "call",
	Scenes: []Scene{
		{ID: "adapters", Core: true, play: mcpAdapters},
		{ID: "call", Core: true, Question: "What is 123 + 456?", Answer: "579", play: mcpCall},
		{ID: "loop", Core: true, Question: "123 + 456", Answer: "579", play: mcpLoop},
		{ID: "context", play: mcpContext},
		{ID: "errors", play: mcpErrors},
		{ID: "transports", play: mcpTransports},
		{ID: "revisions", play: mcpRevisions},
		{ID: "input", play: mcpInput},
		{ID: "login", play: mcpLogin},
		{ID: "poison", play: mcpPoison},
	},
}

func mcpAdapters(ctx context.Context, s *stage) error {
	type place struct {
		City string `json:"city"`
	}
	weather := mcp.NewServer(&mcp.Implementation{Name: "weather", Version: "1.0.0"}, nil)
	mcp.AddTool(weather, &mcp.Tool{Name: "get_weather", Description: "Weather in a city"},
		func(context.Context, *mcp.CallToolRequest, place) (*mcp.CallToolResult, any, error) {
			return nil, nil, errors.New("there is no weather in the lab")
		})
	s.serveMCP("weather.example", weather)

	s.step("list")
	session, err := s.dialMCP(ctx, "https://weather.example/mcp")
	if err != nil {
		return err
	}
	tools, err := host.All(ctx, session.Tools)
	if err != nil {
		return err
	}

	s.step("export")
	for _, provider := range []model.Provider{model.OpenAI, model.Anthropic, model.Gemini} {
		exported, err := model.Export(provider, tools)
		if err != nil {
			return err
		}
		if err := expect("the number of tools", len(exported.Tools), 1); err != nil {
			return err
		}
		if err := s.exhibitJSON(string(provider), exported.Tools[0]); err != nil {
			return err
		}
	}
	return nil
}

func mcpCall(ctx context.Context, s *stage) error {
	s.step("list")
	session, err := s.startCalculator(ctx, "host", "")
	if err != nil {
		return err
	}
	// Ask lists the tools, lets the model choose, and makes each call that we approve.
	conversation := host.Conversation{Model: &planner.Model{}, Toolsets: []host.Toolset{session}, MaxTurns: math.MaxInt}
	conversation.Approve = func(_ context.Context, call host.Call, _ *mcp.Tool) error {
		if s.currentStep().ID == "call" {
			return nil // Only the model's first choice is shown.
		}
		s.step("choose")
		defer s.step("call")
		return s.exhibitJSON("choice", call.Params())
	}
	answer, err := conversation.Ask(ctx, s.question)
	if err != nil {
		return err
	}
	return s.checkAnswer(answer)
}

func mcpContext(ctx context.Context, s *stage) error {
	s.step("resource")
	session, err := s.startCalculator(ctx, "host", "")
	if err != nil {
		return err
	}
	resources, err := host.All(ctx, session.Resources)
	if err != nil {
		return err
	}
	if len(resources) == 0 {
		return errors.New("the calculator lists no resource")
	}
	if _, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: resources[0].URI}); err != nil {
		return err
	}

	s.step("prompt")
	const problem = "a third of 96"
	prompt, err := session.GetPrompt(ctx, &mcp.GetPromptParams{Name: "solve", Arguments: map[string]string{"problem": problem}})
	if err != nil {
		return err
	}
	if len(prompt.Messages) == 0 || !strings.Contains(host.Text(prompt.Messages[0].Content), problem) {
		return fmt.Errorf("the prompt does not hold %q", problem)
	}
	return nil
}

func mcpErrors(ctx context.Context, s *stage) error {
	s.step("tool")
	session, err := s.startCalculator(ctx, "host", "")
	if err != nil {
		return err
	}
	result, err := session.CallTool(ctx, toolCall("divide", 1, 0))
	if err != nil {
		return err
	}
	if err := expect("isError", result.IsError, true); err != nil {
		return err
	}

	s.step("protocol")
	_, err = session.CallTool(ctx, toolCall("power", 2, 10))
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok {
		return errors.Join(errors.New("an unknown tool should be a protocol error"), err)
	}
	return expect("the error code", refusal.Code, jsonrpc.CodeInvalidParams)
}

func mcpTransports(ctx context.Context, s *stage) error {
	s.serveMCP("calculator.example", calculator.New())

	s.step("mcp")
	session, err := s.dialMCP(ctx, "https://calculator.example/mcp")
	if err != nil {
		return err
	}
	if err := addTwoAndThree(ctx, session); err != nil {
		return err
	}

	s.step("sse")
	session, err = s.dialMCP(ctx, "https://calculator.example/sse")
	if err != nil {
		return err
	}
	s.step("sse-call")
	return addTwoAndThree(ctx, session)
}

func mcpRevisions(ctx context.Context, s *stage) error {
	callIn := func(wanted string) error {
		session, err := s.startCalculator(ctx, "host", wanted)
		if err != nil {
			return err
		}
		if err := expect("the revision", session.InitializeResult().ProtocolVersion, wanted); err != nil {
			return err
		}
		return addTwoAndThree(ctx, session)
	}

	s.step("legacy")
	if err := callIn(revision.Handshake); err != nil {
		return err
	}
	s.step("modern")
	return callIn(revision.Stateless)
}

func toolCall(name string, a, b int) *mcp.CallToolParams {
	return &mcp.CallToolParams{Name: name, Arguments: map[string]int{"a": a, "b": b}}
}

func addTwoAndThree(ctx context.Context, session *host.Session) error {
	result, err := session.CallTool(ctx, toolCall("add", 2, 3))
	if err != nil {
		return err
	}
	return expect("2 + 3", host.ResultText(result), "5")
}
