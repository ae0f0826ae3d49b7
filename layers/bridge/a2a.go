package bridge

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/assistant"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
)

// Executor returns the A2A agent that runs one tool for each task.
func (t *Tools) Executor() a2asrv.AgentExecutor {
	return &executor{tools: t, calls: map[a2a.TaskID]*call{}}
}

type executor struct {
	tools     *Tools
	assistant *assistant.Agent // nil unless the bridge has a model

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
		switch {
		case isToolAsking(task):
			call, lastEvent = e.resume(req, task)
		case e.assistant != nil:
			call, lastEvent = e.startOrReject(ctx, task, e.askModel(req, task))
		case assistant.HasSteps(task): // Its words were meant for a model, and may look like a call.
			lastEvent = tasks.Status(req, a2a.TaskStateFailed, "this task was started with a model, and the bridge now has none; start a new task")
		default:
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
	return e.startOrReject(ctx, task, e.runTool(req, tool, form.values))
}

// runTool is the work of a task when the bridge has no model.
func (e *executor) runTool(task a2a.TaskInfoProvider, tool *tool, args map[string]any) work {
	return func(ctx context.Context, callbacks host.Callbacks, send func(...a2a.Event)) {
		send(tasks.Status(task, a2a.TaskStateWorking, ""))
		result, err := e.tools.call(ctx, tasks.Owner(ctx), tool, args, callbacks)
		send(resultEvents(task, result, err)...)
	}
}

func (e *executor) startOrReject(ctx context.Context, task *a2a.Task, do work) (*call, a2a.Event) {
	call, err := e.start(ctx, task, do)
	if err != nil {
		return nil, tasks.Status(task, a2a.TaskStateRejected, err.Error())
	}
	return call, nil
}

// isToolAsking reports whether a task was last paused by a running tool's question.
func isToolAsking(task *a2a.Task) bool {
	for _, message := range slices.Backward(task.History) {
		if message.Role == a2a.MessageRoleAgent {
			return message.Metadata[questionKey] != nil
		}
	}
	return false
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

	if tasks.WasSentBefore(req.Message, task) {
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
	if answer.Action == cancel && e.assistant != nil { // Otherwise the model would go on to other tools.
		return nil, tasks.Status(req, a2a.TaskStateCanceled, "")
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
func (e *executor) Cleanup(ctx context.Context, req *a2asrv.ExecutorContext, result a2a.SendMessageResult, err error) {
	call := e.find(req.TaskID)
	if call != nil && tasks.State(result).Terminal() {
		call.stop()
	}
	if e.assistant != nil {
		e.assistant.Cleanup(ctx, req, result, err)
	}
}

func (e *executor) find(id a2a.TaskID) *call {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.calls[id]
}
