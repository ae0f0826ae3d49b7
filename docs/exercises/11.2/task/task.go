// Task is an A2A agent that turns a text into capitals.
package main

import (
	"context"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/exercises/kit"
)

// shout handles one message. It reports what happens by passing events to emit.
func shout(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	answer := strings.ToUpper(kit.Text(req.Message))

	// >>> solution
	emit(a2a.NewSubmittedTask(req, req.Message)) // The task comes first, so that the caller learns its id.
	emit(kit.Status(req, a2a.TaskStateWorking, "Working on it."))
	emit(a2a.NewArtifactEvent(req, a2a.NewTextPart(answer)))
	emit(kit.Status(req, a2a.TaskStateCompleted, "Done."))
	// >>> starter todo_go
	// emit(a2a.NewMessage(a2a.MessageRoleAgent, a2a.NewTextPart(answer)))
	// <<<
}

func main() { kit.Serve("shout", shout) }
