package cli

import "regexp"

// commonCrashes pairs what a dying program prints with the message that explains
// it. The first match counts. A group in the pattern is the message's {name}.
var commonCrashes = []struct{ pattern, message string }{
	// Code for version 1.x of the Python MCP SDK, run on 2.x.
	{pattern: `'Server' object has no attribute '(list_\w+|call_tool|read_resource|get_prompt|request_context)'`, message: "cli.crash.old_code"},
	{pattern: `No module named 'mcp\.server\.fastmcp`, message: "cli.crash.old_code"},
	{pattern: `cannot import name '(FastMCP|McpError|streamablehttp_client)' from 'mcp`, message: "cli.crash.old_code"},
	{pattern: `module 'mcp[\w.]*' has no attribute '(FastMCP|fastmcp)'`, message: "cli.crash.old_code"},

	// The opposite: code for 2.x, as in the lessons, run on 1.x.
	{pattern: `No module named 'mcp\.server\.mcpserver`, message: "cli.crash.old_package"},
	{pattern: `cannot import name '(MCPServer|Client)' from 'mcp`, message: "cli.crash.old_package"},

	{pattern: `'mcp' is not a package`, message: "cli.crash.file_named_mcp"},
	{pattern: `No module named '?(\w+)`, message: "cli.crash.python_module"},
	{pattern: `Cannot find (?:package|module) '([@a-z][\w@./-]*)'`, message: "cli.crash.node_package"},
}

// ExplainCrash returns the next step for a program that died with this on its
// stderr, or "" if it is none of the common mistakes.
func (a *App) ExplainCrash(stderr string) string {
	for _, crash := range commonCrashes {
		match := regexp.MustCompile(crash.pattern).FindStringSubmatch(stderr)
		if match != nil {
			return a.Text(crash.message, "name", match[len(match)-1])
		}
	}
	return ""
}
