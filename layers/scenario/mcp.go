package scenario

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
)

// The newest MCP revision, and the last one that opened with a handshake.
const (
	modern = "2026-07-28"
	legacy = "2025-11-25"
)

var mcpSection = Section{
	ID:        "11.1",
	Revisions: []string{"MCP " + modern},
	Source:    "mcp/calculator/calculator.go",
	Diagram:   "call",
	Scenes: []Scene{
		{ID: "adapters", Core: true, play: mcpAdapters},
		{ID: "call", Core: true, Question: "帮我计算 123 + 456", Answer: "579", play: mcpCall},
		{ID: "context", play: mcpContext},
		{ID: "errors", play: mcpErrors},
		{ID: "transports", play: mcpTransports},
		{ID: "revisions", play: mcpRevisions},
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
	for _, provider := range []host.Provider{host.OpenAI, host.Anthropic, host.Gemini} {
		exported, err := host.Export(provider, tools)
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
	session, err := s.calculator(ctx, "host", "")
	if err != nil {
		return err
	}
	// Ask lists the tools, lets the model choose, and makes each call that we approve.
	answer, err := host.Ask(ctx, session, new(host.Planner), s.question, &host.AskOptions{
		Approve: func(call *mcp.CallToolParams) error {
			if s.current().ID == "call" {
				return nil
			}
			s.step("choose")
			defer s.step("call")
			return s.exhibitJSON("choice", call)
		},
	})
	if err != nil {
		return err
	}
	return s.conclude(answer)
}

func mcpContext(ctx context.Context, s *stage) error {
	s.step("resource")
	session, err := s.calculator(ctx, "host", "")
	if err != nil {
		return err
	}
	resources, err := host.All(ctx, session.Resources)
	if err != nil || len(resources) == 0 {
		return errors.Join(errors.New("found no resource"), err)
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
	session, err := s.calculator(ctx, "host", "")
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
	for _, path := range []string{"mcp", "sse"} {
		s.step(path)
		session, err := s.dialMCP(ctx, "https://calculator.example/"+path)
		if err != nil {
			return err
		}
		if path == "sse" {
			s.step("sse-call")
		}
		if err := addTwoAndThree(ctx, session); err != nil {
			return err
		}
	}
	return nil
}

func mcpRevisions(ctx context.Context, s *stage) error {
	for _, revision := range []struct{ step, date string }{{"legacy", legacy}, {"modern", modern}} {
		s.step(revision.step)
		session, err := s.calculator(ctx, "host", revision.date)
		if err != nil {
			return err
		}
		settled := session.InitializeResult().ProtocolVersion
		if err := errors.Join(expect("the revision", settled, revision.date), addTwoAndThree(ctx, session)); err != nil {
			return err
		}
	}
	return nil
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

func (s *stage) serveMCP(site string, server *mcp.Server) {
	s.Handle(wire.MCP, site+"/", mcpserve.Handler(server, &mcpserve.Options{PublicURL: "https://" + site, Logger: quiet}))
}

func (s *stage) dialMCP(ctx context.Context, url string) (*host.Session, error) {
	return s.connect(ctx, host.Server{URL: url}, &host.Options{HTTPClient: s.Client("host")})
}
