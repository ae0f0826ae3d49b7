package scenario

// This file has the scenes that show the model's side: its messages cross the lab's
// network like any others.

import (
	"context"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/assistant"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
	"example.com/protocols/mcp/planner"
)

// serveModel serves the stand-in at model.example, and returns caller's client for it.
func (s *stage) serveModel(caller string) *model.Chat {
	s.Handle(wire.Model, "model.example/", &model.Server{Model: planner.StandIn{}})
	return &model.Chat{BaseURL: "https://model.example/v1", Model: model.StandInName, HTTPClient: s.Client(caller)}
}

func withoutNotice(answer string) string { return strings.TrimSuffix(answer, "\n"+model.Notice) }

func mcpLoop(ctx context.Context, s *stage) error {
	s.step("ask")
	session, err := s.startCalculator(ctx, "host", "")
	if err != nil {
		return err
	}
	const maxTurns = 100 // The reader may ask a long sum.
	conversation := host.Conversation{Model: s.serveModel("host"), Toolsets: []host.Toolset{session}, MaxTurns: maxTurns}
	conversation.OnReply = func(reply host.Message) {
		if s.currentStep().ID == "ask" && len(reply.Calls) > 0 {
			s.step("call")
		}
	}
	conversation.OnResult = func(host.Call, host.Message) { s.step("answer") }
	answer, err := conversation.Ask(ctx, s.question)
	if err != nil {
		return err
	}
	return s.checkAnswer(withoutNotice(answer))
}

func a2aAssistant(ctx context.Context, s *stage) error {
	s.step("own")
	agent, err := s.findAssistant(ctx)
	if err != nil {
		return err
	}
	first, err := send(ctx, agent, request("123 + 456"))
	if err != nil {
		return err
	}
	if err := expect("the first answer", withoutNotice(tasks.Text(first)), "579"); err != nil {
		return err
	}

	s.step("delegate")
	followUp := request("then times 2")
	followUp.Message.ContextID = first.ContextID
	second, err := send(ctx, agent, followUp)
	if err != nil {
		return err
	}
	return expect("the second answer", withoutNotice(tasks.Text(second)), "1158")
}

// findAssistant serves an agent whose model has two tools: add, and the math agent.
func (s *stage) findAssistant(ctx context.Context) (*remote.Agent, error) {
	adder := calculator.New()
	adder.RemoveTools("subtract", "multiply", "divide")
	s.serveMCP("adder.example", adder)
	ownTools, err := s.connect(ctx, host.Server{URL: "https://adder.example/mcp"}, &host.Options{HTTPClient: s.Client("assistant")})
	if err != nil {
		return nil, err
	}
	if err := s.serveMath("math", s.mathCalculator); err != nil {
		return nil, err
	}
	math := &assistant.Peer{ID: "math", Find: func(ctx context.Context) (*remote.Agent, error) {
		return remote.Find(ctx, s.Client("assistant"), mathURL)
	}}

	card := &a2a.AgentCard{Name: "Assistant", Description: "Answers with a model and its tools", Version: "1.0.0"}
	store := memory.New(nil)
	agent := assistant.New(assistant.Options{
		Name:       card.Name,
		Tasks:      store,
		Model:      s.serveModel("assistant"),
		Toolsets:   []host.Toolset{ownTools, math},
		ApproveAll: true,
	})
	if err := s.serveA2AWith(store, "assistant", agent, card); err != nil {
		return nil, err
	}
	return remote.Find(ctx, s.Client("you"), "https://assistant.example")
}
