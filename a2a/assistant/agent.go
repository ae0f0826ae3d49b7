// Package assistant is an A2A agent with a model. It takes plain language.
//
// Each task is one question for the loop in package host. The model may call the tools
// of MCP servers, and ask other agents through a [Peer]. The tasks that share a
// contextId are one conversation, which the agent reads back from its store.
//
// Read agent.go first, then memory.go and peer.go. approval.go makes a call wait for the
// caller's consent, and circle.go stops agents that ask each other for ever. Serving the
// agent over HTTP is left to package a2aserve.
package assistant

import (
	"context"
	"crypto/rand"
	"errors"
	"iter"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
)

// Options says what an [Agent] is made of. Model and Tasks are required.
type Options struct {
	Name string // as on its card
	// Tasks is the store that the agent's server keeps its tasks in.
	Tasks taskstore.Store

	// These are as in [host.Conversation]. All tasks share the model and the toolsets.
	Model    host.Model
	Toolsets []host.Toolset
	System   string
	MaxTurns int

	// ApproveAll runs every tool without asking. Without it, a tool that is not marked
	// read-only waits for the caller's approval.
	ApproveAll bool
	// OnError, if set, is told of each failure whose cause is kept from the caller.
	OnError func(error)
}

// Agent implements [a2asrv.AgentExecutor].
type Agent struct {
	opts Options
	id   string // see circle.go
}

// New returns an agent with a model.
func New(opts Options) *Agent {
	return &Agent{opts: opts, id: opts.Name + "#" + rand.Text()[:8]}
}

// Execute handles one message: a question, or the answer to a request for approval.
func (a *Agent) Execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		send := func(event a2a.Event) {
			if ctx.Err() == nil && !yield(event, nil) {
				stop() // The server wants no more events, so stop the model and the tools too.
			}
		}
		task := tasks.Submitted(req)
		send(task)
		a.Work(ctx, req, task, send)
	}
}

// Work is the rest of [Agent.Execute], after the task has been sent. Its last event
// finishes or pauses the task.
func (a *Agent) Work(ctx context.Context, req *a2asrv.ExecutorContext, task *a2a.Task, send func(a2a.Event)) {
	question, err := questionOf(task)
	if err != nil {
		send(tasks.Status(req, a2a.TaskStateRejected, err.Error()))
		return
	}
	ctx, err = joinChain(ctx, req.Message, a.id)
	if err != nil {
		send(tasks.Status(req, a2a.TaskStateFailed, a.reasonFor(err)))
		return
	}
	earlier, err := a.recall(ctx, task)
	if err != nil {
		send(tasks.Status(req, a2a.TaskStateFailed, a.reasonFor(err)))
		return
	}

	// The caller sees each call and each result as a status update.
	steps := stepsOf(task)
	conversation := &host.Conversation{
		Model:    a.opts.Model,
		Toolsets: a.opts.Toolsets,
		System:   a.opts.System,
		MaxTurns: a.opts.MaxTurns,
		Messages: earlier,
		OnReply: func(reply host.Message) {
			if len(reply.Calls) > 0 {
				send(steps.add(tasks.Status(req, a2a.TaskStateWorking, describeCalls(reply)), reply))
			}
		},
		OnResult: func(call host.Call, result host.Message) {
			send(steps.add(tasks.Status(req, a2a.TaskStateWorking, describeResult(call, result)), result))
		},
	}
	conversation.Approve = a.approver(conversation, "")

	var answer string
	if req.StoredTask == nil {
		send(tasks.Status(req, a2a.TaskStateWorking, ""))
		answer, err = conversation.Ask(ctx, question.Text)
	} else {
		conversation.Messages = slices.Concat(earlier, []host.Message{question}, steps)
		answer, err = a.resume(ctx, req, task, conversation, send)
	}
	if err != nil {
		send(a.eventForError(ctx, req, conversation, steps, err))
		return
	}

	// A status message only reports progress. The answer is an artifact.
	result := a2a.NewArtifactEvent(req, a2a.NewTextPart(answer))
	result.Artifact.Name = "answer"
	result.LastChunk = true
	send(result)
	lastMessage := conversation.Messages[len(conversation.Messages)-1]
	send(steps.add(tasks.Status(req, a2a.TaskStateCompleted, ""), lastMessage))
}

// eventForError returns the event for a loop that has stopped without an answer.
func (a *Agent) eventForError(ctx context.Context, req *a2asrv.ExecutorContext, conversation *host.Conversation, steps steps, err error) a2a.Event {
	switch {
	case ctx.Err() != nil, errors.Is(err, errCanceled):
		return tasks.Status(req, a2a.TaskStateCanceled, "")
	case errors.Is(err, errNeedsApproval), errors.Is(err, errUnclear):
		return askForApproval(req, host.OpenCalls(conversation.Messages), errors.Is(err, errUnclear))
	}
	return tasks.Status(req, a2a.TaskStateFailed, a.reasonFor(err)+describeWorkDone(steps))
}

// Cancel agrees to stop. The server then ends the context of Execute, which stops the
// model, the tool that is running, and the task of any agent that was asked.
func (a *Agent) Cancel(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		yield(tasks.Status(req, a2a.TaskStateCanceled, ""), nil)
	}
}

// Cleanup runs after each Execute and Cancel. If the task was canceled, so are the tasks
// that wait for it at other agents.
func (a *Agent) Cleanup(ctx context.Context, _ *a2asrv.ExecutorContext, result a2a.SendMessageResult, _ error) {
	task, ok := result.(*a2a.Task)
	if !ok || task.Status.State != a2a.TaskStateCanceled {
		return
	}
	for _, toolset := range a.opts.Toolsets {
		if peer, ok := toolset.(*Peer); ok {
			peer.cancelPaused(ctx, stepsOf(task))
		}
	}
}
