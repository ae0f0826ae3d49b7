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
	} {
		got := TargetName(strings.Fields(command))
		if got != want {
			t.Errorf("%s: got %s", command, got)
		}
	}
}
