package diagnose

// This file knows what Python, Node and Go write when a server fails to start.

import (
	"regexp"
	"strings"

	"example.com/protocols/layers/check"
)

// crashes pairs what a dying program prints with its cause. The first match counts.
var crashes = []struct {
	pattern string
	cause   check.Cause
}{
	{`'\w+' is not a package|\(consider renaming '`, HiddenModule},

	{`'Server' object has no attribute '(list_\w+|call_tool|read_resource|get_prompt|request_context)'`, OldCode},
	{`No module named 'mcp\.server\.fastmcp`, OldCode},
	{`cannot import name '(FastMCP|McpError|streamablehttp_client)' from 'mcp`, OldCode},
	{`module 'mcp[\w.]*' has no attribute '(FastMCP|fastmcp)'`, OldCode},

	{`No module named 'mcp\.server\.mcpserver`, OldSDK},
	{`cannot import name '(MCPServer|Client)' from 'mcp`, OldSDK},

	{`No module named '(mcp|fastmcp)'`, NoSDK},
	{`ModuleNotFoundError: No module named|(?i:python)[\w.]*: No module named`, NoModule},

	{`SyntaxError: (Non-UTF-8 code|\(unicode error\) 'utf-8' codec)`, ScriptNotUTF8},

	{`can't open file .*\[Errno 2\]`, NoScript},                        // Python
	{`(?s)Cannot find module '.*requireStack: \[\]`, NoScript},         // Node: no other file asked for it
	{`(?m)^(stat|CreateFile|GetFileAttributesEx) \S+\.go: `, NoScript}, // go run
	{`Cannot find (package|module) '[@a-z][\w@./-]*'`, NoPackage},

	// Windows words this error in the user's language, so we also look for its number.
	{`(?i)address already in use|EADDRINUSE|(Errno|WinError) 10048|Only one usage of each socket address`, PortInUse},
}

// Crash returns the cause that the stderr of a failed program shows, or "".
func Crash(stderr string) check.Cause {
	// Python prints the errors that it has handled before the one that ended it.
	if last := strings.LastIndex(stderr, "Traceback (most recent call last):"); last >= 0 {
		stderr = stderr[last:]
	}
	for _, crash := range crashes {
		if regexp.MustCompile(crash.pattern).MatchString(stderr) {
			return crash.cause
		}
	}
	return ""
}

// showsOwnMistake reports whether a log has a Python traceback. One that may be about
// a missing variable does not count, since we pass few of the user's variables on.
func showsOwnMistake(stderr string) bool {
	frames := regexp.MustCompile(`File "[^"]+", line \d+`).Split(stderr, -1)
	mayNeedVariable := regexp.MustCompile(`KeyError|(?i:environ)|\b[A-Z]+_[A-Z_]+\b`)
	return len(frames) > 1 && !mayNeedVariable.MatchString(frames[len(frames)-1])
}

// saysServingHTTP is stricter than saysListening, since a server on stdio may log
// the address of something else, such as its database.
func saysServingHTTP(log string) bool {
	namesProtocol := regexp.MustCompile(`(?i)http|\b(mcp|sse)\b`)
	for line := range strings.Lines(log) {
		if saysListening(line) && namesProtocol.MatchString(line) {
			return true
		}
	}
	return strings.Contains(log, "StreamableHTTP session manager started") // the Python SDK
}

// saysListening reports whether a log announces an open port, in the words of
// uvicorn, Flask, or the examples of the TypeScript and Go SDKs.
func saysListening(log string) bool {
	return regexp.MustCompile(`(?i)\b(running|listening|serving) (on|at):? (https?://|port \d|[\w.]*:\d)`).MatchString(log)
}
