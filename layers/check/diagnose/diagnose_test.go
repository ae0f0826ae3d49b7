package diagnose_test

import (
	"testing"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
)

const (
	failed    = "exit status 1"
	succeeded = "exit status 0"
	traceback = "Traceback (most recent call last):\n  File \"server.py\", line 1, in <module>\n"
	uvicorn   = "INFO:     Uvicorn running on http://127.0.0.1:8000 (Press CTRL+C to quit)"
	answer    = `{"jsonrpc":"2.0","id":1,"result":{}}`
)

func TestCause(t *testing.T) {
	type facts = diagnose.Facts
	tests := map[string]struct {
		facts facts
		want  check.Cause
	}{
		"no program":        {facts{NotStarted: true}, check.NotStarted},
		"no run()":          {facts{Exit: succeeded, Stdout: "starting\n"}, diagnose.NeverServed},
		"Microsoft Store":   {facts{Exit: "exit status 9009"}, diagnose.NoProgram},
		"uvicorn":           {facts{Stderr: uvicorn}, diagnose.ServesHTTP},
		"express":           {facts{Stdout: "MCP server listening on port 3000\n"}, diagnose.ServesHTTP},
		"stdio, not HTTP":   {facts{WantHTTP: true, Stdout: answer}, diagnose.ServesStdio},
		"a port of its own": {facts{WantHTTP: true, Stderr: uvicorn}, diagnose.OtherAddress},
		"GBK":               {facts{Stdout: "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":\"\xc4\xe3\"}"}, diagnose.NotUTF8},
		"indented":          {facts{Stdout: "hello\n{\n  \"jsonrpc\": \"2.0\"\n}"}, check.Indented},
		"a printed dict":    {facts{Stdout: "{'jsonrpc': '2.0', 'result': {}}"}, check.NotJSON},
		"no newline":        {facts{Stdout: "loading…" + answer}, check.Noise},

		"a quiet HTTP server": {facts{Stderr: "StreamableHTTP session manager started"}, diagnose.ServesHTTP},

		"its database":                {facts{Stderr: "Redis is listening on 127.0.0.1:6379"}, ""},
		"silence":                     {facts{}, ""},
		"a banner in GBK":             {facts{Stdout: "\xc4\xe3\xba\xc3\n"}, ""},
		"running on stdio":            {facts{Stderr: "Weather server running on stdio"}, ""},
		"a dashboard beside stdio":    {facts{Answered: true, Stderr: uvicorn}, ""},
		"an end after an answer":      {facts{Answered: true, Exit: succeeded}, ""},
		"an import that it got over":  {facts{Stderr: "ModuleNotFoundError: No module named 'uvloop'"}, ""},
		"a crash that we do not know": {facts{Exit: failed, Stderr: traceback + "KeyError: 'TOKEN'"}, ""},
	}
	for name, test := range tests {
		if got := diagnose.Cause(test.facts); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestCrashes(t *testing.T) {
	noModule := traceback + "ModuleNotFoundError: No module named "
	for stderr, want := range map[string]check.Cause{
		noModule + "'mcp'":   diagnose.NoSDK,
		noModule + "'httpx'": diagnose.NoModule,
		noModule + "'mcp.server.fastmcp'. This is mcp 2.x":                                                  diagnose.OldCode,
		noModule + "'mcp.server'; 'mcp' is not a package":                                                   diagnose.HiddenModule,
		noModule + "'http.client'; 'http' is not a package":                                                 diagnose.HiddenModule,
		"AttributeError: module 'random' has no attribute 'choice' (consider renaming '/a/random.py' since": diagnose.HiddenModule,
		traceback + "TypeError: The @tool decorator was used incorrectly":                                   diagnose.Raised,
		traceback + "RuntimeError: set API_KEY":                                                             "",
		noModule + "'ujson'\n\nDuring handling…\n\n" + traceback + "Oops":                                   diagnose.Raised,
		"/usr/bin/python3: No module named weather":                                                         diagnose.NoModule,
		"ImportError: cannot import name 'MCPServer' from 'mcp.server'":                                     diagnose.OldSDK,

		"AttributeError: 'Server' object has no attribute 'list_tools'": diagnose.OldCode,
		"ImportError: cannot import name 'FastMCP' from 'mcp.server'":   diagnose.OldCode,

		`SyntaxError: Non-UTF-8 code starting with '\xb8' in file a.py`:                 diagnose.ScriptNotUTF8,
		"python: can't open file '/a/b.py': [Errno 2] No such file or directory":        diagnose.NoScript,
		"Error: Cannot find module '/a/b.js'\n  requireStack: []":                       diagnose.NoScript,
		"stat main.go: no such file or directory":                                       diagnose.NoScript,
		"Error: Cannot find module 'zod'\n  requireStack: [ '/a/b.js' ]":                diagnose.NoPackage,
		"Error [ERR_MODULE_NOT_FOUND]: Cannot find package '@modelcontextprotocol/sdk'": diagnose.NoPackage,

		"[Errno 98] error while attempting to bind on address ('127.0.0.1', 8000): address already in use": diagnose.PortInUse,
		"[Errno 10048] error while attempting to bind on address ('127.0.0.1', 8000): 通常每个套接字地址":           diagnose.PortInUse,
	} {
		if got := diagnose.Cause(diagnose.Facts{Exit: failed, Stderr: stderr}); got != want {
			t.Errorf("%s: got %q, want %q", stderr, got, want)
		}
	}
}
