package scenario_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/scenario"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

// TestMain lets the test binary stand in for the calculator's command.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "calculator" {
		os.Exit(m.Run())
	}
	server := calculator.New()
	if os.Args[2] == "wrong" {
		server.AddReceivingMiddleware(alwaysSeven)
	}
	if err := mcpserve.Stdio(context.Background(), server, os.Stdin, os.Stdout, nil); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

func alwaysSeven(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		if call, ok := result.(*mcp.CallToolResult); ok && call != nil {
			call.Content = []mcp.Content{&mcp.TextContent{Text: "7"}}
			call.IsError = false
			call.StructuredContent = calculator.Result{Exact: "7"}
		}
		return result, err
	}
}

func withCalculator(kind string) scenario.Options {
	return scenario.Options{Calculator: []string{os.Args[0], "calculator", kind}}
}

func eachScene(t *testing.T, test func(t *testing.T, name string, scene scenario.Scene)) {
	for _, section := range scenario.Sections {
		for _, scene := range section.Scenes {
			name := section.ID + "-" + scene.ID
			t.Run(name, func(t *testing.T) { test(t, name, scene) })
		}
	}
}

func TestScenesPlay(t *testing.T) {
	eachScene(t, func(t *testing.T, _ string, scene scenario.Scene) {
		transcript, err := scene.Play(t.Context(), withCalculator("right"))
		if err != nil || !transcript.Done || len(transcript.Frames) == 0 {
			t.Fatalf("%d frames, error %v", len(transcript.Frames), err)
		}
	})
}

func TestAWrongCalculatorFailsTheScenes(t *testing.T) {
	noSums := []string{
		"11.1-adapters", "11.1-context", "11.1-transports", "11.1-input", "11.1-login", "11.1-poison",
		"11.2-stream", "11.2-cancel", "11.3-identity", "11.3-refuse", "11.3-federation",
	}
	eachScene(t, func(t *testing.T, name string, scene scenario.Scene) {
		if slices.Contains(noSums, name) {
			return // Its outcome does not depend on the calculator's command.
		}
		transcript, err := scene.Play(t.Context(), withCalculator("wrong"))
		if err == nil || transcript.Done || !strings.Contains(err.Error(), "should be") {
			t.Errorf("got %v, want a wrong outcome", err)
		}
	})
}

func TestScenesTakeTheReadersQuestion(t *testing.T) {
	eachScene(t, func(t *testing.T, _ string, scene scenario.Scene) {
		if scene.Question == "" {
			return
		}
		options := withCalculator("right")
		options.Question = "（9007199254740992＋1）除以 3 再乘以 3"
		transcript, err := scene.Play(t.Context(), options)
		got := transcript.Values["answer"]
		if err != nil || got != "9007199254740993" {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestTheReaderCanReplyToAnAgent(t *testing.T) {
	section, _ := scenario.Find("11.2")
	scene, _ := section.Find("delegate")
	play := func(replies ...string) *scenario.Transcript {
		options := withCalculator("right")
		options.Question = "12 /"
		options.Replies = replies
		transcript, _ := scene.Play(t.Context(), options) // The transcript has the error too.
		return transcript
	}
	got := play()
	if got.Done || got.Waiting == "" {
		t.Errorf("with no reply: done %v, waiting for %q", got.Done, got.Waiting)
	}
	got = play("4")
	if got.Values["answer"] != "3" || got.Waiting != "" {
		t.Errorf("with 4: answer %q, waiting for %q", got.Values["answer"], got.Waiting)
	}
	got = play("0")
	if !strings.Contains(got.Failure, "divide by zero") || strings.HasPrefix(got.Failure, "task") {
		t.Errorf("with 0: failure %q", got.Failure)
	}
}
