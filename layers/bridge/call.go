package bridge

import (
	"context"
	"fmt"
	"iter"
	"strings"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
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

// A call is a tool that runs for a task. It has a goroutine of its own, because
// it lives on while the task is paused for the tool's question.
type call struct {
	stop    func() // also makes the executor forget the call
	size    int    // of its task; guarded by the executor's mu
	secrets *secret.Set

	// The call's goroutine sends on these. None is ever closed.
	progress  chan *mcp.ProgressNotificationParams
	questions chan *question
	outcome   chan outcome

	withdraw chan struct{} // stop sends on it, if the tool is waiting for an answer

	// The server handles one message of a task at a time, so these need no lock.
	question *question   // the latest that the tool asked
	expiry   *time.Timer // stops the call if that question gets no answer
}

type outcome struct {
	result *mcp.CallToolResult
	err    error
}

// start runs a tool for a task.
func (e *executor) start(ctx context.Context, task *a2a.Task, tool *tool, args map[string]any) (*call, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.calls) >= MaxCalls {
		return nil, fmt.Errorf("the bridge is at its limit of %d running tools; try again later", MaxCalls)
	}
	c := &call{
		secrets:   e.tools.opts.Secrets,
		progress:  make(chan *mcp.ProgressNotificationParams, maxUnreadProgress),
		questions: make(chan *question),
		outcome:   make(chan outcome, 1),
		withdraw:  make(chan struct{}),
	}
	if err := e.setSize(c, task); err != nil {
		return nil, err
	}
	id := task.ID
	ctx, end := context.WithCancelCause(context.WithoutCancel(ctx))
	c.stop = sync.OnceFunc(func() {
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
		callbacks := host.Callbacks{Progress: c.report, Elicit: c.ask}
		result, err := e.tools.call(ctx, tasks.Owner(ctx), tool, args, callbacks)
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		c.outcome <- outcome{result: result, err: err}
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
		paused := false
		defer func() {
			if !paused {
				c.stop()
			}
		}()
		next := []a2a.Event{tasks.Status(task, a2a.TaskStateWorking, "")}
		for len(next) > 0 {
			for _, event := range next {
				if !yield(event) || tasks.State(event).Terminal() {
					return
				}
			}
			if paused {
				return
			}
			next, paused = c.waitForEvents(ctx, task)
		}
	}
}

// waitForEvents returns the events for what the tool does next, or none if the task was stopped.
func (c *call) waitForEvents(ctx context.Context, task a2a.TaskInfoProvider) (events []a2a.Event, paused bool) {
	select {
	case <-ctx.Done():
		return nil, false
	case progress := <-c.progress:
		return []a2a.Event{progressEvent(task, progress)}, false
	case c.question = <-c.questions:
		c.expiry = time.AfterFunc(AnswerTime, c.stop)
		return append(c.unreadProgress(task), c.question.event(task, nil)), true
	case outcome := <-c.outcome:
		return append(c.unreadProgress(task), outcome.events(task)...), false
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
