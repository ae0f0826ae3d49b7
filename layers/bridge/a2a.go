package bridge

import (
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/tasks"
)

// Executor returns the A2A agent that runs one tool for each task.
func (t *Tools) Executor() a2asrv.AgentExecutor {
	return &executor{tools: t, calls: map[a2a.TaskID]*call{}}
}

type executor struct {
	tools *Tools

	mu    sync.Mutex
	calls map[a2a.TaskID]*call // those that run, or wait for an answer
}

// Execute handles one message: the request for a tool, or an answer that the task was waiting for.
func (e *executor) Execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		task := tasks.Submitted(req)
		if !yield(task, nil) { // The server has stored the task when this returns, so no tool runs twice.
			return
		}
		var call *call
		var lastEvent a2a.Event
		if toolHasAsked(req.StoredTask) {
			call, lastEvent = e.resume(req, task)
		} else {
			call, lastEvent = e.begin(ctx, req, task)
		}
		if call == nil {
			yield(lastEvent, nil)
			return
		}
		for event := range call.events(ctx, req) {
			if !yield(event, nil) {
				return
			}
		}
	}
}

// begin starts the call that a task asks for. If it cannot, it returns the event
// that tells the caller why. The arguments come from the task's history, so a
// task that lacks one can be answered even after a restart.
func (e *executor) begin(ctx context.Context, req *a2asrv.ExecutorContext, task *a2a.Task) (*call, a2a.Event) {
	tool, form, err := e.tools.readRequest(task.History[0])
	if err != nil {
		return nil, tasks.Status(req, a2a.TaskStateRejected, err.Error())
	}
	var mistake error // in the latest answer
	for _, message := range tasks.Replies(task) {
		var part *a2a.Part
		part, mistake = findAnswer(message)
		if mistake != nil {
			continue
		}
		switch actionOf(part) {
		case decline, cancel:
			return nil, tasks.Status(req, a2a.TaskStateCanceled, "the tool was not run")
		case accept:
			mistake = errNoAnswer
		default:
			mistake = form.fillFromAnswer(part)
		}
	}
	if len(form.missing()) > 0 {
		text := form.prompt(tool.Name+" needs more arguments.", mistake) + "\nAnswer with NAME=VALUE, or with cancel."
		return nil, tasks.Status(req, a2a.TaskStateInputRequired, text)
	}
	call, err := e.start(ctx, task, tool, form.values)
	if err != nil {
		return nil, tasks.Status(req, a2a.TaskStateRejected, err.Error())
	}
	return call, nil
}

var errNotWaiting = errors.New("the tool is no longer waiting for this answer; start a new task")

// resume gives the caller's answer to the tool that asked for it.
func (e *executor) resume(req *a2asrv.ExecutorContext, task *a2a.Task) (*call, a2a.Event) {
	call := e.find(req.TaskID)
	if call == nil {
		// Starting the tool again could do its work twice, so the caller decides.
		return nil, tasks.Status(req, a2a.TaskStateFailed, errNotWaiting.Error())
	}
	question := call.question

	// A message that is sent again is not added to the history. It answered an
	// earlier question, and must not count as consent to this one.
	latest := task.History[len(task.History)-1]
	if latest.ID != req.Message.ID {
		return nil, question.event(req, errors.New("this message was sent before; give each answer a new messageId"))
	}
	e.mu.Lock()
	err := e.setSize(call, task)
	e.mu.Unlock()
	if err != nil {
		return nil, question.event(req, err)
	}
	answer, err := question.read(req.Message)
	if answer == nil {
		return nil, question.event(req, err)
	}
	question.answer <- answer
	return call, nil
}

// Cancel agrees to stop. The server stores that, and then calls Cleanup.
func (e *executor) Cancel(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		yield(tasks.Status(req, a2a.TaskStateCanceled, ""), nil)
	}
}

// Cleanup runs after each Execute and Cancel. If the task is over, it stops the
// task's tool, also one that is waiting for an answer.
func (e *executor) Cleanup(_ context.Context, req *a2asrv.ExecutorContext, result a2a.SendMessageResult, _ error) {
	call := e.find(req.TaskID)
	if call != nil && tasks.State(result).Terminal() {
		call.stop()
	}
}

func (e *executor) find(id a2a.TaskID) *call {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.calls[id]
}
