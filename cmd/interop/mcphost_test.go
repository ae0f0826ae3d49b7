//go:build interop

package interop

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	got := run(t, mcp("call", "read_text_file", "path="+note, "head=1")...)
	if got != "first\n" {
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
				got := mcp("ask", "(123 + 456) * 2", "--yes", "--revision", revision)
				if got != "1158.0\n" {
					t.Errorf("%s: the answer is %q", revision, got)
				}
			}
		})
	}
}

func TestOurClientAnswersThePythonServer(t *testing.T) {
	servers := map[string][]string{
		"stdio": {"--", "python", "py/mcp_weather.py"},
		"http":  {serve(t, "python", "py/mcp_weather.py", "--http")},
	}
	for transport, server := range servers {
		for _, revision := range []string{"2026-07-28", "2025-11-25", "2025-06-18"} {
			t.Run(transport+"/"+revision, func(t *testing.T) {
				call := []string{"call", "forecast", "zip_code=94105", "--revision", revision}
				stdout, stderr := newUser(t).run("y\nK\nC\n5\ny\n", slices.Concat(call, server)...)
				contains(t, stdout, "'94105': 5 days in C")
				contains(t, stderr, `"weather" asks: Which unit?`, "not one of the choices", "[1/2] reading the stations\n[2/2] done")
			})
		}
	}

	folder := t.TempDir()
	newUser(t).run("", slices.Concat([]string{"call", "radar", "--save", folder}, servers["http"])...)
	image, err := os.ReadFile(filepath.Join(folder, "image.png"))
	if string(image) != "not really a PNG" {
		t.Errorf("saved %q, %v", image, err)
	}
}

func TestOurClientUsesServerEverything(t *testing.T) {
	server := []string{"--", "node", "node_modules/@modelcontextprotocol/server-everything/dist/index.js"}
	mcp := func(input string, args ...string) (stdout, stderr string) {
		return newUser(t).run(input, slices.Concat(args, server)...)
	}
	_, stderr := mcp("", "call", "trigger-long-running-operation", "duration=0.03", "steps=3")
	contains(t, stderr, "[1/3]\n[2/3]\n[3/3]\n")

	// Only the first field is required. The blank lines take the other fields' defaults.
	stdout, _ := mcp("y\nAda\n"+strings.Repeat("\n", 13)+"y\n", "call", "trigger-elicitation-request")
	contains(t, stdout, `"action": "accept"`, `"name": "Ada"`)

	stdout, _ = mcp("", "list", "get-structured-content")
	contains(t, stdout, "location: string, required, one of New York | Chicago", "humidity: number")
}
