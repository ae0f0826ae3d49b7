package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileAsWindowsSavesItIsRefusedWithTheCause(t *testing.T) {
	const gbk = "{\"command\": \"\xb1\xa8\xb8\xe6\"}"
	for _, test := range []struct{ command, content, want string }{
		{command: "mcp call add --args @FILE", content: gbk, want: "save it as UTF-8"},
		{command: "check --call add --args @FILE -- protocols mcp serve", content: gbk, want: "save it as UTF-8"},
		{command: "a2a send http://127.0.0.1:1 --data @FILE", content: gbk, want: "save it as UTF-8"},
		{command: "mcp list --config FILE", content: `{"mcpServers": {"a": ` + gbk + `}}`, want: "save it as UTF-8"},
		{command: "mcp list --config FILE", content: `{"mcpServers": {"a": {"command": "C:\Users\me.exe"}}}`, want: "write two of them"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "FILE"), []byte(test.content), 0o644); err != nil {
			t.Fatal(err)
		}
		cmd := protocols(t, dir, strings.Fields(test.command)...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if err == nil || !strings.Contains(string(output), test.want) {
			t.Errorf("%s: %v\n%s", test.command, err, output)
		}
	}
}
