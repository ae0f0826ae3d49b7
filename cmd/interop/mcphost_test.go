//go:build interop

package interop

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestOurClientUsesServerFilesystem(t *testing.T) {
	folder := t.TempDir()
	note := filepath.Join(folder, "笔记.txt")
	if err := os.WriteFile(note, []byte("first\nsecond\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	server := []string{"--", "node", "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js", folder}
	mcp := func(args ...string) []string { return slices.Concat([]string{protocols(t), "mcp"}, args, server) }

	contains(t, run(t, mcp("list")...), "(MCP 2025-11-25)", "read_text_file path=<string>")
	if got := run(t, mcp("call", "read_text_file", "path="+note, "head=1")...); got != "first\n" {
		t.Errorf("read %q", got)
	}
	contains(t, run(t, mcp("export", "--for", "gemini")...), `"name": "read_text_file"`)
	out, err := command(t, mcp("call", "read_text_file", "path="+filepath.Join(folder, "missing"))...).CombinedOutput()
	if err == nil {
		t.Error("a tool error ended in success")
	}
	contains(t, string(out), "ENOENT")
}

func TestOurClientUsesThePythonServer(t *testing.T) {
	for transport, server := range map[string][]string{
		"stdio": {"--", "python", "py/calculator.py"},
		"http":  {serve(t, "python", "py/calculator.py", "--http")},
	} {
		t.Run(transport, func(t *testing.T) {
			mcp := func(args ...string) string {
				return run(t, slices.Concat([]string{protocols(t), "mcp"}, args, server)...)
			}
			contains(t, mcp("list"), "python-calculator", "add a=<number> b=<number>")
			for _, revision := range []string{"2026-07-28", "2025-11-25"} {
				contains(t, mcp("list", "--json", "--revision", revision), `"protocolVersion":"`+revision)
				if got := mcp("ask", "(123 + 456) * 2", "--yes", "--revision", revision); got != "1158.0\n" {
					t.Errorf("%s: the answer is %q", revision, got)
				}
			}
		})
	}
}
