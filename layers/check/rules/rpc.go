package rules

// This file has what the MCP and A2A checks share, since both are JSON-RPC.

import (
	"net/http"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// Names that no real server has, so that asking for them does nothing.
const (
	noSuchName   = "protocols_check_no_such_name"
	noSuchMethod = "protocols_check/no_such_method"
)

// brokenJSON is wrong, and not just cut short. A parser that reads across lines
// would wait for the rest of that, and we would wait for the parser.
const brokenJSON = `{"jsonrpc":"2.0","id":}`

// The error codes of JSON-RPC.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	internalError  = -32603
)

// maxUnanswered is how many requests in a row may get no answer. After that we
// give up on the server, so as not to wait once in every check.
const maxUnanswered = 2

var errGone = check.CouldNotCheck(check.Gone, "", "")

// unanswered counts the requests in a row that got no answer.
type unanswered int

func (u *unanswered) note(r probe.Reply) {
	switch check.CauseOf(r.Err) {
	case check.Exited, check.Flood, check.Silent, check.Endless, check.Noise, check.Indented, check.NotJSON:
		*u++
	default:
		*u = 0
	}
}

func errorCode(r probe.Reply) int { return int(r.Get("error.code").Int()) }

// hasResult expects a response with a result. The message checks judge its shape.
func hasResult(r probe.Reply) error {
	return r.Expect(r.Get("result").Exists(), "result")
}

var errSameCause = check.CouldNotCheck(check.SameCause, "", "")

// unlessMalformed makes a response with neither a result nor an error code count
// as no answer. The check rpc.envelope reports it, and no other should.
func unlessMalformed(r probe.Reply) probe.Reply {
	hasOutcome := r.Get("result").Exists() || r.Get("error.code").Type == gjson.Number
	if r.Err == nil && r.IsResponse() && !hasOutcome {
		r.Err = errSameCause
	}
	return r
}

// isRefused expects an error. That there is one is a MUST; which code it has is not.
func isRefused(r probe.Reply, codes ...any) error {
	err := r.Equal("error.code", codes...)
	if r.Status >= http.StatusBadRequest || r.Get("error").IsObject() {
		return check.AsWarning(err)
	}
	return err
}

// failIfUnreachable counts a missing HTTP response against a server that is
// known to be there.
func failIfUnreachable(err error) error {
	if check.CauseOf(err) != check.Unreachable {
		return err
	}
	return check.Amend(err, func(p *check.Problem) { p.Verdict = "" })
}
