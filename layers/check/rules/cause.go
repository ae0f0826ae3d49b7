package rules

import "example.com/protocols/layers/check"

// Causes that only the rules name. A test makes sure that each has wording.
const (
	NotUTF8      check.Cause = "slip.not-utf8"      // a message in another encoding, such as GBK
	BreaksSchema check.Cause = "slip.breaks-schema" // a result that does not fit its tool's outputSchema
)
