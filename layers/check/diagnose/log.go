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
	{`'Server' object has no attribute '(list_\w+|call_tool|read_resource|get_prompt|request_context)'`, OldCode},
	{`No module named 'mcp\.server\.fastmcp`, OldCode},
	{`cannot import name '(FastMCP|McpError|streamablehttp_client)' from 'mcp`, OldCode},
	{`module 'mcp[\w.]*' has no attribute '(FastMCP|fastmcp)'`, OldCode},

	{`No module named 'mcp\.server\.mcpserver`, OldSDK},
	{`cannot import name '(MCPServer|Client)' from 'mcp`, OldSDK},

	{`'mcp' is not a package`, HiddenSDK},
	{`No module named '(mcp|fastmcp)'`, NoSDK},
	{`ModuleNotFoundError: No module named|(?i:python)[\w.]*: No module named`, NoModule},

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

// saysListening reports whether a log announces an HTTP server, in the words of
// uvicorn, Flask, or the examples of the TypeScript and Go SDKs.
func saysListening(log string) bool {
	return regexp.MustCompile(`(?i)\b(running|listening|serving) (on|at):? (https?://|port \d|[\w.]*:\d)`).MatchString(log)
}
