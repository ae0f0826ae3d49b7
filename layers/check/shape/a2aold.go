package shape

// This file has the messages of A2A 0.3. There each object names its own type in
// a field called "kind", and null is not allowed for a field that is left out.

var oldA2A = protocol{
	results: map[string]shape{
		"message/send":      rule("a2a.send", taggedBy("kind", when("task", oldTask), when("message", oldMessage))),
		"message/stream":    rule("a2a.stream", oldStreamEvent),
		"tasks/resubscribe": rule("a2a.stream", oldStreamEvent),
		"tasks/get":         rule("a2a.message", taggedBy("kind", when("task", oldTask))),
		"tasks/cancel":      rule("a2a.message", taggedBy("kind", when("task", oldTask))),

		"agent/getAuthenticatedExtendedCard": rule("a2a.card-fields", oldAgentCard),
	},
	params: map[string]shape{
		"message/send":      rule("a2a.message", object(required("message", oldMessage), metadata)),
		"message/stream":    rule("a2a.message", object(required("message", oldMessage), metadata)),
		"tasks/get":         taskParams,
		"tasks/cancel":      taskParams,
		"tasks/resubscribe": taskParams,
	},
}

var oldStreamEvent = taggedBy("kind",
	when("task", oldTask),
	when("message", oldMessage),
	when("status-update", object(
		taskID, contextID, metadata,
		required("status", oldTaskStatus),
		required("final", boolean),
	)),
	when("artifact-update", object(
		taskID, contextID, metadata,
		required("artifact", oldArtifact),
		optional("append", boolean),
		optional("lastChunk", boolean),
	)),
)

var oldTask = object(
	required("id", text),
	required("status", oldTaskStatus),
	optional("artifacts", arrayOf(oldArtifact)),
	optional("history", arrayOf(oldMessage)),
	contextID, metadata,
)

var oldTaskStatus = object(
	required("state", oneOf(
		"submitted", "working", "completed", "failed", "canceled", "rejected",
		"input-required", "auth-required", "unknown",
	)),
	optional("message", oldMessage),
	optional("timestamp", advisedTime),
)

var oldMessage = allOf(messageBasics, object(
	required("kind", oneOf("message")),
	required("role", oneOf("user", "agent")),
	required("parts", arrayOf(oldPart)),
))

var oldArtifact = allOf(artifactBasics, object(required("parts", arrayOf(oldPart))))

var oldPart = taggedBy("kind",
	when("text", object(required("text", text), metadata)),
	when("data", object(required("data", anyObject), metadata)),
	when("file", object(required("file", oldFile), metadata)),
)

var oldFile = allOf(
	exactlyOne(when("bytes", protoBytes), when("uri", text)),
	object(optional("name", text), mimeType),
)

var oldAgentCard = allOf(
	object(
		required("url", text),
		required("protocolVersion", text),
		optional("preferredTransport", text),
		optional("additionalInterfaces", arrayOf(object(required("url", text), required("transport", text)))),
		required("capabilities", object(
			optional("streaming", boolean),
			optional("pushNotifications", boolean),
			optional("stateTransitionHistory", boolean),
			optional("extensions", arrayOf(allOf(extensionBasics, object(required("uri", text))))),
		)),
		required("defaultInputModes", texts),
		required("defaultOutputModes", texts),
		required("skills", arrayOf(allOf(skillBasics, object(required("tags", texts), oldSecurity)))),
		optional("supportsAuthenticatedExtendedCard", boolean),
		optional("securitySchemes", mapOf(oldSecurityScheme)),
		oldSecurity,
	),
	cardBasics,
)

var oldSecurity = optional("security", arrayOf(mapOf(texts)))

var oldSecurityScheme = taggedBy("type",
	when("apiKey", object(description, name, required("in", oneOf("header", "query", "cookie")))),
	when("http", httpAuth),
	when("oauth2", object(description, oauthMetadataURL, required("flows", oldOAuthFlows))),
	when("openIdConnect", openIDConnect),
	when("mutualTLS", object(description)),
)

var oldOAuthFlows = allOf(
	object(
		optional("authorizationCode", object(authorizationURL, tokenURL, refreshURL, scopes)),
		optional("clientCredentials", object(tokenURL, refreshURL, scopes)),
		optional("implicit", object(authorizationURL, refreshURL, scopes)),
		optional("password", object(tokenURL, refreshURL, scopes)),
	),
	hasFlow,
)

// hasFlow warns of an OAuth scheme with no flow. The spec allows that, but the
// JavaScript client then refuses the whole card.
func hasFlow(v *value) {
	v.asWarning().expect(len(v.fields()) > 0, "authorizationCode | clientCredentials | implicit | password")
}
