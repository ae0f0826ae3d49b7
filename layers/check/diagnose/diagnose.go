// Package diagnose says why a server did not start or did not answer.
//
// Every command, the graders and the tap give their [Facts] to [Cause], so one
// mistake gets one explanation everywhere. It names a cause only if the facts
// show it. The wording is in messages/diagnose.yaml.
package diagnose

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"example.com/protocols/layers/check"
	"example.com/protocols/mcp/mcpserve/revision"
)

// The causes that only this package names. It may also return [check.NotStarted],
// [check.Indented], [check.NotJSON] and [check.Noise].
const (
	NeverServed   check.Cause = "slip.never-served"    // the program ran to its end and served nothing
	ServesHTTP    check.Cause = "slip.serves-http"     // an HTTP server, where stdio was wanted
	ServesStdio   check.Cause = "slip.serves-stdio"    // a server on stdio, where HTTP was wanted
	OtherAddress  check.Cause = "slip.other-address"   // an HTTP server that ignores the address it was given
	PortInUse     check.Cause = "slip.port-in-use"     // another program has the port
	NoScript      check.Cause = "slip.no-script"       // the interpreter did not find the file to run
	ScriptNotUTF8 check.Cause = "slip.script-not-utf8" // a Python file was saved in another encoding
	NoProgram     check.Cause = "slip.no-program"      // Windows has only a placeholder for the program
	NoSDK         check.Cause = "slip.no-sdk"          // a Python without the mcp package
	NoModule      check.Cause = "slip.no-module"       // a Python without some other module
	NoPackage     check.Cause = "slip.no-package"      // a package that Node cannot find
	OldCode       check.Cause = "slip.old-code"        // code for version 1.x of the Python SDK, run on 2.x
	OldSDK        check.Cause = "slip.old-sdk"         // code for 2.x, run on 1.x
	HiddenModule  check.Cause = "slip.hidden-module"   // a file with a module's name, such as mcp.py
	Raised        check.Cause = "slip.raised"          // some other Python exception
	OldQuestion   check.Cause = "slip.old-question"    // a tool that asks in the way of the older revisions
	NotUTF8       check.Cause = "slip.not-utf8"        // a message in another encoding, such as GBK
)

// DeadEndpoint is the cause when an HTTP+SSE server names an address for messages,
// and that address answers 404 or 405. The client that posted there names it.
const DeadEndpoint check.Cause = "slip.dead-endpoint"

// Facts are what was seen of a program that owed us an answer and gave none.
type Facts struct {
	NotStarted bool   // the command could not be run at all
	Exit       string // such as "exit status 1"; empty if it was still running when we gave up
	Answered   bool   // it had answered an earlier request
	WantHTTP   bool   // we waited for it to listen on a port, and not to answer on stdio

	Stderr string // the end of it
	Stdout string // the lines that we could not use, as the bytes that were written
}

// Cause returns the cause that the facts show, or "" if they show none.
func Cause(f Facts) check.Cause {
	if f.NotStarted {
		return check.NotStarted
	}
	if f.WantHTTP && strings.Contains(f.Stdout, `"jsonrpc"`) {
		return ServesStdio
	}
	if cause := brokenMessage(f.Stdout); cause != "" && !f.WantHTTP {
		return cause
	}

	// A program that is still running has survived whatever errors it logged.
	if f.Exit == "" {
		return whileRunning(f)
	}
	if cause := Crash(f.Stderr); cause != "" {
		return cause
	}
	if f.Exit == "exit status 9009" { // from the Microsoft Store's python.exe, or from a batch file
		return NoProgram
	}
	if f.Exit == "exit status 0" && !f.Answered {
		return NeverServed
	}
	if f.Exit != "exit status 0" && showsOwnMistake(f.Stderr) {
		return Raised
	}
	return ""
}

func whileRunning(f Facts) check.Cause {
	log := f.Stderr + "\n" + f.Stdout
	switch {
	case f.Answered:
	case f.WantHTTP && saysListening(log):
		return OtherAddress
	case !f.WantHTTP && saysServingHTTP(log):
		return ServesHTTP
	}
	return ""
}

// ToolError returns the cause that the text of a failed call shows, or "". Asked is
// the revision that the user asked for, if any.
func ToolError(text, asked string) check.Cause {
	// A tool tried to send us a request, as ctx.elicit does. Since 2026-07-28 no server can.
	askedForOlder := asked != "" && asked < revision.Stateless
	if !askedForOlder && strings.Contains(text, "server-initiated requests") {
		return OldQuestion
	}
	return ""
}

// brokenMessage looks for a line that was meant to be a message. A banner or a
// log line is wrong too, but it does not explain a missing answer.
func brokenMessage(stdout string) check.Cause {
	if !strings.Contains(stdout, "jsonrpc") {
		return ""
	}
	for line := range strings.Lines(stdout) {
		line = strings.TrimSpace(line)
		cause := Line(line)
		startsWithOtherText := strings.Contains(line, `{"jsonrpc"`) && !strings.HasPrefix(line, "{")
		if cause != check.Noise || startsWithOtherText {
			return cause
		}
	}
	return ""
}

// Line says what is wrong with a line on stdout that is not a JSON-RPC message.
func Line(line string) check.Cause {
	if strings.TrimSpace(line) == "{" {
		return check.Indented
	}
	looksLikeMessage := strings.HasPrefix(line, "{") && strings.Contains(line, "jsonrpc")
	if looksLikeMessage && !utf8.ValidString(line) {
		return NotUTF8
	}
	hasOutcome := strings.Contains(line, "result") || strings.Contains(line, "error")
	if looksLikeMessage && hasOutcome && !json.Valid([]byte(line)) {
		return check.NotJSON // such as a printed Python dict
	}
	return check.Noise
}
