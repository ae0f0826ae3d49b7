// A2ago serves an echo agent on stock a2a-go, on a free port.
package main

import (
	"context"
	"fmt"
	"iter"
	"net/http/httptest"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// echo makes a task of each message, with the message's parts as its artifact.
func echo(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		if !yield(a2a.NewSubmittedTask(req, req.Message), nil) {
			return
		}
		if !yield(a2a.NewArtifactEvent(req, req.Message.Parts...), nil) {
			return
		}
		yield(a2a.NewStatusUpdateEvent(req, a2a.TaskStateCompleted, nil), nil)
	}
}

func main() {
	handler := a2asrv.NewHandler(a2asrv.AgentExecutorFunc(echo))
	fmt.Println(httptest.NewServer(a2asrv.NewJSONRPCHandler(handler)).URL)
	select {}
}
