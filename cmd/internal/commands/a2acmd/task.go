package a2acmd

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/download"
	"example.com/protocols/cmd/internal/term"
)

func newTask(app *cli.App) *cobra.Command {
	get := &cobra.Command{
		Use:     "get URL ID",
		Short:   "Show a task as it stands",
		Example: "  protocols a2a task get http://127.0.0.1:8080 ID",
	}
	watch := &cobra.Command{
		Use:     "watch URL ID",
		Short:   "Follow a task until it finishes or pauses",
		Example: "  protocols a2a task watch http://127.0.0.1:8080 ID",
	}
	cancel := &cobra.Command{
		Use:     "cancel URL ID",
		Short:   "Cancel a task",
		Example: "  protocols a2a task cancel http://127.0.0.1:8080 ID",
	}
	getClient := newTaskClient(app, get, getTask)
	watchClient := newTaskClient(app, watch, watchTask)
	newTaskClient(app, cancel, cancelTask)
	download.Flag(get, &getClient.saveFolder)
	download.Flag(watch, &watchClient.saveFolder)

	cmd := &cobra.Command{
		Use:   "task",
		Short: "Get, list, watch or cancel an agent's tasks",
		Example: `  protocols a2a task list http://127.0.0.1:8080
  protocols a2a task watch http://127.0.0.1:8080 ID`,
	}
	cmd.AddCommand(get, newList(app), watch, cancel)
	return cmd
}

// newTaskClient is newClient for a command that takes a URL and a task's id.
func newTaskClient(app *cli.App, cmd *cobra.Command, run func(context.Context, *client, *remote.Agent, a2a.TaskID) error) *client {
	cmd.Args = cobra.ExactArgs(2)
	c := newClient(app, cmd, func(ctx context.Context, c *client, args []string) error {
		agent, err := c.findAgent(ctx)
		if err != nil {
			return err
		}
		return run(ctx, c, agent, a2a.TaskID(args[0]))
	})
	c.addIDFlag(cmd)
	return c
}

func getTask(ctx context.Context, c *client, agent *remote.Agent, id a2a.TaskID) error {
	task, err := agent.GetTask(ctx, &a2a.GetTaskRequest{ID: id})
	if err != nil {
		return err
	}
	if err := c.showTask(task); err != nil {
		return err
	}
	return c.saveFiles(ctx, task, nil)
}

func cancelTask(ctx context.Context, c *client, agent *remote.Agent, id a2a.TaskID) error {
	task, err := agent.CancelTask(ctx, &a2a.CancelTaskRequest{ID: id})
	if err != nil {
		return err
	}
	return c.showTask(task)
}

func watchTask(ctx context.Context, c *client, agent *remote.Agent, id a2a.TaskID) error {
	p := newPrinter(c)
	task, err := agent.Watch(ctx, id, p.showEvent)
	return p.finish(ctx, task, err)
}

func (c *client) showTask(task *a2a.Task) error {
	task = c.taskWithoutSecrets(task)
	if c.json {
		return c.JSON(task)
	}
	// Further lines of a value are indented, so that they cannot pass for rows.
	row := func(name, value string) {
		if value != "" {
			c.Printf("%s %s\n", c.column(name, 9), strings.ReplaceAll(value, "\n", "\n          "))
		}
	}
	row("task", string(task.ID))
	row("context", task.ContextID)
	row("state", c.stateInFull(task.Status.State))
	row("updated", formatUpdated(task, time.RFC3339))
	status := task.Status.Message
	for _, message := range task.History {
		isStatus := status != nil && message.ID == status.ID && tasks.Text(message) == tasks.Text(status)
		if !isStatus {
			role := strings.TrimPrefix(message.Role.String(), "ROLE_")
			row(strings.ToLower(role), tasks.Text(message))
		}
	}
	row("status", tasks.Text(status))
	for _, artifact := range task.Artifacts {
		row("artifact", tasks.ArtifactText(artifact.Parts))
	}
	return nil
}

func formatUpdated(task *a2a.Task, layout string) string {
	if task.Status.Timestamp == nil {
		return ""
	}
	return task.Status.Timestamp.Local().Format(layout)
}

type listOptions struct {
	state     string
	contextID string
	limit     int
}

func newList(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list URL",
		Short: "List your tasks, newest first",
		Example: `  protocols a2a task list http://127.0.0.1:8080
  protocols a2a task list http://127.0.0.1:8080 --state input-required --limit 0`,
		Args: cobra.ExactArgs(1),
	}
	var opts listOptions
	newClient(app, cmd, opts.run).addIDFlag(cmd)
	cmd.Flags().StringVar(&opts.state, "state", "", "only tasks in this `state`, such as working or input-required")
	cmd.Flags().StringVar(&opts.contextID, "context", "", "only tasks in the context with this `id`")
	cmd.Flags().IntVar(&opts.limit, "limit", 20, "show at most `N` tasks; 0 shows all")
	return cmd
}

func (o *listOptions) run(ctx context.Context, c *client, _ []string) error {
	req := a2a.ListTasksRequest{ContextID: o.contextID, Status: tasks.ParseState(o.state), PageSize: 100}
	if o.state != "" && req.Status == a2a.TaskStateUnspecified {
		return cli.CannotRun(cli.Hint(fmt.Errorf("no state %q", o.state), c.Text("a2a.states")))
	}
	if o.limit < 0 {
		return cli.Usagef("--limit must be 0 or more")
	}
	if o.limit > 0 {
		req.PageSize = min(req.PageSize, o.limit)
	}
	agent, err := c.findAgent(ctx)
	if err != nil {
		return err
	}

	shown := 0
	for page, err := range agent.Pages(ctx, req) {
		if errors.Is(err, a2a.ErrUnsupportedOperation) {
			return cli.Hint(err, c.Text("a2a.no_list"))
		}
		if err != nil {
			return err
		}
		for _, task := range page.Tasks {
			if err := c.showListRow(task); err != nil {
				return err
			}
			shown++
			if shown == o.limit {
				if page.TotalSize > shown {
					c.Say("a2a.more", "shown", shown, "total", page.TotalSize)
				}
				return nil
			}
		}
	}
	if shown == 0 {
		c.Say("a2a.no_tasks")
	}
	return nil
}

// showListRow fits a task in 80 columns, if its id is a UUID.
func (c *client) showListRow(task *a2a.Task) error {
	task = c.taskWithoutSecrets(task)
	if c.json {
		return c.JSON(task)
	}
	summary := tasks.Text(task.Status.Message)
	if len(task.History) > 0 {
		summary = tasks.Text(task.History[0])
	}
	c.Printf("%s %s %11s %s\n",
		term.OneLine(string(task.ID)),
		c.column(tasks.StateName(task.Status.State), 14),
		formatUpdated(task, "01-02 15:04"),
		term.Truncate(term.OneLine(summary), 16))
	return nil
}
