// Wrap is an A2A agent whose work is done by an MCP tool.
package main

import (
	"context"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/exercises/kit"
	"example.com/protocols/docs/exercises/kit/tools"
)

func translate(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	emit(a2a.NewSubmittedTask(req, req.Message))
	result, err := tools.Call(ctx, "translate", map[string]any{"text": kit.Text(req.Message)})

	// >>> solution
	switch {
	case err != nil:
		emit(kit.Status(req, a2a.TaskStateFailed, err.Error()))
	case result.IsError:
		emit(kit.Status(req, a2a.TaskStateFailed, tools.Text(result)))
	default:
		emit(a2a.NewArtifactEvent(req, a2a.NewTextPart(tools.Text(result))))
		emit(kit.Status(req, a2a.TaskStateCompleted, "Done."))
	}
	// >>> starter todo
	// _, _ = result, err
	// emit(kit.Status(req, a2a.TaskStateFailed, "I do not know what to do with the tool's result"))
	// <<<
}

func main() { kit.Serve("translate", translate) }
