package a2aserve_test

import (
	"context"
	"iter"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aevent"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/tasks"
)

func TestSDKStillDoesNotPauseAtAuthRequired(t *testing.T) {
	event := &a2a.Task{Status: a2a.TaskStatus{State: a2a.TaskStateAuthRequired}}
	stillNeeded(t, "authorize.go", !a2aevent.IsFinal(event), event)
}

func TestAnAgentMayGoOnFromAuthRequiredByItself(t *testing.T) {
	agent := a2asrv.AgentExecutorFunc(func(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
		return func(yield func(a2a.Event, error) bool) {
			if yield(tasks.Submitted(req), nil) && yield(tasks.Status(req, a2a.TaskStateAuthRequired, "log in"), nil) {
				yield(tasks.Status(req, a2a.TaskStateCompleted, ""), nil)
			}
		}
	})
	card := &a2a.AgentCard{Capabilities: a2a.AgentCapabilities{Streaming: true}}
	server := a2atest.Must(a2aserve.New(agent, card, nil))
	defer server.Close(t.Context())
	site := httptest.NewServer(server)
	defer site.Close()

	stream := httpCall(site.URL, rpc("SendStreamingMessage", message("go")))
	_, rest, _ := strings.Cut(stream, "TASK_STATE_AUTH_REQUIRED")
	contains(t, rest, "TASK_STATE_COMPLETED")
}
