package tap

// This file has the part of an [Analyzer] that reads HTTP.

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
)

// addHTTPResponse handles what the status and the headers say.
func (a *Analyzer) addHTTPResponse(e *Entry, hasMessages bool) {
	status := e.status()
	call := a.calls.bySeq(e.ReplyTo)
	if call == nil {
		call = &Call{}
	} else if !hasMessages || (e.Call == nil && status >= http.StatusBadRequest) { // Such an error may have no id.
		e.Call = call
		e.Method = call.Method
	}
	call.hasBegun = status == http.StatusOK
	// After 202 Accepted, the JSON-RPC response is still to come, on another connection.
	hasMoreToCome := call.id != "" || e.startsChatStream()
	if !hasMoreToCome || status >= http.StatusMultipleChoices {
		a.calls.finish(call)
	}

	switch e.Header.Get(ChangeHeader) {
	case CardRewritten:
		e.add(CardChanged)
	case URLRewritten:
		e.add(URLChanged)
	case Unreachable:
		e.add(NotReached)
	}
	if status/100 == 3 && strings.HasPrefix(e.Header.Get("Location"), "http") && !e.Has(URLChanged) {
		e.add(LeavesTap)
	}
	if status == http.StatusUnauthorized && strings.Contains(e.Header.Get("Www-Authenticate"), "resource_metadata=") {
		e.add(NeedsLogin)
	}
	if status == http.StatusUnauthorized && call.isSigned {
		e.add(SignedRefused)
	}
	if status < http.StatusBadRequest || e.Has(OlderServer) || isAllowedRefusal(*e, call) {
		return
	}
	if !hasMessages {
		e.Reason = strings.TrimSpace(e.Line + " " + e.Data)
	}
	if call.Method == "server/discover" && !hasMessages && isOlderServer(status, gjson.Result{}) {
		e.add(OlderServer)
	} else {
		e.add(Failed)
	}
}

// isAllowedRefusal reports whether an HTTP error only tells a client that something
// optional is not there.
func isAllowedRefusal(e Entry, call *Call) bool {
	switch e.status() {
	case http.StatusMethodNotAllowed: // An MCP server need not offer GET or DELETE.
		return e.Protocol == wire.MCP && call.Method == ""
	case http.StatusNotFound: // A client tries several addresses to learn whether it must log in.
		return strings.Contains(call.Request.Line, "/.well-known/oauth-") ||
			strings.Contains(call.Request.Line, "/.well-known/openid-")
	}
	return false
}

// status returns the HTTP status of a reply, or 0 if it has none.
func (e Entry) status() int {
	code, _, _ := strings.Cut(e.Line, " ")
	status, _ := strconv.Atoi(code)
	return status
}
