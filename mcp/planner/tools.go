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
	Properties map[string]struct {
		Type  any
		AnyOf []struct{ Type any }
	}
}

func schemaOf(tool *mcp.Tool) schema {
	var s schema
	_ = json.Unmarshal([]byte(host.JSONText(tool.InputSchema)), &s) // What does not fit is left out.
	return s
}

// lastWord undoes a host's renaming: it returns "add" for "mcp__calculator__add".
func lastWord(name string) string { return name[strings.LastIndexAny(name, "_-./:")+1:] }

// toolFor returns the tool that does an operation such as "add". One with exactly that
// name comes first, and then the first that a host has renamed.
func toolFor(operation string, tools []*mcp.Tool) (*mcp.Tool, error) {
	if len(tools) == 0 {
		return nil, fmt.Errorf("%w, and it was given no tools at all", ErrNoCalculator)
	}
	var named []*mcp.Tool
	for _, tool := range tools {
		prefix, ok := strings.CutSuffix(tool.Name, operation)
		if ok && prefix == "" {
			named = slices.Insert(named, 0, tool)
		} else if lastWord(tool.Name) == operation && isServerName(prefix, tools) {
			named = append(named, tool)
		}
	}
	for _, tool := range named {
		s := schemaOf(tool)
		listsNoArguments := tool.Name == operation && s.Properties == nil
		if listsNoArguments || s.takesTwoNumbers() {
			return tool, nil
		}
	}
	if len(named) > 0 {
		return nil, fmt.Errorf("%w, and the arguments of %q are not two numbers named a and b", ErrNoCalculator, named[0].Name)
	}
	return nil, fmt.Errorf("%w, and none of the tools is named %q", ErrNoCalculator, operation)
}

var calculatorPrefix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)((calc[a-z]*|math)([_-]server)?[_./:-]|__)$`)
})

// isServerName reports whether the start of a tool's name was put there by a host. It
// tells calculator_divide from floor_divide.
func isServerName(prefix string, tools []*mcp.Tool) bool {
	if calculatorPrefix().MatchString(prefix) {
		return true
	}
	for operation := range symbols { // Any other must come before all four.
		if !slices.ContainsFunc(tools, func(tool *mcp.Tool) bool { return tool.Name == prefix+operation }) {
			return false
		}
	}
	return true
}

// takesTwoNumbers tells a calculator's add from one that adds to a list.
func (s schema) takesTwoNumbers() bool {
	for _, name := range []string{"a", "b"} {
		property, ok := s.Properties[name]
		takesAnything := property.Type == nil && property.AnyOf == nil
		types := fmt.Sprint(property) // "Type" may be one name or a list.
		takesNumber := takesAnything || strings.Contains(types, "number") || strings.Contains(types, "integer")
		if !ok || !takesNumber {
			return false
		}
	}
	return !slices.ContainsFunc(s.Required, func(name string) bool { return name != "a" && name != "b" })
}

// needsAgent reports whether what [Parse] returned is a sum that tools cannot work out.
func needsAgent(plan *Plan, err error, tools []*mcp.Tool) bool {
	_, isGap := errors.AsType[*MissingNumberError](err)
	lacks := func(operation string) bool {
		_, err := toolFor(operation, tools)
		return err != nil
	}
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
	namesAnAgent = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|[_-])(ask|agent|assistant|expert|remote|math|calculator)([_-]|$)`)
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
	// git_commit takes a message too, and create_poll a question. So the tool must also
	// look like an agent, or say that it does sums.
	name := s.Required[0]
	isQuestion := slices.Contains([]string{"question", "request", "message", "input"}, name)
	if isQuestion && (namesAnAgent().MatchString(tool.Name) || aboutSums().MatchString(tool.Description)) {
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
