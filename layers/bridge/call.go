package bridge

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aevent"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// Limits on the tools that run for tasks.
const (
	MaxCalls     = 1000             // that run or wait for an answer, at one time
	MaxCallBytes = 64 << 20         // the size of their tasks in all, by [tasks.Size]
	AnswerTime   = 10 * time.Minute // for the caller to answer a tool's question

	maxUnreadProgress = 256 // Reports beyond these are skipped, so that the session never waits.
)

// work is what a task does: it runs one tool, or lets the model run several. It gives
// callbacks to each tool, and sends the task's events. The last must finish or pause the task.
type work func(ctx context.Context, callbacks host.Callbacks, send func(...a2a.Event))

// A call is the work of one task. It has a goroutine of its own, because it lives on
// while the task is paused for a tool's question.
type call struct {
	stop       func() // also makes the executor forget the call
	size       int    // of its task; guarded by the executor's mu
	secrets    *secret.Set
	maxSilence time.Duration

	// The call's goroutine sends on these. Only done is ever closed.
	progress  chan *mcp.ProgressNotificationParams
	questions chan *question
	updates   chan []a2a.Event
	done      chan struct{} // closed when the work has returned

	withdraw chan struct{} // stop sends on it, if the tool is waiting for an answer

	// The server handles one message of a task at a time, so these need no lock.
	question *question   // the latest that the tool asked
	expiry   *time.Timer // stops the call if that question gets no answer
}

// start begins the work of a task.
func (e *executor) start(ctx context.Context, task *a2a.Task, do work) (*call, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.calls) >= MaxCalls {
		return nil, fmt.Errorf("the bridge is at its limit of %d running tools; try again later", MaxCalls)
	}
	c := &call{
		secrets:    e.tools.opts.Secrets,
		maxSilence: cmp.Or(e.tools.opts.MaxSilence, 20*time.Second),
		progress:   make(chan *mcp.ProgressNotificationParams, maxUnreadProgress),
		questions:  make(chan *question),
		updates:    make(chan []a2a.Event),
		done:       make(chan struct{}),
		withdraw:   make(chan struct{}),
	}
	if err := e.setSize(c, task); err != nil {
		return nil, err
	}
	id := task.ID
	ctx, end := context.WithCancelCause(context.WithoutCancel(ctx))
	stopped := make(chan struct{})
	c.stop = sync.OnceFunc(func() {
		close(stopped)
		select {
		case c.withdraw <- struct{}{}: // The question fails, and so the call does.
		default:
			end(errNotWaiting)
		}
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.calls, id)
	})
	e.calls[id] = c

	go func() {
		defer end(nil)
		defer close(c.done)
		defer func() { // The server cannot catch a panic in this goroutine, and one task must not end the rest.
			cause := recover()
			if cause != nil {
				e.tools.opts.Logger.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			}
		}()
		do(ctx, host.Callbacks{Progress: c.report, Elicit: c.ask}, func(events ...a2a.Event) {
			select {
			case c.updates <- events:
			case <-stopped:
			}
		})
	}()
	return c, nil
}

// setSize counts a task's size for its call, unless that would pass the limit. The
// server does not count a paused task that is in a file, but the call keeps the
// task's arguments and answers in memory. It needs e.mu.
func (e *executor) setSize(c *call, task *a2a.Task) error {
	size := tasks.Size(task)
	if size > tasks.SmallSize {
		total := size - c.size
		for _, other := range e.calls {
			total += other.size
		}
		if total > MaxCallBytes {
			return fmt.Errorf("the tasks of running tools may take %s in all; send less, or try again later", limit.FormatSize(MaxCallBytes))
		}
	}
	c.size = size
	return nil
}

func (c *call) report(progress *mcp.ProgressNotificationParams) {
	select {
	case c.progress <- progress:
	default:
	}
}

// ask passes the tool's question to [call.events], and waits for the answer.
func (c *call) ask(ctx context.Context, params *mcp.ElicitParams) (*mcp.ElicitResult, error) {
	question := newQuestion(params, c.secrets)
	select {
	case c.questions <- question:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	select {
	case answer := <-question.answer:
		return answer, nil
	case <-c.withdraw:
		return nil, errNotWaiting
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// events turns what the tool does into the task's events, until the tool ends or asks a question.
func (c *call) events(ctx context.Context, task a2a.TaskInfoProvider) iter.Seq[a2a.Event] {
	return func(yield func(a2a.Event) bool) {
		if c.expiry != nil {
			c.expiry.Stop()
		}
		paused := false // for a tool's question
		defer func() {
			if !paused {
				c.stop()
			}
		}()
		hasAnswer := c.question != nil
		if hasAnswer && !yield(tasks.Status(task, a2a.TaskStateWorking, "")) {
			return
		}
		for !paused {
			var next []a2a.Event
			next, paused = c.waitForEvents(ctx, task)
			if len(next) == 0 {
				return
			}
			for _, event := range next {
				if !yield(event) || a2aevent.IsFinal(event) {
					return
				}
			}
		}
	}
}

// waitForEvents returns the events for what the tool does next, or none if the task was stopped.
func (c *call) waitForEvents(ctx context.Context, task a2a.TaskInfoProvider) (events []a2a.Event, paused bool) {
	select {
	case <-ctx.Done():
		return nil, false
	case <-time.After(c.maxSilence):
		return []a2a.Event{tasks.Status(task, a2a.TaskStateWorking, "")}, false
	case progress := <-c.progress:
		return []a2a.Event{progressEvent(task, progress)}, false
	case c.question = <-c.questions:
		c.expiry = time.AfterFunc(AnswerTime, c.stop)
		return append(c.unreadProgress(task), c.question.event(task, nil)), true
	case events := <-c.updates:
		return append(c.unreadProgress(task), events...), false
	case <-c.done: // It has panicked, or was stopped just as its question was answered.
		return []a2a.Event{tasks.Status(task, a2a.TaskStateFailed, "the work has stopped, and some of it may be done")}, false
	}
}

// unreadProgress returns the reports that came just before a question or a result.
func (c *call) unreadProgress(task a2a.TaskInfoProvider) []a2a.Event {
	var events []a2a.Event
	for range len(c.progress) {
		events = append(events, progressEvent(task, <-c.progress))
	}
	return events
}

func progressEvent(task a2a.TaskInfoProvider, progress *mcp.ProgressNotificationParams) a2a.Event {
	amount := host.ProgressText(progress)
	return tasks.Status(task, a2a.TaskStateWorking, strings.TrimSpace(amount+" "+progress.Message))
}
