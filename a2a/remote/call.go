package remote

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

// ErrCutShort is the error of a stream that ends while its task still runs. The
// task may be going on, and [Agent.Watch] can follow it again.
var ErrCutShort = errors.New("the stream ended in mid-task")

const (
	// totalTimeoutFactor times the timeout is how long a task may go without any
	// change, and how long [Agent.Delegate] waits in all.
	totalTimeoutFactor = 10

	pollInterval  = 500 * time.Millisecond // for an agent that does not stream
	cancelTimeout = time.Second            // for canceling a task that we give up on

	maxPages      = 10_000
	maxEmptyPages = 100 // in a row
)

// Ask sends a question and returns the answer as text. A task that does not
// complete is an error. If it has not finished, Ask cancels it.
func (a *Agent) Ask(ctx context.Context, question string) (string, error) {
	result, err := a.Delegate(ctx, a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(question)))
	if err != nil {
		return "", err
	}
	task, isTask := result.(*a2a.Task)
	if !isTask || task.Status.State == a2a.TaskStateCompleted {
		return tasks.Text(result), nil
	}
	a.giveUp(ctx, task)
	if tasks.Text(task) == "" {
		return "", fmt.Errorf("%s: no reason given", tasks.StateName(task.Status.State))
	}
	return "", decode.Verbatim(tasks.StateName(task.Status.State) + ": " + tasks.Text(task))
}

// Delegate is like [Agent.Send], for work that must not go on without us. If ctx ends
// or the task cannot be followed, it cancels the task.
func (a *Agent) Delegate(ctx context.Context, message *a2a.Message) (a2a.SendMessageResult, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	total := totalTimeoutFactor * a.timeout
	ctx, cancel := context.WithTimeoutCause(ctx, total, fmt.Errorf("the task did not finish within %s", total))
	defer cancel()

	// To cancel the task we need its id, which comes with the first event. So
	// when ctx ends, the stream gets a moment more to deliver that event.
	streamCtx, closeStream := context.WithCancel(context.WithoutCancel(ctx))
	defer closeStream()
	gotEvent := make(chan struct{})
	markGotEvent := sync.OnceFunc(func() { close(gotEvent) })
	stopWatching := context.AfterFunc(ctx, func() {
		select {
		case <-gotEvent:
		case <-time.After(cancelTimeout):
		}
		closeStream()
	})
	defer stopWatching()

	result, err := a.Send(streamCtx, message, func(a2a.Event) { markGotEvent() })
	task, isTask := result.(*a2a.Task)
	if isTask && (err != nil || ctx.Err() != nil) {
		a.giveUp(ctx, task)
	}
	if err != nil {
		return result, causeOr(ctx, err)
	}
	return result, nil
}

// giveUp cancels a task, unless it has finished.
func (a *Agent) giveUp(ctx context.Context, task *a2a.Task) {
	if task.Status.State.Terminal() {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer cancel()
	_, _ = a.CancelTask(ctx, &a2a.CancelTaskRequest{ID: task.ID}) // We can do no more if it fails.
}

// Send sends a message, and follows its task until that finishes or pauses. It
// passes each event to onEvent, which may be nil.
//
// The result is the task, or a message if the agent needed no task. With an
// error, the result is the task as last seen, or nil.
func (a *Agent) Send(ctx context.Context, message *a2a.Message, onEvent func(a2a.Event)) (a2a.SendMessageResult, error) {
	ctx, f := a.newFollower(ctx, onEvent)
	defer f.close()

	err := f.follow(a.SendStreamingMessage(ctx, &a2a.SendMessageRequest{Message: message}))
	if err != nil && f.task == nil {
		return nil, causeOr(ctx, err)
	}
	if err != nil {
		return f.task, fmt.Errorf("%w: %w", ErrCutShort, causeOr(ctx, err))
	}
	if f.endedWithMessage && (f.task == nil || len(f.task.Artifacts) == 0) {
		return f.messages, nil
	}
	if f.task == nil {
		return nil, invalid(errors.New("the stream ended without an event"))
	}

	if a.Card().Capabilities.Streaming {
		err = a.checkEnd(ctx, f)
	} else {
		err = a.poll(ctx, f)
	}
	isResumed := message.TaskID != ""
	if err == nil && isResumed && f.missedFirstChunk {
		err = a.getEarlierChunks(ctx, f)
	}
	return f.task, err
}

// getEarlierChunks is for an artifact that began before its task paused. The stream
// after the pause need not repeat that beginning, but the stored task has it.
func (a *Agent) getEarlierChunks(ctx context.Context, f *follower) error {
	stored, err := a.GetTask(ctx, &a2a.GetTaskRequest{ID: f.task.ID})
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	if stored.Status.State != f.task.Status.State {
		return ErrCutShort
	}
	f.setTask(stored)
	return nil
}

// Watch follows a task from its present state until it finishes or pauses.
func (a *Agent) Watch(ctx context.Context, id a2a.TaskID, onEvent func(a2a.Event)) (*a2a.Task, error) {
	ctx, f := a.newFollower(ctx, onEvent)
	defer f.close()

	task, err := a.GetTask(ctx, &a2a.GetTaskRequest{ID: id})
	if err != nil {
		return nil, err
	}
	if !tasks.Running(task.Status.State) {
		return task, nil
	}
	if err := f.handle(task); err != nil {
		return task, err
	}
	if !a.Card().Capabilities.Streaming {
		err = a.poll(ctx, f)
		return f.task, err
	}

	f.isSubscription = true
	streamErr := f.follow(a.SubscribeToTask(ctx, &a2a.SubscribeToTaskRequest{ID: id}))
	if errors.Is(streamErr, context.DeadlineExceeded) {
		return f.task, fmt.Errorf("%w: %w", ErrCutShort, streamErr)
	}
	// A subscription is refused if the task has just finished. So look at the task
	// before believing an error.
	err = a.checkEnd(ctx, f)
	if err != nil && streamErr != nil {
		err = fmt.Errorf("%w: %w", ErrCutShort, causeOr(ctx, streamErr))
	}
	return f.task, err
}

// checkEnd runs after a stream. Some agents stream only a task's states, or close
// the stream without the last one. Then it gets the task to see the rest.
func (a *Agent) checkEnd(ctx context.Context, f *follower) error {
	if !tasks.Running(f.task.Status.State) && !f.lacksAnswer() {
		return nil
	}
	latest, err := a.GetTask(ctx, &a2a.GetTaskRequest{ID: f.task.ID})
	if err == nil && !tasks.Running(latest.Status.State) {
		f.setTask(latest)
	}
	if err := checkState(f.task); err != nil {
		return err
	}
	if tasks.Running(f.task.Status.State) {
		return ErrCutShort
	}
	return nil
}

// poll gets the task again and again while it runs.
func (a *Agent) poll(ctx context.Context, f *follower) error {
	for tasks.Running(f.task.Status.State) {
		if err := checkState(f.task); err != nil {
			return err
		}
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		latest, err := a.GetTask(ctx, &a2a.GetTaskRequest{ID: f.task.ID})
		if err != nil {
			return err
		}
		if err := f.handle(latest); err != nil {
			return err
		}
	}
	return nil
}

func checkState(task *a2a.Task) error {
	if task.Status.State == a2a.TaskStateUnspecified {
		return invalid(errors.New("the task's status.state is missing or unknown, so its answer may be incomplete"))
	}
	return nil
}

// Pages yields each page of the caller's tasks. It fails if the pages do not end.
func (a *Agent) Pages(ctx context.Context, req a2a.ListTasksRequest) iter.Seq2[*a2a.ListTasksResponse, error] {
	return func(yield func(*a2a.ListTasksResponse, error) bool) {
		seenTokens := map[[32]byte]bool{}
		emptyPages := 0
		lastTaskTime := time.Now()
		for {
			page, err := a.ListTasks(ctx, &req)
			if !yield(page, err) || err != nil || page.NextPageToken == "" {
				return
			}
			emptyPages++
			if len(page.Tasks) > 0 {
				emptyPages = 0
				lastTaskTime = time.Now()
			}
			token := sha256.Sum256([]byte(page.NextPageToken)) // The token itself may be huge.
			switch {
			case seenTokens[token]:
				err = errors.New("the agent sent the same nextPageToken twice")
			case len(seenTokens) == maxPages:
				err = fmt.Errorf("the list is %w of %d pages", limit.ErrExceeded, maxPages)
			case emptyPages == maxEmptyPages || time.Since(lastTaskTime) > a.timeout:
				err = fmt.Errorf("the agent sent %d empty pages in a row", emptyPages)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			seenTokens[token] = true
			req.PageToken = page.NextPageToken
		}
	}
}
