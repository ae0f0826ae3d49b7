//go:build interop

package interop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/shelltest"
	"example.com/protocols/docs"
)

// TestLessonsInPython types the commands of the lessons as a Python reader would:
// it starts in an empty folder, with only the protocols command and the SDKs.
func TestLessonsInPython(t *testing.T) {
	searchPath := filepath.Dir(protocols(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	for _, lang := range docs.Languages {
		t.Run(lang, func(t *testing.T) {
			shelltest.New(t, searchPath).RunCourse(docs.FS, lang, shelltest.Python)
		})
	}
}

func TestTheReadmesAgentAnswers(t *testing.T) {
	searchPath := filepath.Dir(protocols(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	for _, name := range []string{"README.md", "docs/zh/README.md"} {
		markdown, err := os.ReadFile("../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		sh := shelltest.New(t, searchPath)
		hasAnswer := false
		for _, block := range shelltest.Blocks(string(markdown)) {
			if block.IsServer || block.Language == shelltest.Python {
				sh.Run(block)
				hasAnswer = hasAnswer || block.Output != ""
			}
		}
		if !hasAnswer {
			t.Errorf("%s shows no answer", name)
		}
	}
}

// Lesson 11.1 says that the old calculator still works with SDK 1.x, and that it
// reports dividing by zero as a success.
func TestLessonsOldCalculatorRunsOnSDK1(t *testing.T) {
	python := os.Getenv("PYTHON_MCP1")
	if python == "" {
		t.Fatal("PYTHON_MCP1 is not set; run: source .ci/tools")
	}
	server := []string{"--", python, "../../docs/examples/old_calculator.py"}
	call := func(args ...string) string {
		return run(t, append(append([]string{protocols(t), "mcp", "call"}, args...), server...)...)
	}
	contains(t, call("add", "a=123", "b=456"), "579")
	contains(t, call("divide", "a=1", "b=0"), "Error: cannot divide by zero")
}

// Lesson 11.1 and python.md say that only a ToolError gives the model its reason.
func TestLessonsOnlyToolErrorGivesItsReason(t *testing.T) {
	program := run(t, protocols(t), "example", "calculator.py", "--print")
	for exception, wantReason := range map[string]bool{"ToolError": true, "ValueError": false} {
		file := filepath.Join(t.TempDir(), "calculator.py")
		changed := strings.Replace(program, "raise ToolError", "raise "+exception, 1)
		if err := os.WriteFile(file, []byte(changed), 0o644); err != nil {
			t.Fatal(err)
		}
		// The call fails, so the command exits with 1. Its stdout has the result.
		result, _ := command(t, protocols(t), "mcp", "call", "divide", "a=1", "b=0", "--json", "--", "python", file).Output()
		contains(t, string(result), "Error executing tool divide")
		if strings.Contains(string(result), "cannot divide by zero") != wantReason {
			t.Errorf("with %s, the model gets: %s", exception, result)
		}
	}
}
