//go:build interop

package interop

import (
	"os"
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

// The Python SDK redirects /mcp/ to /mcp, and names its own address as it does.
func TestTapCarriesThePythonSDKsRedirect(t *testing.T) {
	t.Parallel()
	recording := filepath.Join(t.TempDir(), "recording.jsonl")
	server := serve(t, "python", "py/calculator.py", "--http")
	tap := serve(t, protocols(t), "tap", "--out", recording, server+"/")
	contains(t, run(t, protocols(t), "mcp", "call", tap, "add", "a=123", "b=456"), "579")
	contains(t, awaitRecorded(t, recording, "579"), "url_changed", `"failed":0,"broken":0,"unanswered":0`)
}

func TestTapLeadsToTheCauseOfEachBug(t *testing.T) {
	t.Parallel()
	// The second Python has the package rich, which changes how the SDK logs.
	for name, python := range map[string]string{"plain": "python", "rich": installed(t, "PYTHON_FRAMEWORKS")} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			findEachBug(t, python)
		})
	}
}

func findEachBug(t *testing.T, python string) {
	const key = "hunter2hunter2"
	recording := filepath.Join(t.TempDir(), "recording.jsonl")
	run(t, "SHOP_API_KEY="+key, "python", "py/mcp_buggy_client.py",
		protocols(t), "tap", "--out", recording, "--", python, "py/mcp_buggy.py")

	for tool, causes := range map[string][]string{
		"price":      {"return PRICES[item]", "KeyError: 'Tea'"},
		"rate":       {"fetch_rate"},
		"orders":     {"connecting with key [redacted]", "no such table: orders"},
		"refund":     {"raise a ToolError"},
		"discount":   {"has not listed a tool named discount"},
		"restock":    {"NO REPLY", "waiting for the stock lock"},
		"close_shop": {"NO REPLY", "the till is missing", "exit status 3"},
	} {
		shown := run(t, protocols(t), "tap", "show", recording, "--failed", "--tool", tool)
		contains(t, strings.Join(strings.Fields(strings.ReplaceAll(shown, "┆", "")), " "), causes...)
		if tool != "price" && strings.Contains(shown, "KeyError") {
			t.Errorf("%s is shown with another call's traceback:\n%s", tool, shown)
		}
	}
	if recorded, _ := os.ReadFile(recording); strings.Contains(string(recorded), key) {
		t.Error("the recording holds the key")
	}
}
