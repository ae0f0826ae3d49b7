package shape

// This file has what all results of MCP share, and the kinds that are not finished.

import (
	"slices"

	"example.com/protocols/mcp/mcpserve/revision"
)

// result is a finished result with these parts.
func result(parts ...shape) shape { return resultOfType([]string{"complete"}, parts) }

// resultOrInput may also ask for more input, and then lacks the parts.
func resultOrInput(parts ...shape) shape {
	return resultOfType([]string{"complete", "input_required"}, parts)
}

// resultOrTask may also ask for more input or start a task, and then lacks the parts.
func resultOrTask(parts ...shape) shape { return resultOfType(resultTypes, parts) }

var resultTypes = []string{"complete", "input_required", "task"}

func resultOfType(allowed []string, parts []shape) shape {
	complete := allOf(parts...)
	return func(v *value) {
		if !v.expect(v.IsObject(), "object") {
			return
		}
		everyResult(v)
		fields := v.fields()
		kind := v.child("resultType", fields["resultType"])
		isUnfinished := v.walk.revision >= revision.July2026 && (kind.Str == "input_required" || kind.Str == "task")
		isOldTask := v.walk.revision == revision.November2025 && fields["task"].IsObject()
		switch {
		case isUnfinished && !slices.Contains(allowed, kind.Str):
			oneOf(allowed...)(kind.under("mcp.result-type"))
		case isUnfinished && kind.Str == "input_required":
			inputRequiredResult(v)
		case isUnfinished, isOldTask && slices.Contains(allowed, "task"):
		default:
			complete(v)
		}
	}
}

var everyResult = object(
	required("resultType", rule("mcp.result-type", resultType)).since(revision.July2026),
	optional("_meta", object(
		optional("io.modelcontextprotocol/serverInfo", implementation).since(revision.July2026),
	)),
)

// resultType warns of a value that it does not know, since an extension may add one.
func resultType(v *value) {
	if v.expect(v.Str != "", `"complete"`) {
		oneOf(resultTypes...)(v.asWarning())
	}
}

func inputRequiredResult(v *value) {
	fields := v.fields()
	v.expect(fields["inputRequests"].Exists() || fields["requestState"].Exists(), "inputRequests | requestState")
	object(optional("inputRequests", mapOf(inputRequest)), optional("requestState", text))(v)
}

var inputRequest = object(
	required("method", oneOf("elicitation/create", "sampling/createMessage", "roots/list")),
	optional("params", anyObject),
)

var cacheHints = object(
	required("ttlMs", rule("mcp.cache", count)).since(revision.July2026),
	required("cacheScope", rule("mcp.cache", oneOf("public", "private"))).since(revision.July2026),
)

// page is one page of a list.
func page(name string, item shape) shape {
	return result(object(required(name, arrayOf(item)), optional("nextCursor", text)), cacheHints)
}
