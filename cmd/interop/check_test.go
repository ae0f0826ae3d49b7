//go:build interop

package interop

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var checkRuns = flag.Int("check-runs", 2, "how many times TestCheckIsStable checks each server")

// The flags of the runs below.
const (
	checkCall      = `--call add --args {"a":1,"b":2} --expect 3`
	checkHandshake = checkCall + " --revision 2025-11-25"
	checkSend      = "--send 1+2"
)

// These SDKs answer an unknown tool with isError in place of -32602.
const (
	unknownToolTypeScript = "mcp.unknown-tool warning (TypeScript SDK 1.x)"
	unknownToolPython     = "mcp.unknown-tool warning (Python SDK)"
)

// startTarget returns the arguments that name a server to "protocols check".
// A command line with a leading "--" is on stdio; any other is started here.
func startTarget(t *testing.T, server string) []string {
	target := strings.Fields(server)
	for i, word := range target {
		switch word {
		case "protocols":
			target[i] = protocols(t)
		case "mcp/cmd/hello":
			target[i] = binary(t, word)
		default:
			target[i] = os.ExpandEnv(word)
		}
	}
	if target[0] == "--" {
		return target
	}
	return []string{serve(t, append([]string{"HOME=" + t.TempDir()}, target...)...)}
}

// runCheck returns every verdict, and those that are not a pass. It tests that
// the exit code agrees with them.
func runCheck(t *testing.T, flags string, target []string) (all, findings []string) {
	t.Helper()
	argv := slices.Concat([]string{protocols(t), "check", "--json", "--timeout", "1m"}, strings.Fields(flags), target)
	out, err := command(t, argv...).Output()
	hasFailed := false
	for line := range strings.Lines(string(out)) {
		var r struct{ ID, Verdict, SDK string }
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		verdict := r.ID + " " + r.Verdict
		if r.SDK != "" {
			verdict += " (" + r.SDK + ")"
		}
		all = append(all, verdict)
		if r.Verdict != "pass" {
			findings = append(findings, verdict)
			t.Log(line)
		}
		hasFailed = hasFailed || r.Verdict == "fail"
	}
	if len(all) == 0 || hasFailed != (err != nil) {
		t.Errorf("check %s: %v, with the verdicts %q", flags, err, all)
	}
	return all, findings
}

// TestCheck points "protocols check" at our servers and at stock ones. Each
// result that is not a pass is listed here, and is true of that SDK.
func TestCheck(t *testing.T) {
	bothEras := []string{checkCall, checkHandshake}
	for _, c := range []struct {
		server string
		runs   []string // the flags of each run
		want   []string
	}{
		{server: "-- protocols mcp serve", runs: bothEras},
		{server: "protocols mcp serve --http 0", runs: bothEras},
		{server: "protocols a2a serve --db :memory:", runs: []string{checkSend}},
		{server: "protocols anp serve", runs: []string{""}},
		{server: "protocols bridge --db :memory: -- protocols mcp serve", runs: []string{`--protocol a2a --send {"a":1}`, "--protocol anp"}},
		{server: "-- mcp/cmd/hello", runs: bothEras, want: []string{"rpc.bad-json warning (Go SDK)"}},
		{server: "-- node js/mcp-server.mjs", runs: bothEras},
		{server: "node js/mcp-server.mjs --http", runs: bothEras},
		{server: "-- node node_modules/@modelcontextprotocol/server-filesystem/dist/index.js js", runs: []string{""}, want: []string{unknownToolTypeScript}},
		{server: "-- python py/calculator.py", runs: bothEras, want: []string{unknownToolPython}},
		{server: "python py/calculator.py --http", runs: bothEras, want: []string{unknownToolPython}},
		{server: "node js/a2a-agent.mjs", runs: []string{checkSend}},
		{server: "node js/a2a-agent.mjs --legacy", runs: []string{checkSend}},
		{server: "node js/a2a-agent.mjs --rest", runs: []string{""}},
		{server: "python py/a2a_agent.py", runs: []string{checkSend}},
		{server: "python py/a2a_agent.py --legacy", runs: []string{checkSend}},
		{server: "python py/a2a_agent.py --rest", runs: []string{""}},
		// It calls itself a Product, and shows its methods only to a signed request.
		{server: "python py/anp_agent.py", runs: []string{""}, want: []string{"anp.description warning (Python SDK)", "anp.interface could-not-check"}},
	} {
		t.Run(c.server, func(t *testing.T) {
			target := startTarget(t, c.server)
			for _, flags := range c.runs {
				_, got := runCheck(t, flags, target)
				if !slices.Equal(got, c.want) {
					t.Errorf("check %s: got %q, want %q", flags, got, c.want)
				}
			}
		})
	}
}

// TestCheckIsStable checks popular servers several times, and wants the same
// verdicts each time. Beside each failure is the MUST that it breaks.
func TestCheckIsStable(t *testing.T) {
	if os.Getenv("PYTHON_MCP1") == "" || os.Getenv("PYTHON_FRAMEWORKS") == "" {
		t.Fatal("PYTHON_MCP1 and PYTHON_FRAMEWORKS are not set: source .ci/tools")
	}
	const (
		// Streamable HTTP, Security: a server must validate the Origin header.
		anyOrigin = "mcp.origin fail"
		calls     = checkCall + ` --call weather --args {"place":{"city":"Paris"}} --expect-json {"celsius":21.5}`
	)
	for _, c := range []struct {
		name, server, flags string
		want                []string
	}{
		{
			name:   "everything on stdio",
			server: "-- node node_modules/@modelcontextprotocol/server-everything/dist/index.js",
			flags:  "--call get-tiny-image",
			want:   []string{unknownToolTypeScript},
		},
		{
			name:   "everything on Streamable HTTP",
			server: "node js/everything.mjs streamableHttp",
			flags:  "--call get-tiny-image",
			want:   []string{anyOrigin, unknownToolTypeScript},
		},
		{
			name:   "everything on HTTP+SSE",
			server: "node js/everything.mjs sse",
			flags:  "--call get-tiny-image",
			want:   []string{anyOrigin, "mcp.transport warning", unknownToolTypeScript},
		},
		{
			name:   "FastMCP",
			server: "$PYTHON_FRAMEWORKS testdata/check/mcp_server.py fastmcp",
			flags:  calls,
			want:   []string{anyOrigin, "mcp.unknown-tool warning (FastMCP)"},
		},
		{
			name:   "Python SDK 1.x",
			server: "$PYTHON_MCP1 testdata/check/mcp_server.py sdk1",
			flags:  calls,
			want: []string{
				unknownToolPython,
				"mcp.unknown-resource warning (Python SDK 1.x)",
				"rpc.unknown-method warning (Python SDK 1.x)",
			},
		},
		{
			name:   "fasta2a",
			server: "$PYTHON_FRAMEWORKS testdata/check/fasta2a_agent.py",
			flags:  checkSend,
			want: []string{
				"a2a.send fail",              // 3.2.2: it must wait for the task; 5.6.1: a timestamp must end in Z
				"a2a.version fail",           // 3.6.2: it must refuse a version that it does not support
				"a2a.capabilities fail",      // 3.3.4: without push, it must answer PushNotificationNotSupportedError
				"a2a.send-unknown-task fail", // 3.4.2: it must answer TaskNotFoundError
				"rpc.unknown-method warning (fasta2a)",
				"rpc.bad-json warning (fasta2a)",
				"a2a.stream could-not-check", // the same timestamp
				"a2a.list-tasks could-not-check",
			},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			target := startTarget(t, c.server)
			first, findings := runCheck(t, c.flags, target)
			if !slices.Equal(findings, c.want) {
				t.Errorf("got %q, want %q", findings, c.want)
			}
			for run := 2; run <= *checkRuns; run++ {
				again, _ := runCheck(t, c.flags, target)
				if !slices.Equal(again, first) {
					t.Fatalf("run %d gives %q, and the first gave %q", run, again, first)
				}
			}
		})
	}
}
