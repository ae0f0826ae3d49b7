//go:build interop

package interop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestABeginnersMistakesAreNamed holds our patterns to what the real SDKs print.
func TestABeginnersMistakesAreNamed(t *testing.T) {
	t.Parallel()
	const (
		sdk2    = "from mcp.server import MCPServer\nserver = MCPServer('s')\n"
		sdk1    = "from mcp.server.fastmcp import FastMCP\nserver = FastMCP('s')\n"
		fastMCP = "from fastmcp import Context, FastMCP\nserver = FastMCP('s')\n"
		crash   = "@server.tool()\ndef get() -> str:\n    return {}['city']\nserver.run()\n"
		elicit  = "@server.tool()\nasync def get(ctx: Context) -> str:\n    return str(await ctx.elicit('Name?', str))\nserver.run()\n"
	)
	python1 := installed(t, "PYTHON_MCP1")
	frameworks := installed(t, "PYTHON_FRAMEWORKS")
	tests := []struct{ name, python, script, want string }{
		{"no run", "python", sdk2, "never started to serve"},
		{"old code", "python", sdk1, "written for version 1.x"},
		{"old SDK", python1, sdk2, "needs version 2"},
		{"no module", "python", "import no_such_module\n", "lacks the module"},
		{"a crash", "python", sdk2 + crash, "KeyError: 'city'"},
		{"ctx.elicit", frameworks, fastMCP + elicit, "--revision 2025-11-25"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			script := filepath.Join(t.TempDir(), "server.py")
			if err := os.WriteFile(script, []byte(test.script), 0o600); err != nil {
				t.Fatal(err)
			}
			output, err := command(t, protocols(t), "mcp", "call", "get", "--revision", "2026-07-28", "--", test.python, script).CombinedOutput()
			contains(t, string(output), test.want)
			if err == nil || strings.Contains(string(output), "the tool takes") {
				t.Errorf("it ended with %v:\n%s", err, output)
			}
		})
	}
}
