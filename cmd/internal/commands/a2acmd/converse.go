package a2acmd

import (
	"cmp"
	"context"
	"errors"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
)

// A conversation sends one message for each line of stdin, all in one context.
type conversation struct {
	*printer // of the latest task
	agent    *remote.Agent
	next     sendOptions // the task and the context of the next message
	paused   *a2a.Task   // the task that waits for the next line, or nil
}

func (o *sendOptions) converse(ctx context.Context, c *client, agent *remote.Agent) error {
	talk := &conversation{printer: newPrinter(c), agent: agent, next: *o}
	talk.isResumed = o.taskID != ""
	err := c.Converse(ctx, func(line string) error { return c.addHint(talk.send(ctx, line)) })
	if talk.paused != nil && (err == nil || errors.Is(err, cli.ErrReported)) {
		talk.endLine()
		return c.pausedError(talk.paused)
	}
	return err
}

func (c *conversation) send(ctx context.Context, line string) error {
	result, err := c.agent.Send(ctx, c.next.newMessage(a2a.NewTextPart(line)), c.showEvent)
	if result != nil {
		c.next.contextID = cmp.Or(result.TaskInfo().ContextID, c.next.contextID)
	}
	task, isTask := result.(*a2a.Task)
	if err == nil && isTask && tasks.Paused(task.Status.State) {
		c.paused = task
		c.next.taskID = string(task.ID)
		if c.json {
			return c.JSON(c.withoutSecrets(task))
		}
		return nil // Its question has been shown as a status.
	}

	err = c.finish(ctx, result, err)
	c.paused = nil
	c.next.taskID = ""
	c.printer = newPrinter(c.client)
	return err
}
