package cli

// This file words the causes of package diagnose.

import (
	"errors"

	"example.com/protocols/docs"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/mcp/host"
)

// Diagnosis returns the wording of a cause: what is wrong, and the next step.
// Both are empty for a cause that has no wording there.
func (a *App) Diagnosis(cause check.Cause) (why, next string) {
	messages := docs.Messages(a.Lang, "diagnose")
	id := "diagnose." + string(cause)
	return messages[id+".why"], messages[id+".next"]
}

// ServerHint returns the cause and the next step for an error of package host,
// or "" if the error does not show why the server failed.
func (a *App) ServerHint(err error) string { return a.DiagnosisHint(causeOf(err)) }

// DiagnosisHint returns both parts of [App.Diagnosis] as one hint, or "".
func (a *App) DiagnosisHint(cause check.Cause) string {
	why, next := a.Diagnosis(cause)
	if why == "" { // The checker words what is wrong with a line on stdout.
		return docs.Messages(a.Lang, "check")["check."+string(cause)]
	}
	return a.Text("cli.diagnosis", "why", why, "next", next)
}

func causeOf(err error) check.Cause {
	if errors.Is(err, host.ErrNotUTF8) {
		return diagnose.NotUTF8
	}
	if _, ok := errors.AsType[*host.EndpointError](err); ok {
		return diagnose.DeadEndpoint
	}
	if _, ok := errors.AsType[*host.StartError](err); ok {
		return diagnose.Cause(diagnose.Facts{NotStarted: true})
	}
	if exit, ok := errors.AsType[*host.ExitError](err); ok {
		return diagnose.Cause(diagnose.Facts{Exit: exit.Status, Answered: exit.Answered, Stderr: exit.Stderr, Stdout: exit.Stdout})
	}
	if silent, ok := errors.AsType[*host.SilentError](err); ok {
		return diagnose.Cause(diagnose.Facts{Answered: silent.Answered, Stderr: silent.Stderr, Stdout: silent.Stdout})
	}
	return ""
}
