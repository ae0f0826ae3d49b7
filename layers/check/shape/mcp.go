package shape

// This file has the messages of MCP, for all five revisions. It follows the
// "Schema Reference" page of the spec, and uses its names.

import (
	"slices"

	"example.com/protocols/mcp/mcpserve/revision"
)

// MCP compares a message, which must be valid JSON, with its shape in the
// spoken revision. For a response, method is that of its request.
func MCP(spoken, method, message string) Report {
	s := mcp.message(method)
	if spoken == revision.March2025 && message != "" && message[0] == '[' { // Only this revision has batches.
		s = rule("rpc.envelope", nonEmptyArrayOf(mcp.message("")))
	}
	return apply(s, message, walk{revision: spoken})
}

var mcp = protocol{
	results: map[string]shape{
		"initialize":               rule("mcp.opening", result(initializeResult)),
		"server/discover":          rule("mcp.opening", result(discoverResult, cacheHints)),
		"ping":                     rule("mcp.ping", result()),
		"tools/list":               rule("mcp.lists", page("tools", tool)),
		"resources/list":           rule("mcp.lists", page("resources", resource)),
		"resources/templates/list": rule("mcp.lists", page("resourceTemplates", resourceTemplate)),
		"prompts/list":             rule("mcp.lists", page("prompts", prompt)),
		"tools/call":               rule("mcp.call", resultOrTask(callToolResult)),
		"resources/read":           rule("mcp.read", resultOrInput(readResourceResult, cacheHints)),
		"prompts/get":              rule("mcp.prompt", resultOrInput(getPromptResult)),
		"completion/complete":      rule("mcp.message", result(completeResult)),
		"logging/setLevel":         rule("mcp.message", result()),
		"resources/subscribe":      rule("mcp.message", result()),
		"resources/unsubscribe":    rule("mcp.message", result()),
		"subscriptions/listen":     rule("mcp.message", result()),
		"roots/list":               rule("mcp.message", listRootsResult),
		"elicitation/create":       rule("mcp.message", elicitResult),
		"sampling/createMessage":   rule("mcp.message", createMessageResult),
	},
	params: map[string]shape{
		"initialize":               rule("mcp.message", initializeParams),
		"server/discover":          request(),
		"tools/list":               request(cursor),
		"resources/list":           request(cursor),
		"resources/templates/list": request(cursor),
		"prompts/list":             request(cursor),
		"tools/call":               request(required("name", text), optional("arguments", anyObject)),
		"resources/read":           request(required("uri", uri)),
		"prompts/get":              request(required("name", text), optional("arguments", mapOf(text))),
		"resources/subscribe":      request(required("uri", uri)),
		"resources/unsubscribe":    request(required("uri", uri)),
		"logging/setLevel":         request(required("level", loggingLevel)),
		"subscriptions/listen":     request(required("notifications", anyObject)),

		"ping":                   params(),
		"roots/list":             params(),
		"elicitation/create":     params(required("message", text), optional("requestedSchema", anyObject)),
		"sampling/createMessage": params(required("messages", arrayOf(samplingMessage)), required("maxTokens", integer)),

		"notifications/initialized":            params(),
		"notifications/tools/list_changed":     params(),
		"notifications/resources/list_changed": params(),
		"notifications/prompts/list_changed":   params(),
		"notifications/resources/updated":      params(required("uri", uri)),
		"notifications/cancelled":              params(optional("requestId", textOrInteger), optional("reason", text)),
		"notifications/message": params(
			required("level", loggingLevel),
			required("data", anything),
			optional("logger", text),
		),
		"notifications/progress": params(
			required("progressToken", textOrInteger),
			required("progress", number),
			optional("total", number),
			optional("message", text).since(revision.March2025),
		),
	},
}

// params is the params of a message. They may be left out if no field is required.
func params(fields ...field) shape {
	withMeta := object(append(fields, optional("_meta", anyObject))...)
	return rule("mcp.message", func(v *value) {
		needed := slices.ContainsFunc(fields, func(f field) bool { return f.isRequired && v.walk.revision >= f.addedIn })
		if v.Exists() || needed {
			withMeta(v)
		}
	})
}

// request is the params of a client's request.
func request(fields ...field) shape {
	return params(append(fields, required("_meta", requestMeta).since(revision.July2026))...)
}

var requestMeta = object(
	required("io.modelcontextprotocol/protocolVersion", text),
	required("io.modelcontextprotocol/clientCapabilities", anyObject),
	optional("io.modelcontextprotocol/clientInfo", implementation),
)

var cursor = optional("cursor", text)

var initializeParams = object(
	required("protocolVersion", text),
	required("capabilities", anyObject),
	required("clientInfo", implementation),
)

var initializeResult = object(
	required("protocolVersion", text),
	required("capabilities", serverCapabilities),
	required("serverInfo", implementation),
	optional("instructions", text),
)

var discoverResult = object(
	required("supportedVersions", texts),
	required("capabilities", serverCapabilities),
	optional("instructions", text),
)

var listChanged = optional("listChanged", boolean)

var serverCapabilities = object(
	optional("tools", object(listChanged)),
	optional("resources", object(listChanged, optional("subscribe", boolean))),
	optional("prompts", object(listChanged)),
	optional("logging", anyObject),
	optional("completions", anyObject).since(revision.March2025),
	optional("experimental", mapOf(anyObject)),
	optional("extensions", mapOf(anyObject)).since(revision.July2026),
	optional("tasks", object(
		optional("list", anyObject),
		optional("cancel", anyObject),
		optional("requests", object(optional("tools", object(optional("call", anyObject))))),
	)).since(revision.November2025).removedIn2026(),
)

// Fields that many objects have.
var (
	name        = required("name", text)
	title       = optional("title", text).since(revision.June2025)
	description = optional("description", text)
	mimeType    = optional("mimeType", text)
	meta        = optional("_meta", anyObject).since(revision.June2025)
	icons       = optional("icons", arrayOf(icon)).since(revision.November2025)
	annotations = optional("annotations", object(
		optional("audience", arrayOf(role)),
		optional("priority", fraction),
		optional("lastModified", advisedTime).since(revision.June2025),
	))
)

var role = oneOf("user", "assistant")

var loggingLevel = oneOf("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency")

var icon = object(
	required("src", uri),
	mimeType,
	optional("sizes", texts),
	optional("theme", oneOf("light", "dark")),
)

var implementation = object(
	name, title, icons,
	required("version", text),
	description.since(revision.November2025),
	optional("websiteUrl", uri).since(revision.November2025),
)

var tool = object(
	name, title, description, icons, meta,
	required("inputSchema", rule("mcp.tool-schema", inputSchema)),
	optional("outputSchema", rule("mcp.tool-schema", outputSchema)).since(revision.June2025),
	optional("annotations", object(
		optional("title", text),
		optional("readOnlyHint", boolean),
		optional("destructiveHint", boolean),
		optional("idempotentHint", boolean),
		optional("openWorldHint", boolean),
	)).since(revision.March2025),
	optional("execution", object(
		optional("taskSupport", oneOf("forbidden", "optional", "required")),
	)).since(revision.November2025).removedIn2026(),
)

var resource = object(
	name, title, description, mimeType, icons, annotations, meta,
	required("uri", uri),
	optional("size", integer),
)

var resourceTemplate = object(
	name, title, description, mimeType, icons, annotations, meta,
	required("uriTemplate", text),
)

var prompt = object(
	name, title, description, icons, meta,
	optional("arguments", arrayOf(object(name, title, description, optional("required", boolean)))),
)

var resourceContents = allOf(object(required("uri", uri), mimeType, meta), textOrBlob)

// textOrBlob needs one good field of the two. The spec then allows anything in the other.
func textOrBlob(v *value) {
	fields := v.fields()
	_, hasText := fields["text"].Value().(string)
	if hasText || !fields["blob"].Exists() {
		text(v.child("text", fields["text"]))
	} else {
		base64Text(v.child("blob", fields["blob"]))
	}
}

var media = object(required("data", base64Text), required("mimeType", text), annotations, meta)

var contentBlock = taggedBy("type",
	when("text", object(required("text", text), annotations, meta)),
	when("image", media),
	when("audio", media).since(revision.March2025),
	when("resource", object(required("resource", resourceContents), annotations, meta)),
	when("resource_link", resource).since(revision.June2025),
)

var callToolResult = object(
	required("content", arrayOf(contentBlock)),
	optional("isError", boolean),
	optional("structuredContent", anyObject).since(revision.June2025).removedIn2026(), // Now it is any JSON.
)

var readResourceResult = object(required("contents", arrayOf(resourceContents)))

var getPromptResult = object(
	description,
	required("messages", arrayOf(object(required("role", role), required("content", contentBlock)))),
)

var completeResult = object(required("completion", object(
	required("values", texts),
	optional("total", integer),
	optional("hasMore", boolean),
)))

var listRootsResult = object(required("roots", arrayOf(object(required("uri", uri), optional("name", text)))))

var elicitResult = object(
	required("action", oneOf("accept", "decline", "cancel")),
	optional("content", anyObject),
)

var samplingMessage = object(required("role", role), required("content", anything))

var createMessageResult = allOf(samplingMessage, object(required("model", text), optional("stopReason", text)))
