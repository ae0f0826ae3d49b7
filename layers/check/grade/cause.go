package grade

import "example.com/protocols/layers/check"

// Causes that only a grader can name. Each needs a message.
const (
	Exception     check.Cause = "slip.exception"      // a tool error with no reason, from an exception that the SDK hid
	WholeDivision check.Cause = "slip.whole-division" // a quotient that has lost its fraction
	ValidRefused  check.Cause = "slip.valid-refused"  // an error for a division that has an answer
	ErrorAsText   check.Cause = "slip.error-as-text"  // a success whose text starts with "Error"
	SameAnswer    check.Cause = "slip.same-answer"    // tools that ignore their arguments
	Rounded       check.Cause = "slip.rounded"        // an id that went through a float
	BindingName   check.Cause = "slip.binding-name"   // a misspelled protocolBinding
	NoTask        check.Cause = "slip.no-task"        // a message where a task was wanted
	Unfinished    check.Cause = "slip.unfinished"     // a task that neither ended nor paused
	Late          check.Cause = "slip.late"           // progress that was held back until the end
	Lines         check.Cause = "slip.lines"          // more or fewer lines of output than of input
	Newline       check.Cause = "slip.newline"        // the right text, and a newline too many
	Circling      check.Cause = "slip.circling"       // a crawler that would never stop
	NotJoined     check.Cause = "slip.not-joined"     // no agent with the skill came to the hub
	Left          check.Cause = "slip.left"           // an agent that refused a caller by quitting
	NoCard        check.Cause = "slip.no-card"        // a link to something other than an agent card
	OwnerRefused  check.Cause = "slip.owner-refused"  // a task that its own caller cannot read
)
