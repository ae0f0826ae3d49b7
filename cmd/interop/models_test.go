//go:build interop

package interop

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// modelScript returns the command line of a program in the models folder. Its
// home is empty, and it reports to nobody.
func modelScript(t *testing.T, script string, args ...string) []string {
	t.Helper()
	python := []string{"HOME=" + t.TempDir(), "OTEL_SDK_DISABLED=true", installed(t, "PYTHON_MODELS")}
	return slices.Concat(python, []string{"models/" + script}, args)
}

// Programs that were written for a real model run on the stand-in.
func TestOpenAIClientsUseTheStandIn(t *testing.T) {
	const question = "帮我计算 123 + 456"
	model := serve(t, protocols(t), "model")
	for name, client := range map[string][]string{
		"openai, plain":    modelScript(t, "openai_loop.py", "plain", model, question),
		"openai, streamed": modelScript(t, "openai_loop.py", "streamed", model, question),
		"Agents SDK":       modelScript(t, "openai_agent.py", model, question),
	} {
		t.Run(name, func(t *testing.T) {
			recording := filepath.Join(t.TempDir(), "recording.jsonl")
			calculator := []string{protocols(t), "tap", "--out", recording, "--", protocols(t), "mcp", "serve"}
			contains(t, run(t, append(client, calculator...)...), "579")
			// The number came from the calculator, and not from the model.
			contains(t, awaitRecorded(t, recording, `\"text\":\"579\"`), `\"name\":\"add\"`)
		})
	}
}

// Google ADK calls our agents in both of its ways, given only the URL that they print.
func TestADKCallsOurAgents(t *testing.T) {
	const (
		question = "What is 123 + 456?"
		script   = "script" // ADK's model, where the stand-in cannot write the call
	)
	model := serve(t, protocols(t), "model")
	calculator := []string{"--", protocols(t), "mcp", "serve"} // Its tools have structured output.
	for name, test := range map[string]struct {
		agent              []string
		toolModel, message string
	}{
		"math agent":             {[]string{"a2a", "serve"}, model, question},
		"bridge":                 {[]string{"bridge"}, script, "add a=123 b=456"},
		"bridge, called in JSON": {[]string{"bridge"}, script, `{"tool":"add","arguments":{"a":123,"b":456}}`},
		"bridge with a model":    {[]string{"bridge", "--model", "stand-in", "--base-url", model}, model, question},
	} {
		t.Run(name, func(t *testing.T) {
			url := serve(t, slices.Concat([]string{"HOME=" + t.TempDir(), protocols(t)}, test.agent, calculator)...)
			endsWithAnswer(t, run(t, modelScript(t, "adk_caller.py", "sub-agent", script, url, test.message)...), "remote")
			endsWithAnswer(t, run(t, modelScript(t, "adk_caller.py", "tool", test.toolModel, url, test.message)...), "caller")
		})
	}
}

// A tool that is not marked read-only waits until ADK's user has approved the
// call. ADK cannot go on with a paused task in an AgentTool, so this is a sub-agent.
func TestADKApprovesACall(t *testing.T) {
	model := serve(t, protocols(t), "model")
	url := serve(t, "HOME="+t.TempDir(), protocols(t), "bridge", "--model", "stand-in", "--base-url", model,
		"--", "python", "py/calculator.py")
	for _, how := range []string{"typed", "result"} {
		t.Run(how, func(t *testing.T) {
			output := run(t, modelScript(t, "adk_caller.py", "sub-agent", "script", url, "What is 123 + 456?", how, "yes")...)
			contains(t, output, "question:", "May I run add")
			endsWithAnswer(t, output, "remote")
		})
	}
}

// endsWithAnswer wants 579 in the last thing that ADK's user is told, and that from author.
func endsWithAnswer(t *testing.T, output, author string) {
	t.Helper()
	last := strings.LastIndex(output, author+": ")
	answer := regexp.MustCompile(`\b579\b`) // and not part of a port in an error
	if last < 0 || !answer.MatchString(output[last:]) {
		t.Errorf("the last words of %s are not 579:\n%s", author, output)
	}
}
