package planner

// This file picks tools. A real model reads their descriptions. The planner has only
// their names and schemas to go by, so it leaves alone any tool that it is unsure of.

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// A schema is the part of a tool's input schema that the planner reads.
type schema struct {
	Required   []string
	Properties map[string]struct{ Type any }
}

func schemaOf(tool *mcp.Tool) schema {
	var s schema
	_ = json.Unmarshal([]byte(host.JSONText(tool.InputSchema)), &s) // What does not fit is left out.
	return s
}

// lastWord undoes a host's renaming: it returns "add" for "mcp__calculator__add".
func lastWord(name string) string { return name[strings.LastIndexAny(name, "_-./:")+1:] }

// toolFor returns the first tool that does an operation such as "add", or nil.
func toolFor(operation string, tools []*mcp.Tool) *mcp.Tool {
	for _, tool := range tools {
		if lastWord(tool.Name) != operation {
			continue
		}
		s := schemaOf(tool)
		onlyTheNameTells := tool.Name == operation && len(s.Properties) == 0
		if onlyTheNameTells || s.takesTwoNumbers() {
			return tool
		}
	}
	return nil
}

// takesTwoNumbers tells a calculator's add from a tool such as cart_add.
func (s schema) takesTwoNumbers() bool {
	for _, name := range []string{"a", "b"} {
		property, ok := s.Properties[name]
		onlyType, _ := property.Type.(string)
		if !ok || !slices.Contains([]string{"", "number", "integer"}, onlyType) {
			return false
		}
	}
	return !slices.ContainsFunc(s.Required, func(name string) bool { return name != "a" && name != "b" })
}

// needsAgent reports whether what [Parse] returned is a sum that tools cannot work out.
func needsAgent(plan *Plan, err error, tools []*mcp.Tool) bool {
	_, isGap := errors.AsType[*MissingNumberError](err)
	lacks := func(operation string) bool { return toolFor(operation, tools) == nil }
	for operation := range symbols {
		if err == nil && slices.Contains(plan.todo, operation) && lacks(operation) {
			return true
		}
		if isGap && !lacks(operation) {
			return false
		}
	}
	return isGap // The agent can ask for the number.
}

var (
	asksSomeone = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|[_-])(ask|math)([_-]|$)`)
	})
	aboutSums = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)math|arithmetic|calculat|计算|算术|数学`)
	})
)

// questionArgument returns the argument in which a tool takes a question, or "".
func questionArgument(tool *mcp.Tool) string {
	s := schemaOf(tool)
	if len(s.Required) != 1 || s.Properties[s.Required[0]].Type != "string" {
		return ""
	}
	name := s.Required[0]
	switch {
	case name == "question",
		name == "request" && len(s.Properties) == 1, // an AgentTool of Google's ADK
		// git_commit takes a message too, so here the tool's name must also fit.
		(name == "message" || name == "input") && asksSomeone().MatchString(tool.Name):
		return name
	}
	return ""
}

// handOver gives the whole question to a tool that takes one. ok is false if there is none.
func handOver(question string, tools []*mcp.Tool) (reply host.Message, ok bool, err error) {
	var agents, byName, byDescription []string
	arguments := map[string]string{}
	for _, tool := range tools {
		arguments[tool.Name] = questionArgument(tool)
		if arguments[tool.Name] == "" {
			continue
		}
		agents = append(agents, tool.Name)
		if aboutSums().MatchString(tool.Name) {
			byName = append(byName, tool.Name)
		}
		if aboutSums().MatchString(tool.Description) {
			byDescription = append(byDescription, tool.Name)
		}
	}
	for _, names := range [][]string{agents, byName, byDescription} {
		if len(names) == 1 {
			return newCall(&mcp.CallToolParams{Name: names[0], Arguments: map[string]string{arguments[names[0]]: question}}), true, nil
		}
	}
	if len(agents) == 0 {
		return host.Message{}, false, nil
	}
	return host.Message{}, true, fmt.Errorf("%w, or one agent to ask, and cannot choose among %.200s", ErrNoCalculator, strings.Join(agents, ", "))
}
