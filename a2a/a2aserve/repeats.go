package a2aserve

// A caller that gets no reply sends its message again. The store then refuses to
// create a second task, before the agent has done any work. This file answers with
// the first task instead. The spec allows that, and does not require it.

import (
	"context"
	"errors"
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// send is the SDK's SendMessage, for a message that may be a repeat.
func (h *handler) send(ctx context.Context, req *a2a.SendMessageRequest) (a2a.SendMessageResult, error) {
	h.executor.waitForPause(ctx, req.Message.TaskID)
	result, err := h.RequestHandler.SendMessage(ctx, req)
	repeat, isRepeat := errors.AsType[*tasks.RepeatError](err)
	if !isRepeat {
		return result, err
	}
	waits := req.Config == nil || !req.Config.ReturnImmediately
	for event, err := range h.follow(ctx, repeat.First) {
		if err != nil || !waits || !tasks.Running(tasks.State(event)) {
			break
		}
	}
	stored, err := h.store.Get(ctx, repeat.First)
	if err != nil {
		return nil, err
	}
	return stored.Task, nil
}

// SendStreamingMessage does the same for a stream.
func (h *handler) SendStreamingMessage(ctx context.Context, req *a2a.SendMessageRequest) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		h.executor.waitForPause(ctx, req.Message.TaskID)
		var repeat *tasks.RepeatError
		var state a2a.TaskState
		for event, err := range h.RequestHandler.SendStreamingMessage(ctx, req) {
			if state == a2a.TaskStateAuthRequired && isOutline(event) {
				break // The SDK missed the end mark in the stream, and sends the task once more.
			}
			state = tasks.State(event)
			if err == nil {
				event, err = wholeTask(ctx, h.store, event)
			}
			if errors.As(err, &repeat) || !yield(event, err) {
				break
			}
		}
		if repeat == nil {
			return
		}
		for event, err := range h.follow(ctx, repeat.First) {
			if !yield(event, err) || !tasks.Running(tasks.State(event)) {
				return
			}
		}
	}
}
