package rules

// This file has the rule that a server uses only what its client has declared.
// The checker declares nothing. One message cannot show that, so [Judge] leaves it out.

import (
	"context"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/mcpserve/revision"
)

func undeclaredChecks(spoken string) []check.Check[probe.Reply] {
	severity := check.Must
	if spoken < revision.June2025 {
		severity = check.Should
	}
	run := func(_ context.Context, r probe.Reply) error { return usesNothingUndeclared(spoken, r) }
	spec := mcpSpec(spoken).moved("basic § _meta, ResultType", "basic/lifecycle § Operation")
	return []check.Check[probe.Reply]{{ID: "mcp.undeclared", Severity: severity, Run: run, Spec: spec}}
}

func usesNothingUndeclared(spoken string, r probe.Reply) error {
	if isServerRequest(r) {
		isPing := r.Get("method").Str == "ping" && spoken != revision.Stateless
		return at("method", r.Expect(isPing, "∅"))
	}
	if !isUnfinished(r) || !mayAskForInput(r) {
		return nil
	}
	if r.Get("result.resultType").Str != "input_required" {
		return at("result", r.Expect(false, `{"content":…} | error`))
	}
	hasRequests := len(r.Get("result.inputRequests").Map()) > 0
	return at("result.inputRequests", r.Expect(!hasRequests, "error.code = -32021"))
}

func isServerRequest(r probe.Reply) bool {
	return r.Get("method").Type == gjson.String && r.Get("id").Exists()
}
