package grade

// This file grades 11.1/logs, a server that must keep its logs off stdout.

import (
	"context"
	"regexp"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

var logsExercise = Exercise{
	Section: "11.1", ID: "logs", Core: true, start: startOnStdio,
	rules: []rule{
		{id: "logs.call", run: logsCall},
		{id: "logs.stdout", spec: stdioSpec, run: logsStdout},
		{id: "logs.stderr", spec: stdioSpec, run: logsStderr},
	},
}

func logsCall(ctx context.Context, a *attempt) error {
	a.secret = randomWord()
	return a.callWithWord(ctx, "greet", "name", a.secret)
}

func logsStdout(ctx context.Context, a *attempt) error {
	_ = a.mcp.Finish(ctx) // This flushes its output. How it exits does not matter here.
	return a.mcp.Noise()
}

func logsStderr(_ context.Context, a *attempt) error {
	// If Python's logging cannot format a message, it prints a report that has the name in it.
	loggingError := regexp.MustCompile(`(?m)^Message: .*\nArguments: `)
	stderr := a.mcp.Stderr()
	return check.First(
		check.WithCause(LoggingError, probe.Reply{}.Expect(!loggingError.MatchString(stderr), "")),
		probe.Reply{}.Expect(strings.Contains(strings.ToLower(stderr), a.secret), `stderr = "…`+a.secret+`…"`),
	)
}
