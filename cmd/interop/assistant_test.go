//go:build interop

package interop

import (
	"context"
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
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

// reasoningModel asks for one call. Its answer is the reasoning that came back with that call.
type reasoningModel struct{}

func (reasoningModel) Next(_ context.Context, request host.Request) (host.Message, error) {
	if len(request.Messages) > 1 {
		return host.Message{Text: string(request.Messages[1].Extra["reasoning_content"])}, nil
	}
	return host.Message{
		Calls: []host.Call{{Name: "add", Arguments: `{"a":1,"b":2}`}},
		Extra: map[string]json.RawMessage{"reasoning_content": json.RawMessage(`"I should add"`)},
	}, nil
}

// DeepSeek refuses a conversation that has lost the reasoning of a message with calls.
func TestTheLessonsHostSendsReasoningBack(t *testing.T) {
	endpoint := httptest.NewServer(&model.Server{Model: reasoningModel{}})
	defer endpoint.Close()
	for _, language := range []workspace.Language{workspace.Go, workspace.Python} {
		hostCommand, _ := lessonPrograms(t, language)
		argv := append([]string{"OPENAI_BASE_URL=" + endpoint.URL + "/v1"}, strings.Fields(hostCommand)...)
		contains(t, run(t, append(argv, "1 + 2", protocols(t), "mcp", "serve")...), "I should add")
	}
}

// The shell tests move the stand-in to a free port, so they cannot see that these agree.
func TestTheLessonsHostLooksWhereTheLessonStartsTheStandIn(t *testing.T) {
	contains(t, run(t, "cat", "../../docs/en/11.1.md"), "protocols model --addr 127.0.0.1:8011")
	contains(t, run(t, "cat", "../../docs/examples/host.py"), `"http://127.0.0.1:8011/v1"`)
	contains(t, run(t, "cat", "../../docs/examples/host/model.go"), `"http://127.0.0.1:8011/v1"`)
}
