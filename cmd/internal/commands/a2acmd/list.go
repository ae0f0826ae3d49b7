package a2acmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
)

type list struct {
	state, context string
	limit          int
}

func newList(app *cli.App) *cobra.Command {
	var l list
	cmd := calling(app, &cobra.Command{
		Use:   "list URL",
		Short: "List your tasks, newest first",
		Example: `  protocols a2a task list http://127.0.0.1:8080
  protocols a2a task list http://127.0.0.1:8080 --state input-required --limit 0`,
		Args: cobra.ExactArgs(1),
	}, l.run)
	cmd.Flags().StringVar(&l.state, "state", "", "only tasks in this `state`, such as working or input-required")
	cmd.Flags().StringVar(&l.context, "context", "", "only tasks in the context with this `id`")
	cmd.Flags().IntVar(&l.limit, "limit", 20, "show at most this `many`; 0 shows all")
	return cmd
}

func (l *list) run(ctx context.Context, c *call, _ []string) error {
	name := strings.TrimPrefix(strings.ToUpper(strings.ReplaceAll(l.state, "-", "_")), "TASK_STATE_")
	req := &a2a.ListTasksRequest{ContextID: l.context, Status: a2a.TaskStateFromString("TASK_STATE_" + name), PageSize: 100}
	if l.state != "" && req.Status == a2a.TaskStateUnspecified {
		return cli.CannotRun(cli.Hint(fmt.Errorf("no state %q", l.state), c.Text("a2a.states")))
	}
	if l.limit > 0 {
		req.PageSize = min(req.PageSize, l.limit)
	}
	agent, err := c.find(ctx)
	if err != nil {
		return err
	}
	shown, tokens := 0, map[string]bool{}
	for !tokens[req.PageToken] { // an empty token, or one seen before, is the end
		tokens[req.PageToken] = true
		page, err := agent.ListTasks(ctx, req)
		if errors.Is(err, a2a.ErrUnsupportedOperation) {
			return cli.Hint(err, c.Text("a2a.no_list"))
		} else if err != nil {
			return err
		}
		for _, task := range page.Tasks {
			if err := c.row(task); err != nil {
				return err
			}
			if shown++; shown == l.limit {
				if page.TotalSize > shown {
					c.Say("a2a.more", "shown", shown, "total", page.TotalSize)
				}
				return nil
			}
		}
		req.PageToken = page.NextPageToken
	}
	if shown == 0 {
		c.Say("a2a.no_tasks")
	}
	return nil
}

// row fits a task in 80 columns, if its id is a UUID.
func (c *call) row(task *a2a.Task) error {
	if c.json || task == nil {
		return c.JSON(task)
	}
	question := ""
	if len(task.History) > 0 {
		question = term.Truncate(term.OneLine(tasks.Text(task.History[0])), 16)
	}
	c.Printf("%s %-14s %11s %s\n", task.ID, tasks.StateName(task.Status.State), updated(task, "01-02 15:04"), question)
	return nil
}
