package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// ErrCutShort is the error of a stream that ends while its task still runs.
// The task may well go on, and [Agent.Watch] picks it up again.
var ErrCutShort = errors.New("the stream ended in mid-task")

const (
	pollInterval = 500 * time.Millisecond // between looks at a task whose agent does not stream
	courtesy     = time.Second            // to spend on canceling a task that we give up on
)

// Ask sends a question and returns the answer as text. A task that does not
// complete is an error, and is canceled unless it has finished: nobody is
// going to come back to it.
func (a *Agent) Ask(ctx context.Context, question string) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	// Only the first event gives the task's id, so once ctx ends the stream
	// gets a moment more in which to bring that.
	stream, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	heard := make(chan struct{})
	hear := sync.OnceFunc(func() { close(heard) })
	defer context.AfterFunc(ctx, func() {
		select {
		case <-heard:
		case <-time.After(courtesy):
		}
		hangUp()
	})()
	result, err := a.Send(stream, a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(question)), func(a2a.Event) { hear() })
	task, isTask := result.(*a2a.Task)
	if isTask && !task.Status.State.Terminal() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), courtesy)
		defer cancel()
		_, _ = a.CancelTask(ctx, &a2a.CancelTaskRequest{ID: task.ID}) // there is no more to do if it fails
	}
	switch {
	case err != nil:
		return "", cmp.Or(ctx.Err(), err)
	case isTask && task.Status.State != a2a.TaskStateCompleted:
		return "", fmt.Errorf("%s: %s", tasks.StateName(task.Status.State), cmp.Or(tasks.Text(task), "no reason given"))
	}
	return tasks.Text(result), nil
}

// Send sends a message and follows its task until that finishes or pauses,
// passing each event to seen, which may be nil. The result is the task, or a
// message from an agent that needed none. With an error comes the task as last
// seen, if there was one.
func (a *Agent) Send(ctx context.Context, message *a2a.Message, seen func(a2a.Event)) (a2a.SendMessageResult, error) {
	result, err := follow(nil, a.SendStreamingMessage(ctx, &a2a.SendMessageRequest{Message: message}), seen)
	if task, ok := result.(*a2a.Task); ok && errors.Is(err, ErrCutShort) && !a.Card().Capabilities.Streaming {
		if watched, err := a.Watch(ctx, task.ID, seen); watched != nil {
			return watched, err
		}
	}
	return result, err
}

// Watch follows a task from where it stands until it finishes or pauses.
func (a *Agent) Watch(ctx context.Context, id a2a.TaskID, seen func(a2a.Event)) (*a2a.Task, error) {
	task, err := a.GetTask(ctx, &a2a.GetTaskRequest{ID: id})
	for err == nil && tasks.Running(task.Status.State) {
		var cut error
		if a.Card().Capabilities.Streaming {
			var result a2a.SendMessageResult
			result, cut = follow(task, a.SubscribeToTask(ctx, &a2a.SubscribeToTaskRequest{ID: id}), seen)
			if task = result.(*a2a.Task); cut == nil {
				break
			}
		} else {
			select {
			case <-time.After(pollInterval):
			case <-ctx.Done():
			}
		}
		// A subscription is refused if the task has just finished, so look
		// before believing an error.
		var latest *a2a.Task
		if latest, err = a.GetTask(ctx, &a2a.GetTaskRequest{ID: id}); err == nil {
			task = latest
		}
		if tasks.Running(task.Status.State) {
			err = cmp.Or(cut, err)
		}
	}
	return task, err
}

// follow folds a stream's events into the task, which is nil for a stream that
// answers a message.
func follow(task *a2a.Task, events iter.Seq2[a2a.Event, error], seen func(a2a.Event)) (a2a.SendMessageResult, error) {
	subscribed := task != nil
	var failure error
	for event, err := range events {
		message, isMessage := event.(*a2a.Message)
		if err == nil && !isMessage {
			task, err = apply(task, event)
		}
		if failure = err; err != nil {
			break
		}
		if seen != nil {
			seen(event)
		}
		if task == nil {
			return message, nil
		}
		// The answer to a paused task may open with that task, still paused.
		_, isUpdate := event.(*a2a.TaskStatusUpdateEvent)
		if state := task.Status.State; state.Terminal() || tasks.Paused(state) && (subscribed || isUpdate) {
			return task, nil
		}
	}
	switch {
	case task == nil:
		return nil, cmp.Or(failure, fmt.Errorf("%w: the stream ended without an event", a2a.ErrInvalidAgentResponse))
	case failure != nil:
		return task, fmt.Errorf("%w: %w", ErrCutShort, failure)
	case tasks.Running(task.Status.State):
		return task, ErrCutShort // the SDK would call this a success
	}
	return task, nil
}

// apply is [tasks.Apply] for a stranger's events. It forgives what is only
// untidy, and on an error returns the task as it was.
func apply(task *a2a.Task, event a2a.Event) (*a2a.Task, error) {
	if snapshot, ok := event.(*a2a.Task); ok {
		snapshot.Artifacts = slices.DeleteFunc(snapshot.Artifacts, func(a *a2a.Artifact) bool { return a == nil })
		return snapshot, nil
	}
	if task == nil { // a resumed task may go straight to its updates
		task = &a2a.Task{ID: event.TaskInfo().TaskID, ContextID: event.TaskInfo().ContextID}
	}
	if chunk, ok := event.(*a2a.TaskArtifactUpdateEvent); ok {
		if chunk.Artifact = cmp.Or(chunk.Artifact, &a2a.Artifact{}); len(chunk.Artifact.Parts) == 0 {
			return task, nil
		}
		chunk.Append = chunk.Append && slices.ContainsFunc(task.Artifacts, func(a *a2a.Artifact) bool { return a.ID == chunk.Artifact.ID })
	}
	next, err := tasks.Apply(task, event)
	if err != nil {
		return task, fmt.Errorf("%w: %w", a2a.ErrInvalidAgentResponse, err)
	}
	return next, nil
}
