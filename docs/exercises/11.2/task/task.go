// Task is an A2A agent that turns a text into capitals.
package main

import (
	"context"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/exercises/kit"
)

func shout(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	emit(a2a.NewSubmittedTask(req, req.Message)) // First the task, so that the caller learns its id.
	answer := strings.ToUpper(kit.Text(req.Message))

	// >>> solution
	emit(a2a.NewArtifactEvent(req, a2a.NewTextPart(answer)))
	emit(kit.Status(req, a2a.TaskStateCompleted, "Done."))
	// >>> starter
	// emit(kit.Status(req, a2a.TaskStateFailed, "I do not know how to hand over "+answer))
	// >>> wrong
	// emit(kit.Status(req, a2a.TaskStateCompleted, answer))
	// <<<
}

func main() { kit.Serve("shout", shout) }
