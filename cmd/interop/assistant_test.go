//go:build interop

package interop

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check/probe"
)

// lessonPrograms returns the commands that start the lessons' host, and their assistant that asks another agent.
func lessonPrograms(t *testing.T, language workspace.Language) (hostCommand, delegateCommand string) {
	if language == workspace.Python {
		return "python ../../docs/examples/host.py", "python ../../docs/examples/delegate.py"
	}
	return binary(t, "docs/examples/chat"), binary(t, "docs/examples/delegate")
}

// The programs that a reader keeps must survive all that the exercises ask for.
func TestTheLessonsAssistantPassesTheGraders(t *testing.T) {
	for _, language := range []workspace.Language{workspace.Go, workspace.Python} {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			hostCommand, delegateCommand := lessonPrograms(t, language)
			for id, script := range map[string]string{
				"loop":      "exec " + hostCommand + ` "$(cat)" "$MCP_URL"`,
				"assistant": "exec " + delegateCommand + ` "$PORT" "$AGENT_URL" "$MCP_URL"`,
			} {
				program := workspace.Command("", "sh", "-c", "export PYTHONDONTWRITEBYTECODE=1; "+script)
				expectVerdict(t, exerciseNamed(id), answer{title: script}, program)
			}
		})
	}
}

// TestTheLessonsHostCopesWithProviders plays replies that real providers send. After the
// first reply, the provider's answer is the request that it got.
func TestTheLessonsHostCopesWithProviders(t *testing.T) {
	reply := func(reason, message string) string {
		return `{"choices":[{"index":0,"finish_reason":"` + reason + `","message":{"role":"assistant",` + message + `}}]}`
	}
	const call = `"id":"c","function":{"name":"add","arguments":"{\"a\":123,\"b\":456}"}`
	for name, test := range map[string]struct {
		status int
		first  string
		fails  bool
		want   []string
	}{
		"fields to send back": {
			status: 200, want: []string{"I should add", "a signature"},
			first: reply("tool_calls", `"reasoning_content":"I should add","tool_calls":[{"type":"function","extra_content":"a signature",`+call+`}]`),
		},
		"a call with no type":      {status: 200, first: reply("tool_calls", `"tool_calls":[{`+call+`}]`), want: []string{"579"}},
		"a wrong key":              {status: 401, first: `{"error":{"message":"Incorrect API key"}}`, fails: true, want: []string{"Incorrect API key"}},
		"an error with status 200": {status: 200, first: `{"error":{"message":"No credit"}}`, fails: true, want: []string{"No credit"}},
		"a refusal":                {status: 200, first: reply("stop", `"content":null,"refusal":"I will not"`), fails: true, want: []string{"I will not"}},
		"cut short":                {status: 200, first: reply("length", `"content":"57"`), fails: true, want: []string{"cut short"}},
	} {
		t.Run(name, func(t *testing.T) {
			provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				request, _ := io.ReadAll(r.Body)
				w.Header().Set("Content-Type", "application/json")
				if strings.Contains(string(request), "tool_call_id") {
					fmt.Fprint(w, reply("stop", `"content":`+probe.Encode(string(request))))
					return
				}
				w.WriteHeader(test.status)
				fmt.Fprint(w, test.first)
			}))
			defer provider.Close()
			for _, language := range []workspace.Language{workspace.Go, workspace.Python} {
				hostCommand, _ := lessonPrograms(t, language)
				argv := append([]string{"OPENAI_BASE_URL=" + provider.URL}, strings.Fields(hostCommand)...)
				output, err := command(t, append(argv, "123 + 456", protocols(t), "mcp", "serve")...).CombinedOutput()
				if (err != nil) != test.fails {
					t.Errorf("%s ended with %v:\n%s", language, err, output)
				}
				contains(t, string(output), test.want...)
			}
		})
	}
}

// The shell tests move the stand-in to a free port, so they cannot see that these agree.
func TestTheLessonsHostLooksWhereTheLessonStartsTheStandIn(t *testing.T) {
	contains(t, run(t, "cat", "../../docs/en/11.1.md"), "protocols model --addr 127.0.0.1:8011")
	contains(t, run(t, "cat", "../../docs/examples/host.py"), `"http://127.0.0.1:8011/v1"`)
	contains(t, run(t, "cat", "../../docs/examples/host/model.go"), `"http://127.0.0.1:8011/v1"`)
}
