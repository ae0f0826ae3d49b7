package grade

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
)

// In the project, the learner designs the server. The grader cannot know what its
// tools should do, so the learner also lists the calls to make. Only projectCalls
// calls a tool.
var projectExercise = Exercise{
	Section: "11.1", ID: "project", Core: true, NeedsCalls: true, start: startOnStdio,
	rules: []rule{
		{id: "project.tools", spec: toolSpec, run: projectTools},
		{id: "project.described", spec: toolSpec, run: projectDescribed},
		{id: "project.arguments", spec: toolSpec, run: projectArguments},
		{id: "project.names", run: projectNames},
		{id: "project.covered", run: projectCovered},
		{id: "project.refusal", run: projectRefusal},
		{id: "project.calls", spec: toolErrorSpec, run: projectCalls},
		{id: "project.check", run: projectCheck},
	},
}

// projectTools also keeps the list, for the checks that follow.
func projectTools(ctx context.Context, a *attempt) error {
	r := a.mcp.Call(ctx, "tools/list", nil)
	a.tools = r.Items("result.tools")
	return r.Expect(len(a.tools) >= 2, "result.tools = [{…}, {…}, …]")
}

// toolNamed returns a tool of the list. If there is none, the reply's Err says what the list has.
func (a *attempt) toolNamed(name string) probe.Reply {
	var names []string
	for _, tool := range a.tools {
		if tool.Get("name").Str == name {
			return tool
		}
		names = append(names, tool.Get("name").Str)
	}
	return probe.Reply{Err: expectOneOf(name, names)}
}

func expectOneOf(name string, names []string) error {
	return probe.Reply{Body: name}.Expect(slices.Contains(names, name), strings.Join(names, " | "))
}

func schemaOf(tool probe.Reply) json.RawMessage { return json.RawMessage(tool.Get("inputSchema").Raw) }

func fieldsOf(tool probe.Reply) []arguments.Field { return arguments.Fields(schemaOf(tool)) }

func projectDescribed(_ context.Context, a *attempt) error {
	seen := map[string]bool{}
	for _, tool := range a.tools {
		description := tool.Get("description").Str
		if err := check.First(expectText(tool, "description"), tool.Expect(!seen[description], fmt.Sprintf("description ≠ %q", description))); err != nil {
			return err
		}
		seen[description] = true
	}
	return nil
}

func projectArguments(_ context.Context, a *attempt) error {
	found := slices.ContainsFunc(a.tools, func(tool probe.Reply) bool {
		return tool.Get("inputSchema.required.0").Exists()
	})
	return a.tools[0].Expect(found, `inputSchema.required = ["…"]`)
}

// projectNames looks for mistyped names. A server may silently ignore an argument that it does not know.
func projectNames(_ context.Context, a *attempt) error {
	for _, call := range a.calls {
		tool := a.toolNamed(call.tool)
		if tool.Err != nil {
			return atLine(call, tool.Err)
		}
		others := tool.Get("inputSchema.additionalProperties")
		if others.Bool() || others.IsObject() {
			continue // The tool takes arguments of any name.
		}
		var names []string
		for _, field := range fieldsOf(tool) {
			names = append(names, field.Name)
		}
		for name := range call.values {
			if err := expectOneOf(name, names); err != nil {
				return atLine(call, err)
			}
		}
	}
	return nil
}

// projectCalls makes each of the learner's calls once, in order.
func projectCalls(ctx context.Context, a *attempt) error {
	answered := false
	for _, call := range a.calls {
		r := a.mcp.CallTool(ctx, call.tool, arguments.ForSchema(call.values, schemaOf(a.toolNamed(call.tool))))
		if err := expectOutcome(r, call.outcome); err != nil {
			return atLine(call, err)
		}
		if call.outcome == works && r.Get("result.content.0").Exists() {
			answered = true
		}
	}
	return check.WithCause(NoContent, probe.Reply{}.Expect(answered, "result.content = [{…}]"))
}

func expectOutcome(r probe.Reply, outcome string) error {
	if outcome == works {
		return check.First(
			expectNoException(r),
			check.WithCause(CallFailed, expectSuccess(r)),
			expectNoErrorText(r),
			check.WithCause(NotAwaited, r.Expect(!strings.Contains(textAt(r, resultText), "<coroutine object"), "")),
		)
	}
	if expectSuccess(r) == nil {
		return check.WithCause(CallWorked, r.Expect(false, "result.isError = true"))
	}
	return expectToolError(r)
}

// atLine adds to a problem the line of the file that led to it.
func atLine(call Call, err error) error {
	return check.Amend(err, func(p *check.Problem) { p.Path = fmt.Sprintf("%s:%d: %s", CallsFile, call.line, call) })
}

// projectCheck runs "protocols check" on the server. Warnings are allowed, unless
// something that the server lists cannot be used.
func projectCheck(ctx context.Context, a *attempt) error {
	_ = a.mcp.Finish(ctx) // This flushes its output. The checker looks at how it exits.
	if err := a.mcp.Noise(); err != nil {
		return err
	}
	report := rules.InspectProgram(ctx, a.program, &rules.Options{Probe: a.Probe})
	for _, result := range report.Results {
		cannotBeListed := result.ID == "mcp.lists" && result.Verdict == check.Unchecked
		cannotBeRead := (result.ID == "mcp.read" || result.ID == "mcp.prompt") && result.Verdict == check.Warning
		if result.Verdict == check.Fail || report.Protocol == "" || cannotBeListed || cannotBeRead {
			return &check.Problem{Evidence: result.Evidence}
		}
	}
	return nil
}
