//go:build interop

package interop

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// TestCheck points "protocols check" at our servers and at stock ones. Each
// result that is not a pass is listed here, and is true of that SDK.
func TestCheck(t *testing.T) {
	const (
		call      = `--call add --args {"a":1,"b":2}`
		handshake = call + " --revision 2025-11-25"
		send      = "--send 1+2"
		toolError = "mcp.unknown-tool warning" // isError in place of -32602
	)
	for _, c := range []struct {
		server string              // with a leading "--", on stdio
		runs   map[string][]string // the flags of each run, and what does not pass
	}{
		{"-- protocols mcp serve", map[string][]string{call: nil, handshake: nil}},
		{"protocols mcp serve --http 0", map[string][]string{call: nil, handshake: nil}},
		{"protocols a2a serve --db :memory:", map[string][]string{send: nil}},
		{"protocols anp serve", map[string][]string{"": nil}},
		{"-- node js/mcp-server.mjs", map[string][]string{call: nil, handshake: nil}},
		{"node js/mcp-server.mjs --http", map[string][]string{call: nil, handshake: nil}},
		{"-- node node_modules/@modelcontextprotocol/server-filesystem/dist/index.js js", map[string][]string{"": {toolError}}},
		{"-- python py/calculator.py", map[string][]string{call: {toolError}, handshake: {toolError}}},
		{"python py/calculator.py --http", map[string][]string{call: {toolError}, handshake: {toolError}}},
		{"node js/a2a-agent.mjs", map[string][]string{send: nil}},
		{"node js/a2a-agent.mjs --legacy", map[string][]string{send: nil}},
		{"node js/a2a-agent.mjs --rest", map[string][]string{"": nil}},
		{"python py/a2a_agent.py", map[string][]string{send: nil}},
		{"python py/a2a_agent.py --legacy", map[string][]string{send: nil}},
		{"python py/a2a_agent.py --rest", map[string][]string{"": nil}},
		// It calls itself a Product, and shows its methods only to a signed request.
		{"python py/anp_agent.py", map[string][]string{"": {"anp.description warning", "anp.interface could-not-check"}}},
	} {
		t.Run(c.server, func(t *testing.T) {
			target := strings.Fields(c.server)
			if i := slices.Index(target, "protocols"); i >= 0 {
				target[i] = protocols(t)
			}
			if target[0] != "--" {
				target = []string{serve(t, append([]string{"HOME=" + t.TempDir()}, target...)...)}
			}
			for flags, want := range c.runs {
				argv := slices.Concat([]string{protocols(t), "check", "--json", "--timeout", "1m"}, strings.Fields(flags), target)
				out, err := command(t, argv...).Output()
				var got []string
				for line := range strings.Lines(string(out)) {
					var r struct{ ID, Verdict string }
					if json.Unmarshal([]byte(line), &r) != nil || r.Verdict != "pass" {
						got = append(got, r.ID+" "+r.Verdict)
					}
				}
				if len(out) == 0 || !slices.Equal(got, want) || err != nil {
					t.Errorf("check %s: %v: got %q, want %q, in:\n%s", flags, err, got, want, out)
				}
			}
		})
	}
}
