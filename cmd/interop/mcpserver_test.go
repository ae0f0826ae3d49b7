//go:build interop

package interop

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/mcpserve"
)

// calculators returns the ways to reach our calculator, by transport.
func calculators(t *testing.T) map[string][]string {
	url := serve(t, protocols(t), "mcp", "serve", "--http", "0")
	return map[string][]string{
		"stdio": {protocols(t), "mcp", "serve"},
		"http":  {url},
		"sse":   {strings.TrimSuffix(url, "/mcp") + "/sse"},
	}
}

func TestMCPServerWithOfficialClients(t *testing.T) {
	targets := calculators(t)
	targets["short main"] = []string{binary(t, "mcp/cmd/calculator")}
	for _, c := range []struct{ client, revision string }{
		{"node js/mcp-client.mjs 1.x", ""}, // which does not say
		{"node js/mcp-client.mjs 2.x-legacy", "revision: 2025-11-25"},
		{"node js/mcp-client.mjs 2.x", "revision: 2026-07-28"},
		{"python py/mcp_client.py legacy", "revision: 2025-11-25"},
		{"python py/mcp_client.py auto", "revision: 2026-07-28"},
	} {
		for transport, target := range targets {
			t.Run(strings.ReplaceAll(c.client, "/", " ")+"/"+transport, func(t *testing.T) {
				t.Parallel()
				revision := c.revision
				if transport == "sse" { // HTTP+SSE has only the handshake
					revision = strings.Replace(revision, "2026-07-28", "2025-11-25", 1)
				}
				contains(t, run(t, append(strings.Fields(c.client), target...)...), revision,
					"tools: add divide multiply subtract", `sum: {"exact":"579"}`, "error: true",
					"resource: text/markdown", "prompt: user")
			})
		}
	}
}

// greet asks for a name, and reports two steps of progress before it answers.
func greet(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	answer, answered := req.Params.InputResponses["name"].(*mcp.ElicitResult)
	if !answered {
		form := json.RawMessage(`{"type":"object","properties":{"name":{"type":"string"}}}`)
		question := &mcp.ElicitParams{Message: "Your name?", RequestedSchema: form}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"name": question}}, nil
	}
	for _, step := range []float64{1, 2} {
		progress := &mcp.ProgressNotificationParams{ProgressToken: req.Params.GetProgressToken(), Progress: step, Total: 2}
		if err := req.Session.NotifyProgress(ctx, progress); err != nil {
			return nil, err
		}
	}
	text := fmt.Sprint("Hello, ", answer.Content["name"])
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
}

func TestMCPServerSendsProgressAndQuestionsToOfficialClients(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "greeter", Version: "1.0.0"}, nil)
	server.AddTool(&mcp.Tool{Name: "greet", InputSchema: map[string]any{"type": "object"}}, greet)
	site := httptest.NewServer(mcpserve.Handler(server, nil))
	t.Cleanup(site.Close)
	tap := serve(t, protocols(t), "tap", "--dir", t.TempDir(), site.URL+"/mcp")

	for _, client := range []string{
		"node js/mcp-progress.mjs 1.x", "node js/mcp-progress.mjs 2.x-legacy", "node js/mcp-progress.mjs 2.x",
		"python py/mcp_progress.py legacy", "python py/mcp_progress.py auto",
	} {
		for way, url := range map[string]string{"direct": site.URL + "/mcp", "through the tap": tap} {
			t.Run(strings.ReplaceAll(client, "/", " ")+"/"+way, func(t *testing.T) {
				t.Parallel()
				contains(t, run(t, append(strings.Fields(client), url)...), "progress: 1 of 2", "progress: 2 of 2", "Hello, Ada")
			})
		}
	}
}

func TestMCPServerWithInspector(t *testing.T) {
	targets := calculators(t)
	const add = "--method tools/call --tool-name add --tool-arg a=0.1 b=0.2"
	for _, c := range []struct{ transport, flags, want string }{
		{"stdio", add, `"text": "0.3"`},
		{"http", add, `"text": "0.3"`},
		{"sse", add, `"text": "0.3"`},
		{"stdio", "--protocol-era modern " + add, `"text": "0.3"`},
		{"http", "--protocol-era modern " + add, `"text": "0.3"`},
		{"stdio", "--method tools/list --strict", `"name": "divide"`},
		{"stdio", "--method resources/read --uri calculator://guide", "# Calculator"},
		{"stdio", "--method prompts/get --prompt-name solve --prompt-args problem=1+1", "1+1"},
	} {
		t.Run(c.transport+" "+c.flags, func(t *testing.T) {
			t.Parallel()
			inspector := []string{"HOME=" + t.TempDir(), "node_modules/.bin/mcp-inspector", "--cli"}
			out, err := command(t, slices.Concat(inspector, targets[c.transport], strings.Fields(c.flags))...).CombinedOutput()
			if err != nil || strings.Contains(string(out), "Warning: tool") {
				t.Errorf("%v\n%s", err, out)
			}
			contains(t, string(out), c.want)
		})
	}
}

// The scenarios left out need the suite's own tools, resources and prompts
// (test_simple_text and the like), sessions, or features that a calculator
// does not offer.
var conformanceScenarios = map[string][]string{
	"2025-11-25": {
		"server-initialize", "ping", "logging-set-level", "tools-list", "resources-list", "prompts-list",
		"dns-rebinding-protection",
	},
	"2026-07-28": {
		"server-stateless", "tools-list", "resources-list", "prompts-list", "caching", "http-header-validation",
		"sep-2164-resource-not-found", "server-sse-multiple-streams", "dns-rebinding-protection",
	},
}

// These checks of server-stateless call tools of the suite's own too.
var needFixtures = []string{
	"sep-2575-server-rejects-undeclared-capability", "sep-2575-missing-capability-http-400",
	"sep-2575-http-server-no-independent-requests-on-stream", "sep-2575-server-no-log-without-loglevel",
}

func TestMCPServerConformance(t *testing.T) {
	url := calculators(t)["http"][0]
	suites := map[string]string{"2025-11-25": "conformance-legacy", "2026-07-28": "conformance-modern"}
	for revision, scenarios := range conformanceScenarios {
		for _, scenario := range scenarios {
			t.Run(revision+"/"+scenario, func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				// The verdict is read check by check below, not from the exit code.
				out, _ := command(t, "node", "node_modules/"+suites[revision]+"/dist/index.js", "server",
					"--url", url, "--scenario", scenario, "--spec-version", revision, "--output-dir", dir).CombinedOutput()
				var checks []struct{ ID, Status, ErrorMessage string }
				files, _ := filepath.Glob(filepath.Join(dir, "*", "checks.json"))
				if len(files) != 1 {
					t.Fatalf("no results:\n%s", out)
				}
				data, _ := os.ReadFile(files[0])
				if err := json.Unmarshal(data, &checks); err != nil {
					t.Fatal(err)
				}
				passed := 0
				for _, check := range checks {
					switch {
					case check.Status == "SUCCESS":
						passed++
					case check.Status == "SKIPPED" || check.Status == "INFO" || slices.Contains(needFixtures, check.ID):
					default:
						t.Errorf("%+v", check)
					}
				}
				t.Logf("%d of %d checks pass", passed, len(checks))
				if passed == 0 {
					t.Errorf("nothing was checked:\n%s", out)
				}
			})
		}
	}
}
