package shape

// This file has the messages of A2A 1.0. It follows the spec's a2a.proto, and
// uses its names. A required array needs at least one element (section 5.7).

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// A2A compares a JSON-RPC message, which must be valid JSON, with its shape in
// a version of A2A. For a response, method is that of its request.
func A2A(version, method, message string) Report {
	if strings.HasPrefix(version, "0.") {
		return apply(oldA2A.message(method), message, walk{})
	}
	return apply(a2a.message(method), message, walk{protoJSON: true})
}

// AgentCard compares a card, which must be valid JSON, with its shape in a
// version of A2A. A card that lists supportedInterfaces is in the form of 1.0,
// whichever versions those interfaces speak.
func AgentCard(version, card string) Report {
	const id = "a2a.card-fields"
	if strings.HasPrefix(version, "0.") && !gjson.Get(card, "supportedInterfaces").Exists() {
		return apply(rule(id, oldAgentCard), card, walk{})
	}
	return apply(rule(id, agentCard), card, walk{protoJSON: true})
}

var a2a = protocol{
	results: map[string]shape{
		"SendMessage":                      rule("a2a.send", exactlyOne(when("task", task), when("message", message))),
		"SendStreamingMessage":             rule("a2a.stream", streamResponse),
		"SubscribeToTask":                  rule("a2a.stream", streamResponse),
		"ListTasks":                        rule("a2a.list-tasks", listTasksResponse),
		"GetTask":                          rule("a2a.message", task),
		"CancelTask":                       rule("a2a.message", task),
		"CreateTaskPushNotificationConfig": rule("a2a.message", pushConfig),
		"GetTaskPushNotificationConfig":    rule("a2a.message", pushConfig),
		"ListTaskPushNotificationConfigs":  rule("a2a.message", object(optional("configs", arrayOf(pushConfig)))),
		"GetExtendedAgentCard":             rule("a2a.card-fields", agentCard),
	},
	params: map[string]shape{
		"SendMessage":          rule("a2a.message", object(required("message", message), metadata)),
		"SendStreamingMessage": rule("a2a.message", object(required("message", message), metadata)),
		"GetTask":              taskParams,
		"CancelTask":           taskParams,
		"SubscribeToTask":      taskParams,
	},
}

var taskParams = rule("a2a.message", object(required("id", text)))

// Fields that many objects have, in both versions.
var (
	metadata   = optional("metadata", anyObject)
	extensions = optional("extensions", texts)
	taskID     = required("taskId", text)
	contextID  = required("contextId", text)
)

var streamResponse = exactlyOne(
	when("task", task),
	when("message", message),
	when("statusUpdate", object(taskID, contextID, metadata, required("status", taskStatus))),
	when("artifactUpdate", object(
		taskID, contextID, metadata,
		required("artifact", artifact),
		optional("append", boolean),
		optional("lastChunk", boolean),
	)),
)

var listTasksResponse = object(
	required("tasks", arrayOf(task)),
	required("nextPageToken", text),
	required("pageSize", protoInteger),
	required("totalSize", protoInteger),
)

var task = object(
	required("id", text),
	optional("contextId", text),
	required("status", taskStatus),
	optional("artifacts", arrayOf(artifact)),
	optional("history", arrayOf(message)),
	metadata,
)

var taskStatus = object(
	required("state", oneOf(
		"TASK_STATE_SUBMITTED", "TASK_STATE_WORKING", "TASK_STATE_COMPLETED", "TASK_STATE_FAILED",
		"TASK_STATE_CANCELED", "TASK_STATE_REJECTED", "TASK_STATE_INPUT_REQUIRED", "TASK_STATE_AUTH_REQUIRED",
		"TASK_STATE_UNSPECIFIED",
	)),
	optional("message", message),
	optional("timestamp", utcTime),
)

var message = allOf(messageBasics, object(
	required("role", oneOf("ROLE_USER", "ROLE_AGENT", "ROLE_UNSPECIFIED")),
	required("parts", nonEmptyArrayOf(part)),
))

// messageBasics is what a message has in both versions.
var messageBasics = object(
	required("messageId", text),
	optional("contextId", text),
	optional("taskId", text),
	optional("referenceTaskIds", texts),
	metadata, extensions,
)

var artifact = allOf(artifactBasics, object(required("parts", nonEmptyArrayOf(part))))

// artifactBasics is what an artifact has in both versions.
var artifactBasics = object(required("artifactId", text), optional("name", text), description, metadata, extensions)

var part = allOf(
	partContent,
	object(optional("filename", text), optional("mediaType", text), metadata),
)

// partContent allows "data": null, the one place where null is a value and not a gap.
func partContent(v *value) {
	if v.fields()["data"].Raw != "null" {
		exactlyOne(when("text", text), when("raw", protoBytes), when("url", text), when("data", anything))(v)
	}
}

var pushConfig = object(
	required("url", text),
	optional("id", text),
	optional("taskId", text),
	optional("token", text),
	optional("authentication", object(required("scheme", text), optional("credentials", text))),
)

// cardBasics is what a card has in both versions.
var cardBasics = object(
	name,
	required("description", text),
	required("version", text),
	optional("provider", object(required("organization", text), required("url", text))),
	optional("documentationUrl", text),
	optional("iconUrl", text),
	optional("signatures", arrayOf(object(
		required("protected", text),
		required("signature", text),
		optional("header", anyObject),
	))),
)

// skillBasics is what a skill has in both versions.
var skillBasics = object(
	name,
	required("id", text),
	required("description", text),
	optional("examples", texts),
	optional("inputModes", texts),
	optional("outputModes", texts),
)

var agentCard = allOf(
	object(
		required("supportedInterfaces", nonEmptyArrayOf(object(
			required("url", text),
			required("protocolBinding", text),
			required("protocolVersion", majorMinor),
			optional("tenant", text),
		))),
		required("capabilities", object(
			optional("streaming", boolean),
			optional("pushNotifications", boolean),
			optional("extendedAgentCard", boolean),
			optional("extensions", arrayOf(allOf(extensionBasics, object(optional("uri", text))))),
		)),
		required("defaultInputModes", nonEmptyArrayOf(text)),
		required("defaultOutputModes", nonEmptyArrayOf(text)),
		required("skills", nonEmptyArrayOf(allOf(
			skillBasics,
			object(required("tags", nonEmptyArrayOf(text)), securityRequirements),
		))),
		optional("securitySchemes", mapOf(securityScheme)),
		securityRequirements,
	),
	cardBasics,
)

var majorMinorPattern = regexp.MustCompile(`^\d+\.\d+$`)

// majorMinor is a version, which should have no patch number (section 3.6).
func majorMinor(v *value) {
	if v.expect(v.Type == gjson.String, "string") {
		v.asWarning().expect(majorMinorPattern.MatchString(v.Str), `MAJOR.MINOR ("1.0")`)
	}
}

var extensionBasics = object(description, optional("required", boolean), optional("params", anyObject))

var securityRequirements = optional("securityRequirements", arrayOf(object(
	optional("schemes", mapOf(object(optional("list", texts)))),
)))

var securityScheme = exactlyOne(
	when("apiKeySecurityScheme", object(description, name, required("location", text))),
	when("httpAuthSecurityScheme", httpAuth),
	when("oauth2SecurityScheme", object(description, oauthMetadataURL, required("flows", oauthFlows))),
	when("openIdConnectSecurityScheme", openIDConnect),
	when("mtlsSecurityScheme", object(description)),
)

// The parts of security schemes that both versions have.
var (
	httpAuth      = object(description, required("scheme", text), optional("bearerFormat", text))
	openIDConnect = object(description, required("openIdConnectUrl", text))

	oauthMetadataURL = optional("oauth2MetadataUrl", text)
	authorizationURL = required("authorizationUrl", text)
	tokenURL         = required("tokenUrl", text)
	refreshURL       = optional("refreshUrl", text)
	scopes           = required("scopes", mapOf(text))
)

var oauthFlows = exactlyOne(
	when("authorizationCode", object(authorizationURL, tokenURL, refreshURL, scopes, optional("pkceRequired", boolean))),
	when("clientCredentials", object(tokenURL, refreshURL, scopes)),
	when("deviceCode", object(required("deviceAuthorizationUrl", text), tokenURL, refreshURL, scopes)),
	when("implicit", object(optional("authorizationUrl", text), refreshURL, optional("scopes", mapOf(text)))),
	when("password", object(optional("tokenUrl", text), refreshURL, optional("scopes", mapOf(text)))),
)
