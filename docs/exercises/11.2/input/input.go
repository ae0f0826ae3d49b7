// Input is an A2A agent that takes orders, and asks the caller how many.
package main

import (
	"context"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/exercises/kit"
)

// order runs once for each message. So it runs twice for a task that asks a
// question: once for the order, and once for the answer.
func order(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	deliver := func(count, dish string) {
		emit(a2a.NewArtifactEvent(req, a2a.NewTextPart(count+" x "+dish)))
		emit(kit.Status(req, a2a.TaskStateCompleted, "Enjoy!"))
	}

	// >>> solution
	if req.StoredTask == nil {
		emit(a2a.NewSubmittedTask(req, req.Message))
		emit(kit.Status(req, a2a.TaskStateInputRequired, "How many?"))
		return
	}
	dish := kit.Text(req.StoredTask.History[0])
	deliver(kit.Text(req.Message), dish)
	// >>> starter todo
	// emit(a2a.NewSubmittedTask(req, req.Message))
	// deliver("1", kit.Text(req.Message))
	// <<<
}

func main() { kit.Serve("order", order) }
