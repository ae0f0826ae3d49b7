// Input is an A2A agent that takes orders, and asks back.
package main

import (
	"context"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/exercises/kit"
)

// order runs once for each message: twice, then, for a task that asks back.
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
	deliver(kit.Text(req.Message), kit.Text(req.StoredTask.History[0]))
	// >>> starter
	// emit(a2a.NewSubmittedTask(req, req.Message))
	// deliver("1", kit.Text(req.Message))
	// >>> wrong
	// if req.StoredTask == nil {
	// 	dish = kit.Text(req.Message)
	// 	emit(a2a.NewSubmittedTask(req, req.Message))
	// 	emit(kit.Status(req, a2a.TaskStateInputRequired, "How many?"))
	// 	return
	// }
	// deliver(kit.Text(req.Message), dish)
	// <<<
}

func main() { kit.Serve("order", order) }

// >>> wrong
// var dish string
// <<<
