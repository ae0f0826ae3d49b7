package rules

// This file tells a server that breaks a rule from one that declines a request,
// as it may: for a feature that the checker lacks, or for trouble of its own.

import (
	"slices"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// hasOwnError reports whether r is an internal error, or one whose code the server
// made up, such as for a login or a rate limit. Defined has the protocol's codes.
func hasOwnError(r probe.Reply, defined []int) bool {
	blamesRequest := []int{parseError, invalidRequest, methodNotFound, invalidParams}
	isError := r.Err == nil && r.Get("error").IsObject()
	return isError && !slices.Contains(slices.Concat(blamesRequest, defined), errorCode(r))
}

// excuseOwnError makes err a warning if r is an error of the server's own. Any
// request may get one, so it does not prove that a MUST is broken.
func excuseOwnError(r probe.Reply, defined []int, err error) error {
	if hasOwnError(r, defined) {
		return check.AsWarning(check.WithCause(OwnError, err))
	}
	return err
}

// needsCapability reports whether an MCP server wants more of its client, such as elicitation.
func needsCapability(r probe.Reply) bool {
	return errorCode(r) == probe.MissingCapability || errorCode(r) == urlElicitationRequired
}

// unlessDeclined makes an MCP response count as no answer if the server has put
// the request off. That says nothing about the rule being tested.
func unlessDeclined(r probe.Reply) probe.Reply {
	switch {
	case r.Err != nil:
	case needsCapability(r):
		r.Err = check.CouldNotCheck(NeedsCapability, r.Sent, r.Body)
	case !isUnfinished(r):
	case r.Get("result.resultType").Str == "input_required" && mayAskForInput(r):
		r.Err = check.CouldNotCheck(check.Declined, r.Sent, r.Body)
	default:
		r.Err = errSameCause // mcp.result-type or mcp.undeclared reports it.
	}
	return r
}

// isUnfinished reports whether an MCP result only asks for input, or starts a task.
func isUnfinished(r probe.Reply) bool {
	result := r.Get("result")
	kind := result.Get("resultType").Str
	isOldTask := result.Get("task.taskId").Exists() && !result.Get("content").Exists()
	return kind == "input_required" || kind == "task" || isOldTask
}

func mayAskForInput(r probe.Reply) bool {
	method := probe.Reply{Body: r.Request}.Get("method").Str
	return slices.Contains([]string{"tools/call", "resources/read", "prompts/get"}, method)
}

// unlessNeedsExtension makes an A2A response count as no answer if the agent
// serves only callers that use one of its extensions.
func unlessNeedsExtension(r probe.Reply) probe.Reply {
	reasons := r.Get("error.details.#.reason").Raw // of HTTP+JSON
	if r.Err == nil && (errorCode(r) == extensionRequired || strings.Contains(reasons, "EXTENSION_SUPPORT_REQUIRED")) {
		r.Err = check.CouldNotCheck(NeedsExtension, r.Sent, r.Body)
	}
	return r
}
