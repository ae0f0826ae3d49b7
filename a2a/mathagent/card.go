// Package mathagent is an A2A 1.0 agent that answers arithmetic questions.
//
// It does no arithmetic itself: each operation is a call to an MCP calculator.
// [Card] says what the agent offers, and [Agent.Execute] takes a task from
// submitted to its end. Read card.go first, then agent.go. question.go reads the
// caller's messages, calculator.go is the connection to the calculator, and
// memory.go makes long questions take turns.
//
// Serving it over HTTP is left to package a2aserve.
package mathagent

import "github.com/a2aproject/a2a-go/v2/a2a"

// Skill is the id by which other agents find this one.
const Skill = "arithmetic"

// Card returns the agent card. It names a skill, but not the tools behind it,
// because callers need not know how an agent works. The server adds the URL.
func Card() *a2a.AgentCard {
	return &a2a.AgentCard{
		Name:               "math-agent",
		Description:        "Answers arithmetic questions exactly.",
		Version:            "1.0.0",
		Capabilities:       a2a.AgentCapabilities{Streaming: true, PushNotifications: true},
		DefaultInputModes:  []string{"text/plain"},
		DefaultOutputModes: []string{"text/plain"},
		Skills: []a2a.AgentSkill{{
			ID:          Skill,
			Name:        "Arithmetic",
			Description: "Adds, subtracts, multiplies and divides.",
			Tags:        []string{"math"},
			Examples:    []string{"(123 + 456) * 2", "12 除以 4"},
		}},
	}
}
