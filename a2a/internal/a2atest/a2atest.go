// Package a2atest serves agents for this module's tests.
package a2atest

import (
	"context"
	"iter"
	"net/http/httptest"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
)

// Must returns value, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Say returns a user's message.
func Say(text string) *a2a.Message {
	return a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(text))
}

// Script returns an agent that submits each task and leaves the rest to work.
func Script(work func(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event))) a2asrv.AgentExecutor {
	return a2asrv.AgentExecutorFunc(func(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
		return func(yield func(a2a.Event, error) bool) {
			more := yield(tasks.Submitted(req), nil)
			if !more {
				return
			}
			work(ctx, req, func(event a2a.Event) {
				if more {
					more = yield(event, nil)
				}
			})
		}
	})
}

// A Site is an agent on loopback, and a client of it.
type Site struct {
	*remote.Agent
	Server *a2aserve.Server
	URL    string
}

// Serve serves an agent until the test ends.
func Serve(t testing.TB, agent a2asrv.AgentExecutor, card *a2a.AgentCard, opts *a2aserve.Options) *Site {
	server := Must(a2aserve.New(agent, card, opts))
	site := httptest.NewServer(server)
	t.Cleanup(func() {
		if err := server.Close(t.Context()); err != nil { // The context has ended, so running tasks fail.
			t.Error(err)
		}
		site.Close()
	})
	return &Site{Agent: Must(remote.Find(t.Context(), site.Client(), site.URL)), Server: server, URL: site.URL}
}

// Run sends a message and returns its task once that finishes or pauses.
func (s *Site) Run(ctx context.Context, message *a2a.Message) *a2a.Task {
	return Must(s.Send(ctx, message, nil)).(*a2a.Task)
}

// Start sends text and returns its task at once.
func (s *Site) Start(ctx context.Context, text string, webhook *a2a.PushConfig) *a2a.Task {
	config := &a2a.SendMessageConfig{ReturnImmediately: true, PushConfig: webhook}
	return Must(s.SendMessage(ctx, &a2a.SendMessageRequest{Message: Say(text), Config: config})).(*a2a.Task)
}

// Outcome returns a task's state and text, such as "completed 1158".
func Outcome(task *a2a.Task) string {
	return tasks.StateName(task.Status.State) + " " + tasks.Text(task)
}
