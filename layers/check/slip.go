package check

import "errors"

// A Slip names a cause that the checker can tell from the others. It is the key
// of an explanation, so a grader may define more of its own.
type Slip string

// Causes that any check can meet.
const (
	Trouble      Slip = "slip.trouble"       // the checker's own error, in Got
	NotStarted   Slip = "slip.not-started"   // the command could not be run
	Exited       Slip = "slip.exited"        // the program ended without answering
	Crashed      Slip = "slip.crashed"       // the program ran to its end, with a failing status
	Silent       Slip = "slip.silent"        // no answer in time
	Endless      Slip = "slip.endless"       // the program or stream did not end in time
	NotListening Slip = "slip.not-listening" // the program never opened its address
	Flood        Slip = "slip.flood"         // more than MaxOutput bytes
	Gone         Slip = "slip.gone"          // not tried, because the server had stopped answering
	Unreachable  Slip = "slip.unreachable"   // no HTTP response
	Refused      Slip = "slip.refused"       // not for this caller, or not now: 401, 403, 429, 502 to 504
	Elsewhere    Slip = "slip.elsewhere"     // a link to an origin that the user did not name
	Noise        Slip = "slip.noise"         // a line on stdout that is no message
	Indented     Slip = "slip.indented"      // a message spread over lines
	NotJSON      Slip = "slip.not-json"      // what was meant as a response, but does not parse
)

// Causes that [Inspect] can name.
const (
	NoProtocol    Slip = "slip.no-protocol"    // none of the three was found
	OtherRevision Slip = "slip.other-revision" // the server turned down the revision asked for, as it may
	Declined      Slip = "slip.declined"       // the real call was turned down, as it may be
	Lengthy       Slip = "slip.lengthy"        // more pages than are read
	ToolError     Slip = "slip.tool-error"     // a protocol error given as a tool's own
	SnakeCase     Slip = "slip.snake-case"     // field names as in Python or Protocol Buffers
	OldCard       Slip = "slip.old-card"       // a card in 0.3 shape that claims 1.0
	ListenAddress Slip = "slip.listen-address" // a URL that works only on the agent's machine
	WrongPort     Slip = "slip.wrong-port"     // a card that names a local port on which nothing listens
	NoGetTask     Slip = "slip.no-get-task"    // an agent that knows GetTask by neither of its names
	OtherOrigin   Slip = "slip.other-origin"   // a card that names an origin other than its own
	NoInterface   Slip = "slip.no-interface"   // not tried, because the card's interface did not work
	Binding       Slip = "slip.binding"        // a binding that the checker does not speak
	DeadLink      Slip = "slip.dead-link"      // a document that is not where a link says
	OtherDID      Slip = "slip.other-did"      // a DID that is deactivated, or of a kind that we cannot verify
)

// Slips lists the slips of this package, each of which needs wording.
var Slips = []Slip{
	Trouble, NotStarted, Exited, Crashed, Silent, Endless, NotListening, Flood,
	Gone, Unreachable, Refused, Elsewhere, Noise, Indented, NotJSON,
	NoProtocol, OtherRevision, Declined, Lengthy, ToolError, SnakeCase, OldCard, ListenAddress,
	WrongPort, NoGetTask, OtherOrigin, NoInterface, Binding, DeadLink, OtherDID,
}

// unchecked is the problem of a check that learnt nothing.
func unchecked(slip Slip, sent, got string) error {
	return &Problem{Unchecked, Evidence{Slip: slip, Sent: sent, Got: got}}
}

func slipOf(err error) Slip {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Slip
	}
	return ""
}
