package rules

import "example.com/protocols/layers/check"

// Causes that only the rules name. A test makes sure that each has wording.
const (
	BreaksSchema    check.Cause = "slip.breaks-schema"    // a result that does not fit its tool's outputSchema
	OwnError        check.Cause = "slip.own-error"        // an internal error, or a code that the server made up
	NeedsCapability check.Cause = "slip.needs-capability" // an MCP server that wants more of its client
	NeedsExtension  check.Cause = "slip.needs-extension"  // an A2A agent that wants an extension
	DiesOnDiscover  check.Cause = "slip.dies-on-discover" // an older server that exits at server/discover
	NoNotifications check.Cause = "slip.no-notifications" // an HTTP error for every notification
	NoParseError    check.Cause = "slip.no-parse-error"   // broken JSON that is survived, with the wrong answer
	OtherLocalName  check.Cause = "slip.other-local-name" // a protected resource on localhost, reached as 127.0.0.1
	HalfCharacter   check.Cause = "slip.half-character"   // a JSON escape that is one half of a surrogate pair
	ExtraMember     check.Cause = "slip.extra-member"     // a field beside jsonrpc, id and result
	NoUserLogin     check.Cause = "slip.no-user-login"    // an authorization server without the authorization code grant
	NoMethod        check.Cause = "slip.no-method"        // -32601 for a method that the server has to have
	NoList          check.Cause = "slip.no-list"          // -32601 for a list that the capabilities declare
	NotAnAgent      check.Cause = "slip.not-an-agent"     // an answer at a card's URL that is not A2A
	UnknownBinding  check.Cause = "slip.unknown-binding"  // a binding that is neither the spec's nor a URI
	OldDescription  check.Cause = "slip.old-description"  // an ANP description in the earlier JSON-LD form
)
