//go:build interop

package interop

import "testing"

// The official A2A and ANP clients call MCP servers that we did not write, and
// the checker passes the bridge on both protocols.
func TestBridge(t *testing.T) {
	for name, test := range map[string]struct {
		server []string
		calls  []string // the arguments of bridge_client.py
		send   string   // for the checker
		want   []string
	}{
		"server-everything": {
			server: []string{"node", "node_modules/@modelcontextprotocol/server-everything/dist/index.js", "stdio"},
			calls: []string{
				"get-sum", `{"a":123,"b":456}`,
				"echo", "message='hello there'",
				"get-tiny-image",
				"get-structured-content location=Chicago",
				"trigger-long-running-operation duration=0.2 steps=2",
				"trigger-elicitation-request", "name='Ada Lovelace'",
			},
			send: "echo message=hi",
			want: []string{
				"text: The sum of 123 and 456 is 579.", "anp: The sum of 123 and 456 is 579.",
				"a2a: TASK_STATE_INPUT_REQUIRED", "text: Echo: hello there",
				"files: image/png", "data: data", "status: 1/2", "Name: Ada Lovelace",
			},
		},
		"Python SDK": {
			server: []string{"python", "../../docs/examples/calculator.py"},
			calls:  []string{"add", `{"a":123,"b":456}`, "divide a=1", "0"},
			send:   "add a=1 b=2",
			want:   []string{"text: 579", "anp: 579", "status: divide needs more arguments", "a2a: TASK_STATE_FAILED"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			url := serve(t, append([]string{"HOME=" + t.TempDir(), protocols(t), "bridge", "--"}, test.server...)...)
			contains(t, run(t, append([]string{"python", "py/bridge_client.py", url, t.TempDir()}, test.calls...)...), test.want...)
			contains(t, run(t, protocols(t), "check", url, "--protocol", "a2a", "--send", test.send), "A2A 1.0", "Failed: 0. Warnings: 0. Could not check: 0.")
			contains(t, run(t, protocols(t), "check", url, "--protocol", "anp"), "ANP", "Failed: 0. Warnings: 0. Could not check: 0.")
		})
	}
}
