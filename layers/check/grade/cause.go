package grade

import "example.com/protocols/layers/check"

// Causes that only a grader can name. Each needs a message.
const (
	Exception     check.Cause = "slip.exception"      // a tool error with no reason, from an exception that the SDK hid
	WholeDivision check.Cause = "slip.whole-division" // a quotient that has lost its fraction
	ValidRefused  check.Cause = "slip.valid-refused"  // an error for a division that has an answer
	ErrorAsText   check.Cause = "slip.error-as-text"  // a success whose text starts with "Error"
	NoReason      check.Cause = "slip.no-reason"      // a tool error with an empty text
	NoneInText    check.Cause = "slip.none-in-text"   // Python's None, where a value was meant
	LoggingError  check.Cause = "slip.logging-error"  // a call that Python's logging could not format
	ToolUntried   check.Cause = "slip.tool-untried"   // a tool with no "works" line
	ChoiceUntried check.Cause = "slip.choice-untried" // a value of an enum that no "works" line has
	NeverGiven    check.Cause = "slip.never-given"    // an optional argument that no "works" line has
	NeverLeftOut  check.Cause = "slip.never-left-out" // an optional argument that every "works" line has
	EmptyUntried  check.Cause = "slip.empty-untried"  // a text or a list that is empty in no line
	CallFailed    check.Cause = "slip.call-failed"    // an error for a "works" line
	CallWorked    check.Cause = "slip.call-worked"    // a success for a "fails" line
	NoContent     check.Cause = "slip.no-content"     // tools that all return nothing
	NotAwaited    check.Cause = "slip.not-awaited"    // a Python coroutine that never ran
	Letters       check.Cause = "slip.letters"        // a string that Python took for a list of its letters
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

// Causes in an agent loop.
const (
	NotAsked        check.Cause = "slip.not-asked"        // no request to the model has the question
	NotOffered      check.Cause = "slip.not-offered"      // a request that does not describe a tool
	ModelRefused    check.Cause = "slip.model-refused"    // a request that a real provider would refuse
	NoResults       check.Cause = "slip.no-results"       // a loop that ended while the model was waiting
	UnmarkedFailure check.Cause = "slip.unmarked-failure" // a failure that reads like a result
	FalseFailure    check.Cause = "slip.false-failure"    // a result that reads like a failure
	CallChanged     check.Cause = "slip.call-changed"     // a valid call that went back to the model with other arguments
	RanBroken       check.Cause = "slip.ran-broken"       // a tool that ran without the arguments that the model meant
	RanTwice        check.Cause = "slip.ran-twice"        // one call of the model's, made twice
	AnswerLost      check.Cause = "slip.answer-lost"      // an answer that did not reach the user
	OneAtATime      check.Cause = "slip.one-at-a-time"    // a conversation that waited for another
)
