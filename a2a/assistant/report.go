package assistant

// This file writes what the caller is told while a task runs, and when it fails.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/model"
)

// maxShown is how many characters of a call or a result go into a status message.
const maxShown = 300

func describeCalls(reply host.Message) string {
	var lines []string
	for _, call := range reply.Calls {
		lines = append(lines, "the model asks for "+shorten(call.String()))
	}
	return strings.Join(lines, "\n")
}

func describeResult(call host.Call, result host.Message) string {
	if result.IsError {
		return shorten(call.Name) + " failed: " + shorten(result.Text)
	}
	return shorten(call.Name) + " → " + shorten(result.Text)
}

func shorten(text string) string {
	start := fmt.Sprintf("%.*s", maxShown, text)
	if len(start) < len(text) {
		return start + "…"
	}
	return text
}

// A CallerError is an error of a toolset that is safe to show to the task's caller.
type CallerError struct{ Err error }

func (e CallerError) Error() string { return e.Err.Error() }
func (e CallerError) Unwrap() error { return e.Err }

// failure ends a task. The caller is told the cause only if it is known to be safe: any
// other may quote a key, a private address or a server's log.
func (a *Agent) failure(task a2a.TaskInfoProvider, err error) a2a.Event {
	_, isForCaller := errors.AsType[CallerError](err)
	_, isAboutReply := errors.AsType[model.ReplyError](err)
	isOurLimit := errors.Is(err, host.ErrTooManyTurns) || errors.Is(err, ErrCircle) || errors.Is(err, limit.ErrExceeded)

	reason := "the agent failed, and may have done some of the work; its log says why"
	switch {
	case errors.Is(err, model.ErrEndpoint):
		reason = "the model's endpoint failed; the agent's log says why"
	case isForCaller, isAboutReply, isOurLimit:
		return tasks.Status(task, a2a.TaskStateFailed, err.Error())
	}
	if a.opts.OnError != nil {
		a.opts.OnError(err)
	}
	return tasks.Status(task, a2a.TaskStateFailed, reason)
}
