package check

import "errors"

// A Cause names a cause that the checker can tell from the others. It is the key
// of an explanation, so a grader may define more of its own.
type Cause string

// Causes that any check can meet.
const (
	Trouble      Cause = "slip.trouble"       // the checker's own error, in Got
	NotStarted   Cause = "slip.not-started"   // the command could not be run
	Exited       Cause = "slip.exited"        // the program ended without answering
	Crashed      Cause = "slip.crashed"       // the program ran to its end, with a failing status
	Silent       Cause = "slip.silent"        // no answer in time
	Endless      Cause = "slip.endless"       // the program or stream did not end in time
	NotListening Cause = "slip.not-listening" // the program never opened its address
	Flood        Cause = "slip.flood"         // more than MaxOutput bytes
	Gone         Cause = "slip.gone"          // not tried, because the server had stopped answering
	Unreachable  Cause = "slip.unreachable"   // no HTTP response
	Refused      Cause = "slip.refused"       // not for this caller, or not now: 401, 403, 429, 502 to 504
	Elsewhere    Cause = "slip.elsewhere"     // a link to an origin that the user did not name
	Noise        Cause = "slip.noise"         // a line on stdout that is no message
	Indented     Cause = "slip.indented"      // a message spread over lines
	NotJSON      Cause = "slip.not-json"      // what was meant as a response, but does not parse
)

// Causes that [Inspect] can name.
const (
	NoProtocol    Cause = "slip.no-protocol"    // none of the three was found
	OtherRevision Cause = "slip.other-revision" // the server turned down the revision asked for, as it may
	Declined      Cause = "slip.declined"       // the real call was turned down, as it may be
	Lengthy       Cause = "slip.lengthy"        // more pages than are read
	ToolError     Cause = "slip.tool-error"     // a protocol error given as a tool's own
	SnakeCase     Cause = "slip.snake-case"     // field names as in Python or Protocol Buffers
	OldCard       Cause = "slip.old-card"       // a card in 0.3 shape that claims 1.0
	ListenAddress Cause = "slip.listen-address" // a URL that works only on the agent's machine
	WrongPort     Cause = "slip.wrong-port"     // a card that names a local port on which nothing listens
	NoGetTask     Cause = "slip.no-get-task"    // an agent that knows GetTask by neither of its names
	OtherOrigin   Cause = "slip.other-origin"   // a card that names an origin other than its own
	NoInterface   Cause = "slip.no-interface"   // not tried, because the card's interface did not work
	Binding       Cause = "slip.binding"        // a binding that the checker does not speak
	DeadLink      Cause = "slip.dead-link"      // a document that is not where a link says
	OtherDID      Cause = "slip.other-did"      // a DID that is deactivated, or of a kind that we cannot verify
)

// Causes lists the slips of this package, each of which needs wording.
var Causes = []Cause{
	Trouble, NotStarted, Exited, Crashed, Silent, Endless, NotListening, Flood,
	Gone, Unreachable, Refused, Elsewhere, Noise, Indented, NotJSON,
	NoProtocol, OtherRevision, Declined, Lengthy, ToolError, SnakeCase, OldCard, ListenAddress,
	WrongPort, NoGetTask, OtherOrigin, NoInterface, Binding, DeadLink, OtherDID,
}

// unchecked is the problem of a check that learnt nothing.
func unchecked(slip Cause, sent, got string) error {
	return &Problem{Unchecked, Evidence{Cause: slip, Sent: sent, Got: got}}
}

func causeOf(err error) Cause {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Cause
	}
	return ""
}
