package bridge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// howToCall is for a caller that is a model, which knows only what the card says.
const howToCall = `This agent does not read plain language. Send one call of a skill, either as {"tool": "SKILL", "arguments": {"NAME": VALUE}} in a text or data part, or as the text "SKILL NAME=VALUE" with quotes as in a shell.`

// Card offers each tool as a skill with the same name, and says how to call it.
func (t *Tools) Card() *a2a.AgentCard {
	card := t.newCard(t.Description+"\n"+howToCall, "text/plain", "application/json", "*/*")
	for i, tool := range t.list {
		card.Skills[i].Description += tool.argumentsText()
		card.Skills[i].Examples = tool.examples()
	}
	return card
}

// AssistantCard is the card of the bridge with a model. Its skills tell callers what
// they can ask for, and a message need not name one.
func (t *Tools) AssistantCard() *a2a.AgentCard {
	return t.newCard("Answers questions in plain language. "+t.Description, "text/plain")
}

func (t *Tools) newCard(description string, outputModes ...string) *a2a.AgentCard {
	card := &a2a.AgentCard{
		Name:               t.Name,
		Version:            t.Version,
		Description:        description,
		Capabilities:       a2a.AgentCapabilities{Streaming: true, PushNotifications: true},
		DefaultInputModes:  []string{"text/plain", "application/json"},
		DefaultOutputModes: outputModes,
	}
	for _, tool := range t.list {
		card.Skills = append(card.Skills, a2a.AgentSkill{
			ID:          tool.Name,
			Name:        cmp.Or(tool.Title, tool.Name),
			Description: tool.description(),
			Tags:        []string{"mcp"},
		})
	}
	return card
}

// argumentsText lists a tool's arguments in words, because a skill has no field for a schema.
func (t *tool) argumentsText() string {
	if len(t.fields) == 0 {
		return ""
	}
	lines := []string{"\nArguments:"}
	for i, param := range t.params() {
		line := "- " + describe(t.fields[i])
		types := t.fields[i].Types
		if slices.Contains(types, "object") || slices.Contains(types, "array") {
			line += " (JSON Schema: " + string(param.Schema) + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
