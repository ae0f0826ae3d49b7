package bridge

import (
	"cmp"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// Card offers each tool as a skill with the same name.
func (t *Tools) Card() *a2a.AgentCard {
	card := &a2a.AgentCard{
		Name:               t.Name,
		Version:            t.Version,
		Description:        t.Description + ` Name a skill in text, as "SKILL NAME=VALUE" with quotes as in a shell, or in a data part, as {"tool": "SKILL", "arguments": {}}.`,
		Capabilities:       a2a.AgentCapabilities{Streaming: true, PushNotifications: true},
		DefaultInputModes:  []string{"text/plain", "application/json"},
		DefaultOutputModes: []string{"text/plain", "application/json", "*/*"},
	}
	for _, tool := range t.list {
		card.Skills = append(card.Skills, a2a.AgentSkill{
			ID:          tool.Name,
			Name:        cmp.Or(tool.Title, tool.Name),
			Description: tool.description(),
			Tags:        []string{"mcp"},
			Examples:    []string{tool.example},
		})
	}
	return card
}
