package tap

import (
	"strings"
	"testing"
)

func TestTheNameOfACommandHoldsNoSecret(t *testing.T) {
	for command, want := range map[string]string{
		"python /src/weather.py --key hunter2": "weather.py",
		"npx -y @example/files":                "files",
		"/bin/server --api-key mcp-hunter2":    "server",
		"/bin/server --password @hunter2":      "server",
		"server -k mcp-hunter2":                "server",
		"server mcp-hunter2":                   "server",
		"server -k hunter2.js":                 "server",
		"uvx --token hunter2 mcp-server-time":  "uvx",
		"uvx mcp-server-time":                  "mcp-server-time",
		"cmd.exe /d /c call npx.cmd -y files":  "files",
		"cmd /c":                               "cmd",
	} {
		got := TargetName(strings.Fields(command))
		if got != want {
			t.Errorf("%s: got %s", command, got)
		}
	}
}
