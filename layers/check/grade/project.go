package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
)

// In the project, the learner designs the server. The grader knows none of its
// tools, so it does what a host does: it reads the list, and makes up arguments
// that fit each tool's schema.
var projectExercise = Exercise{
	Section: "11.1", ID: "project", Core: true, start: startOnStdio,
	rules: []rule{
		{id: "project.tools", spec: toolSpec, run: projectTools},
		{id: "project.described", spec: toolSpec, run: projectDescribed},
		{id: "project.arguments", spec: toolSpec, run: projectArguments},
		{id: "project.call", spec: toolResultSpec, run: projectCall},
		{id: "project.edges", spec: toolErrorSpec, run: projectEdges},
		{id: "project.missing", spec: toolErrorSpec, run: projectMissing},
		{id: "project.check", run: projectCheck},
	},
}

// tools returns the entries of the server's tool list.
func (a *attempt) tools(ctx context.Context) []probe.Reply {
	return a.mcp.Call(ctx, "tools/list", nil).Items("result.tools")
}

// safeTools leaves out the tools which say that they may destroy something.
func (a *attempt) safeTools(ctx context.Context) []probe.Reply {
	return slices.DeleteFunc(a.tools(ctx), func(tool probe.Reply) bool {
		return tool.Get("annotations.destructiveHint").Bool()
	})
}

func projectTools(ctx context.Context, a *attempt) error {
	r := a.mcp.Call(ctx, "tools/list", nil)
	return r.Expect(len(r.Items("result.tools")) >= 2, "result.tools = [{…}, {…}, …]")
}

func projectDescribed(ctx context.Context, a *attempt) error {
	seen := map[string]bool{}
	for _, tool := range a.tools(ctx) {
		description := tool.Get("description").Str
		if err := check.First(expectDescription(tool), tool.Expect(!seen[description], fmt.Sprintf("description ≠ %q", description))); err != nil {
			return err
		}
		seen[description] = true
	}
	return nil
}

func projectArguments(ctx context.Context, a *attempt) error {
	r := a.mcp.Call(ctx, "tools/list", nil)
	found := slices.ContainsFunc(r.Items("result.tools"), func(tool probe.Reply) bool {
		return tool.Get("inputSchema.required.0").Exists()
	})
	return r.Expect(found, `result.tools[].inputSchema.required = ["…"]`)
}

// projectCall calls each tool a few times. A tool may well refuse made-up
// arguments, so it is enough that one call succeeds and one tool's answers differ.
// A tool that answers yes or no may need many rounds before they do.
func projectCall(ctx context.Context, a *attempt) error {
	const minRounds = 3
	const maxRounds = 30
	var last probe.Reply
	succeeded := false
	varied := false
	firstAnswers := map[string]string{} // by the tool's name
	tools := a.safeTools(ctx)
	for round := range maxRounds {
		if round >= minRounds && succeeded && varied {
			break
		}
		for _, tool := range tools {
			last = a.callWithSample(ctx, tool, ordinarySample(round))
			if err := expectAnswer(last); err != nil {
				return err
			}
			if !isToolError(last) && last.Get("result.content.0").Exists() {
				succeeded = true
			}
			name := tool.Get("name").Str
			answer := last.Get("result.content").Raw
			if round == 0 {
				firstAnswers[name] = answer
			} else if answer != firstAnswers[name] {
				varied = true
			}
		}
	}
	return check.First(
		last.Expect(succeeded, "result.isError = false, result.content = [{…}]"),
		check.WithCause(SameAnswer, last.Expect(varied, "")),
	)
}

func projectEdges(ctx context.Context, a *attempt) error {
	samples := []sample{
		{text: "", number: 0, items: 0},
		{text: randomWord(), number: 0, items: 1},
		{text: "你好 " + randomWord(), number: -1.5, items: 1},
	}
	for _, tool := range a.safeTools(ctx) {
		for _, s := range samples {
			if err := expectAnswer(a.callWithSample(ctx, tool, s)); err != nil {
				return err
			}
		}
	}
	return nil
}

func projectMissing(ctx context.Context, a *attempt) error {
	for _, tool := range a.safeTools(ctx) {
		if !tool.Get("inputSchema.required.0").Exists() {
			continue
		}
		r := a.mcp.CallTool(ctx, tool.Get("name").Str, probe.Object{})
		if err := r.Expect(isToolError(r) || r.Get("error").Exists(), "result.isError = true"); err != nil {
			return err
		}
	}
	return nil
}

// projectCheck runs "protocols check" on the server. Warnings are allowed.
func projectCheck(ctx context.Context, a *attempt) error {
	_ = a.mcp.Finish(ctx) // This flushes its output. The checker looks at how it exits.
	if err := a.mcp.Noise(); err != nil {
		return err
	}
	report := rules.InspectProgram(ctx, a.program, &rules.Options{Probe: a.Probe})
	for _, result := range report.Results {
		if result.Verdict == check.Fail || report.Protocol == "" {
			return &check.Problem{Evidence: result.Evidence}
		}
	}
	return nil
}

func (a *attempt) callWithSample(ctx context.Context, tool probe.Reply, s sample) probe.Reply {
	schema := tool.Get("inputSchema")
	s.root = schema.Value()
	return a.mcp.CallTool(ctx, tool.Get("name").Str, s.object(schema, 0))
}

// expectAnswer expects a success, or a failure that is marked as one and gives its reason.
func expectAnswer(r probe.Reply) error {
	const invalidParams = -32602 // Some SDKs refuse arguments in this way.
	if r.Get("error.code").Int() == invalidParams {
		return nil
	}
	if err := check.First(r.Has("result: object"), expectNoException(r)); err != nil {
		return err
	}
	text := textAt(r, resultText)
	if isToolError(r) {
		return r.Expect(strings.TrimSpace(text) != "", `result.content[].text = "…"`)
	}
	return check.WithCause(ErrorAsText, r.Expect(!rules.LooksLikeError(text), "result.isError = true"))
}
