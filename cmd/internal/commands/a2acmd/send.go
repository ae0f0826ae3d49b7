package a2acmd

import (
	"context"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
)

type send struct {
	task, context, webhook string
	detach                 bool
}

func newSend(app *cli.App) *cobra.Command {
	var s send
	cmd := calling(app, &cobra.Command{
		Use:   "send URL TEXT",
		Short: "Send a message and follow its task",
		Long: `Send a message and follow its task. Progress goes to stderr and the result to
stdout. If the agent asks back, answer at the prompt, or later with --task.`,
		Example: `  protocols a2a send http://127.0.0.1:8080 "(123 + 456) * 2"
  protocols a2a send http://127.0.0.1:8080 "12 /"
  protocols a2a send http://127.0.0.1:8080 --task ID 4`,
		Args: cobra.MinimumNArgs(2),
	}, s.run)
	cmd.Flags().StringVar(&s.task, "task", "", "answer the paused task with this `id`")
	cmd.Flags().StringVar(&s.context, "context", "", "start the task in the context with this `id`")
	cmd.Flags().BoolVar(&s.detach, "detach", false, "print the task's id and do not wait")
	cmd.Flags().StringVar(&s.webhook, "webhook", "", "have the agent post each event to this `URL`; implies --detach")
	return cmd
}

func (s *send) run(ctx context.Context, c *call, words []string) error {
	agent, err := c.find(ctx)
	if err != nil {
		return err
	}
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(strings.Join(words, " ")))
	message.TaskID, message.ContextID = a2a.TaskID(s.task), s.context

	if s.detach || s.webhook != "" {
		config := &a2a.SendMessageConfig{ReturnImmediately: true}
		if s.webhook != "" {
			config.PushConfig = &a2a.PushConfig{URL: s.webhook}
		}
		result, err := agent.SendMessage(ctx, &a2a.SendMessageRequest{Message: message, Config: config})
		if task, ok := result.(*a2a.Task); ok && !c.json {
			c.Printf("%s\n", task.ID)
			return nil
		} else if ok {
			return c.JSON(task)
		}
		return (&follower{call: c}).end(result, err)
	}

	follow := &follower{call: c}
	for {
		result, err := agent.Send(ctx, message, follow.event)
		task, ok := result.(*a2a.Task)
		if err != nil || !ok || c.json || task.Status.State != a2a.TaskStateInputRequired {
			return follow.end(result, err)
		}
		answer, err := c.Prompt(ctx, c.Text("a2a.prompt"))
		if err != nil || answer == "" { // nobody is there, or not now
			return follow.end(task, nil)
		}
		message = a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart(answer))
	}
}
