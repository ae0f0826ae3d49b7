package check

// A Cause says why a check did not pass, when we can tell. It is the key of an
// explanation in the message catalogue. A grader may define more of its own.
//
// The values begin with "slip.", which is also their key in JSON output. A test
// makes sure that each has wording.
type Cause string

// Causes that any check can meet.
const (
	Trouble      Cause = "slip.trouble"       // the checker's own error, which is in Got
	NotStarted   Cause = "slip.not-started"   // the command could not be run
	Exited       Cause = "slip.exited"        // the program ended without answering
	Crashed      Cause = "slip.crashed"       // the program ran to its end, with a failing status
	Silent       Cause = "slip.silent"        // no answer in time
	Endless      Cause = "slip.endless"       // the program or stream did not end in time
	NotListening Cause = "slip.not-listening" // the program never opened its address
	Flood        Cause = "slip.flood"         // an answer over the size limit
	TooDeep      Cause = "slip.too-deep"      // JSON that is nested over the depth limit
	Gone         Cause = "slip.gone"          // not tried, because the server had stopped answering
	Unreachable  Cause = "slip.unreachable"   // no HTTP response
	Refused      Cause = "slip.refused"       // HTTP 401, 403, 429, or 502 to 504
	Elsewhere    Cause = "slip.elsewhere"     // a link to an origin that the user did not name
	Noise        Cause = "slip.noise"         // a line on stdout that is not a message
	Indented     Cause = "slip.indented"      // a message spread over several lines
	NotJSON      Cause = "slip.not-json"      // a response that does not parse
)

// Causes that the checks in package rules can name.
const (
	NoProtocol    Cause = "slip.no-protocol"    // none of the three protocols was found
	OutOfTime     Cause = "slip.out-of-time"    // the whole run passed its deadline
	SameCause     Cause = "slip.same-cause"     // another check has reported this fault
	OtherRevision Cause = "slip.other-revision" // the server does not speak the revision asked for
	Declined      Cause = "slip.declined"       // the server turned down a real call, as it may
	Lengthy       Cause = "slip.lengthy"        // a list with more pages than we read
	ToolError     Cause = "slip.tool-error"     // isError where a protocol error belongs
	NoSuchTool    Cause = "slip.no-such-tool"   // the tool to call is not in the list
	Unexpected    Cause = "slip.unexpected"     // a real call did not give what the user expected
	NotValidated  Cause = "slip.not-validated"  // a result whose output schema we cannot apply
	DeadRef       Cause = "slip.dead-ref"       // a $ref that points to nothing in its schema
	RemoteRef     Cause = "slip.remote-ref"     // a $ref to another document
	LaterField    Cause = "slip.later-field"    // a bad value in a field of a later revision
	NoOAuth       Cause = "slip.no-oauth"       // a 401 with no OAuth metadata
	SnakeCase     Cause = "slip.snake-case"     // field names as in Python or Protocol Buffers
	OldCard       Cause = "slip.old-card"       // a card in 0.3 shape that claims 1.0
	ListenAddress Cause = "slip.listen-address" // a URL that works only on the agent's machine
	WrongPort     Cause = "slip.wrong-port"     // a card that names a local port on which nothing listens
	NoGetTask     Cause = "slip.no-get-task"    // an agent that knows GetTask by neither of its names
	NoTaskList    Cause = "slip.no-task-list"   // an agent that will not list tasks for this caller
	OtherOrigin   Cause = "slip.other-origin"   // a card that names an origin other than its own
	NoInterface   Cause = "slip.no-interface"   // not tried, because the card's interface did not work
	Binding       Cause = "slip.binding"        // a binding that the checker does not speak
	DeadLink      Cause = "slip.dead-link"      // a document that is not where a link says
	OtherDID      Cause = "slip.other-did"      // a DID that is deactivated, or of a kind that we cannot verify
)
