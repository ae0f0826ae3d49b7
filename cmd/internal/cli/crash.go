package cli

import (
	"regexp"
	"strings"
)

// oldSDK matches what Python prints when code for version 1.x of the MCP SDK runs on 2.x.
var oldSDK = regexp.MustCompile(strings.Join([]string{
	`'Server' object has no attribute '(list_\w+|call_tool|read_resource|get_prompt|request_context)'`,
	`No module named 'mcp\.server\.fastmcp`,
	`cannot import name '(FastMCP|McpError|streamablehttp_client)' from 'mcp`,
	`module 'mcp[\w.]*' has no attribute '(FastMCP|fastmcp)'`,
}, "|"))

// newSDK matches the opposite: code for 2.x, as in the lessons, that runs on 1.x.
var newSDK = regexp.MustCompile(`No module named 'mcp\.server\.mcpserver|cannot import name '(MCPServer|Client)' from 'mcp`)

var (
	missingPythonModule = regexp.MustCompile(`No module named '?(\w+)`)
	missingNodePackage  = regexp.MustCompile(`Cannot find (?:package|module) '([@a-z][\w@./-]*)'`)
)

// ExplainCrash returns the next step for a program that died with this on its
// stderr, or "" if it is none of the common mistakes.
func (a *App) ExplainCrash(stderr string) string {
	if oldSDK.MatchString(stderr) {
		return a.Text("cli.crash.old_code")
	}
	if newSDK.MatchString(stderr) {
		return a.Text("cli.crash.old_package")
	}
	if strings.Contains(stderr, "'mcp' is not a package") {
		return a.Text("cli.crash.file_named_mcp")
	}
	match := missingPythonModule.FindStringSubmatch(stderr)
	if match != nil {
		return a.Text("cli.crash.python_module", "module", match[1])
	}
	match = missingNodePackage.FindStringSubmatch(stderr)
	if match != nil {
		return a.Text("cli.crash.node_package", "package", match[1])
	}
	return ""
}
