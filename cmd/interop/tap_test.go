//go:build interop

package interop

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// awaitRecorded returns what "tap show" prints, once that includes want. The tap
// writes a recording a moment after the traffic.
func awaitRecorded(t *testing.T, recording, want string) string {
	t.Helper()
	for range 200 {
		shown, _ := command(t, protocols(t), "tap", "show", recording, "--json").Output()
		if strings.Contains(string(shown), want) {
			return string(shown)
		}
	}
	t.Fatalf("%s never shows %s", recording, want)
	return ""
}

func TestTapChangesNothingForOfficialClients(t *testing.T) {
	targets := calculators(t)
	for _, client := range []string{
		"node js/mcp-client.mjs 1.x", "node js/mcp-client.mjs 2.x",
		"python py/mcp_client.py legacy", "python py/mcp_client.py auto",
	} {
		for transport, target := range targets {
			t.Run(strings.ReplaceAll(client, "/", " ")+"/"+transport, func(t *testing.T) {
				t.Parallel()
				recording := filepath.Join(t.TempDir(), "recording.jsonl")
				tap := []string{protocols(t), "tap", "--out", recording}
				tapped := slices.Concat(tap, []string{"--"}, target)
				if transport != "stdio" {
					tapped = []string{serve(t, append(tap, target[0])...)}
				}
				want := run(t, append(strings.Fields(client), target...)...)
				got := run(t, append(strings.Fields(client), tapped...)...)
				if got != want {
					t.Errorf("through the tap:\n%s\nwithout it:\n%s", got, want)
				}
				// The one failure is the client's division by zero. prompts/get is its last call.
				shown := awaitRecorded(t, recording, "one calculator call for each step")
				contains(t, shown, `"failed":1,"broken":0,"unanswered":0`)
			})
		}
	}
}

func TestTapFindsNoFaultInOfficialServers(t *testing.T) {
	for name, c := range map[string]struct{ call, server string }{
		"Python":            {call: "add a=1 b=2", server: "python py/calculator.py"},
		"TypeScript":        {call: "add a=1 b=2", server: "node js/mcp-server.mjs"},
		"server-everything": {call: "get-sum a=1 b=2", server: "node_modules/.bin/mcp-server-everything"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			recording := filepath.Join(t.TempDir(), "recording.jsonl")
			tap := []string{"--", protocols(t), "tap", "--out", recording, "--"}
			run(t, slices.Concat([]string{protocols(t), "mcp", "call"}, strings.Fields(c.call), tap, strings.Fields(c.server))...)
			contains(t, awaitRecorded(t, recording, `"name":"tools/call"`), `"failed":0,"broken":0`)
		})
	}
}

func TestTapCarriesOfficialA2AClients(t *testing.T) {
	const token = "a-token-of-sixteen-characters"
	agent := serve(t, "PROTOCOLS_TOKENS=alice="+token, protocols(t), "a2a", "serve", "--db", ":memory:", "--allow-webhook", "http://127.0.0.1")
	for _, client := range []string{"python py/a2a_client.py", "node js/a2a-client.mjs"} {
		t.Run(strings.ReplaceAll(client, "/", " "), func(t *testing.T) {
			recording := filepath.Join(t.TempDir(), "recording.jsonl")
			tap := serve(t, protocols(t), "tap", "--out", recording, agent)
			run(t, append(strings.Fields(client), tap, "JSONRPC", "1.0", token)...)
			contains(t, awaitRecorded(t, recording, "TASK_STATE_COMPLETED"), "card_changed", `"broken":0`)
		})
	}
}
