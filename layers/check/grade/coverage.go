package grade

// This file works out which lines the learner's list of calls still lacks. It calls no tool.

import (
	"context"
	"slices"
	"strings"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// maxChoices is the most choices of one argument that we ask the learner to try.
const maxChoices = 8

func projectCovered(_ context.Context, a *attempt) error {
	for _, tool := range a.tools {
		calls := filter(a.calls, func(c Call) bool { return c.tool == tool.Get("name").Str })
		if len(calls) == 0 && tool.Get("annotations.destructiveHint").Bool() {
			continue // We do not make the learner destroy something at each save.
		}
		if err := expectToolCovered(tool, calls); err != nil {
			return err
		}
	}
	return nil
}

func expectToolCovered(tool probe.Reply, calls []Call) error {
	working := filter(calls, func(c Call) bool { return c.outcome == works })
	if len(working) == 0 {
		example := Call{outcome: works, tool: tool.Get("name").Str, values: map[string]string{}}
		for _, field := range fieldsOf(tool) {
			if field.Required {
				example.values[field.Name] = field.Example()
			}
		}
		return askToAdd(ToolUntried, example.tool, example)
	}
	for _, field := range fieldsOf(tool) {
		err := check.First(
			expectEachChoice(field, working),
			expectGivenAndLeftOut(field, working),
			expectEmptyValue(field, calls, working[0]),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

func expectEachChoice(field arguments.Field, working []Call) error {
	choices := field.Choices()
	if len(choices) == 0 && field.TypeName() == "boolean" {
		choices = []string{"true", "false"}
	}
	var missing []Call
	for _, choice := range choices {
		tried := slices.ContainsFunc(working, func(c Call) bool {
			if c.has(field.Name) {
				return c.values[field.Name] == choice
			}
			return arguments.Format(field.Default) == choice
		})
		if !tried {
			missing = append(missing, working[0].with(field.Name, choice))
		}
	}
	if len(missing) == 0 || len(choices) > maxChoices {
		return nil
	}
	return askToAdd(ChoiceUntried, field.Name, missing...)
}

func expectGivenAndLeftOut(field arguments.Field, working []Call) error {
	if field.Required {
		return nil
	}
	given := filter(working, func(c Call) bool { return c.has(field.Name) })
	if len(given) == 0 {
		field.Default = nil // An example with the default would try nothing new.
		return askToAdd(NeverGiven, field.Name, working[0].with(field.Name, field.Example()))
	}
	if len(given) == len(working) {
		return askToAdd(NeverLeftOut, field.Name, working[0].without(field.Name))
	}
	return nil
}

// expectEmptyValue asks for a call with an empty text or list, if the schema lets
// one through. That is where tools most often crash, or hide an error in a success.
func expectEmptyValue(field arguments.Field, calls []Call, example Call) error {
	if !field.Required || field.Allows("integer") { // A number is no text, even if it may be sent as one.
		return nil
	}
	empty := ""
	if field.Allows("array") {
		empty = "[]"
	}
	_, err := field.Read(empty)
	schemaRefuses := err != nil || field.Rules["format"] != nil || field.Rules["pattern"] != nil
	tried := slices.ContainsFunc(calls, func(c Call) bool { return c.has(field.Name) && c.values[field.Name] == empty })
	if schemaRefuses || tried {
		return nil
	}
	example.outcome = fails
	return askToAdd(EmptyUntried, field.Name, example.with(field.Name, empty))
}

// projectRefusal wants a call that must fail for one of its values. Every SDK refuses
// a missing argument or a wrong type, so such a call tests nothing of the learner's.
// A range or a choice in the schema is the learner's own rule, so breaking it counts.
func projectRefusal(_ context.Context, a *attempt) error {
	for _, call := range a.calls {
		if call.outcome == fails && hasRightTypes(call, a.toolNamed(call.tool)) {
			return nil
		}
	}
	return probe.Reply{}.Expect(false, fails+": TOOL NAME=VALUE …")
}

// hasRightTypes reports whether a call has each required argument, and no value of a wrong type.
func hasRightTypes(call Call, tool probe.Reply) bool {
	for _, field := range fieldsOf(tool) {
		if field.Required && !call.has(field.Name) {
			return false
		}
		typeOnly := arguments.Field{Types: field.Types}
		_, err := typeOnly.Read(call.values[field.Name])
		if call.has(field.Name) && err != nil {
			return false
		}
	}
	return true
}

// askToAdd returns the problem of missing lines. Subject is the tool or the argument that they try.
func askToAdd(cause check.Cause, subject string, missing ...Call) error {
	var want []string
	for _, call := range missing {
		want = append(want, call.String())
	}
	return &check.Problem{Evidence: check.Evidence{Cause: cause, Path: subject, Want: strings.Join(want, "\n")}}
}

func filter(calls []Call, keep func(Call) bool) []Call {
	return slices.DeleteFunc(slices.Clone(calls), func(c Call) bool { return !keep(c) })
}
