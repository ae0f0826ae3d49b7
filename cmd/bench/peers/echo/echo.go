// Package echo is the agent that both Go servers run in the A2A row.
package echo

import (
	"context"
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// Agent makes a task of each message, with the message's parts as its artifact.
var Agent a2asrv.AgentExecutorFunc = func(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		_ = yield(a2a.NewSubmittedTask(req, req.Message), nil) &&
			yield(a2a.NewArtifactEvent(req, req.Message.Parts...), nil) &&
			yield(a2a.NewStatusUpdateEvent(req, a2a.TaskStateCompleted, nil), nil)
	}
}
