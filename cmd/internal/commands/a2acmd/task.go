package a2acmd

import (
	"context"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
)

func newTask(app *cli.App) *cobra.Command {
	one := func(name, short string, run func(context.Context, *call, *remote.Agent, a2a.TaskID) error) *cobra.Command {
		return calling(app, &cobra.Command{
			Use:     name + " URL ID",
			Short:   short,
			Example: "  protocols a2a task " + name + " http://127.0.0.1:8080 ID",
			Args:    cobra.ExactArgs(2),
		}, func(ctx context.Context, c *call, args []string) error {
			agent, err := c.find(ctx)
			if err != nil {
				return err
			}
			return run(ctx, c, agent, a2a.TaskID(args[0]))
		})
	}
	cmd := &cobra.Command{Use: "task", Short: "Get, list, watch or cancel an agent's tasks"}
	cmd.AddCommand(
		one("get", "Show a task as it stands", getTask),
		newList(app),
		one("watch", "Follow a task until it finishes or pauses", watchTask),
		one("cancel", "Cancel a task", cancelTask),
	)
	return cmd
}

func getTask(ctx context.Context, c *call, agent *remote.Agent, id a2a.TaskID) error {
	return c.show(agent.GetTask(ctx, &a2a.GetTaskRequest{ID: id}))
}

func cancelTask(ctx context.Context, c *call, agent *remote.Agent, id a2a.TaskID) error {
	return c.show(agent.CancelTask(ctx, &a2a.CancelTaskRequest{ID: id}))
}

func watchTask(ctx context.Context, c *call, agent *remote.Agent, id a2a.TaskID) error {
	follow := &follower{call: c}
	return follow.end(agent.Watch(ctx, id, follow.event))
}

func (c *call) show(task *a2a.Task, err error) error {
	if err != nil {
		return err
	}
	if c.json {
		return c.JSON(task)
	}
	row := func(name, value string) {
		if value != "" {
			c.Printf("%-9s %s\n", name, value)
		}
	}
	row("task", string(task.ID))
	row("context", task.ContextID)
	row("state", tasks.StateName(task.Status.State))
	row("updated", updated(task, time.RFC3339))
	status := task.Status.Message
	for _, message := range task.History {
		if message != nil && (status == nil || message.ID != status.ID) {
			row(strings.ToLower(strings.TrimPrefix(message.Role.String(), "ROLE_")), tasks.Text(message))
		}
	}
	row("status", tasks.Text(status))
	for _, artifact := range task.Artifacts {
		if artifact != nil {
			row("artifact", tasks.Text(&a2a.TaskArtifactUpdateEvent{Artifact: artifact}))
		}
	}
	return nil
}

func updated(task *a2a.Task, layout string) string {
	if task.Status.Timestamp == nil {
		return ""
	}
	return task.Status.Timestamp.Local().Format(layout)
}
