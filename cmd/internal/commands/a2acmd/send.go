package a2acmd

import (
	"context"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/spf13/cobra"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/download"
	"example.com/protocols/cmd/internal/term"
)

type sendOptions struct {
	taskID    string
	contextID string
	data      []string
	files     []string
	webhook   string
	detach    bool
}

func newSend(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "send URL [TEXT]",
		Short: "Send a message and follow its task",
		Long: `Send a message and follow its task. Progress goes to stderr, and the result goes
to stdout as it arrives. If the agent asks for more input, answer at the prompt,
or later with --task. If its card asks for a DID, the requests are signed.`,
		Example: `  protocols a2a send http://127.0.0.1:8080 "(123 + 456) * 2"
  protocols a2a send http://127.0.0.1:8080 "12 /"
  protocols a2a send http://127.0.0.1:8080 --task ID 4
  protocols a2a send https://agent.example "Draw this" --file sales.csv --save out
  protocols a2a send https://agent.example --data '{"city": "Paris"}'`,
		Args: cobra.MinimumNArgs(1),
	}
	var opts sendOptions
	c := newClient(app, cmd, opts.run)
	c.addIDFlag(cmd)
	download.Flag(cmd, &c.saveFolder)
	cmd.Flags().StringVar(&opts.taskID, "task", "", "answer the paused task with this `id`")
	cmd.Flags().StringVar(&opts.contextID, "context", "", "start the task in the context with this `id`")
	cmd.Flags().StringArrayVar(&opts.data, "data", nil, "add a data part: `JSON`, @FILE, or - for stdin (repeatable)")
	cmd.Flags().StringArrayVar(&opts.files, "file", nil, "add a file part: a `path`, a URL, or - for stdin (repeatable)")
	cmd.Flags().BoolVar(&opts.detach, "detach", false, "print the task's id and do not wait")
	cmd.Flags().StringVar(&opts.webhook, "webhook", "", "have the agent post each event to this `URL`; implies --detach")
	return cmd
}

func (o *sendOptions) run(ctx context.Context, c *client, words []string) error {
	isDetached := o.detach || o.webhook != ""
	if isDetached && c.saveFolder != "" {
		return cli.Usagef("--save needs the result; with --detach or --webhook, give it to task watch instead")
	}
	message, err := o.buildMessage(ctx, c, words)
	if err != nil {
		return err
	}
	agent, err := c.findAgent(ctx)
	if err != nil {
		return err
	}
	if isDetached {
		return o.sendDetached(ctx, c, agent, message)
	}

	p := newPrinter(c)
	p.isResumed = message.TaskID != ""
	for {
		result, err := agent.Send(ctx, message, p.showEvent)
		if err != nil || c.json {
			return p.finish(ctx, result, err)
		}
		task, isTask := result.(*a2a.Task)
		if !isTask || task.Status.State != a2a.TaskStateInputRequired {
			return p.finish(ctx, result, nil)
		}
		answer, err := c.Prompt(ctx, c.Text("a2a.prompt"))
		if err != nil || answer == "" { // Nobody is there, or they will answer later.
			return p.finish(ctx, task, nil)
		}
		message = a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart(answer))
	}
}

func (o *sendOptions) buildMessage(ctx context.Context, c *client, words []string) (*a2a.Message, error) {
	message := a2a.NewMessage(a2a.MessageRoleUser)
	message.TaskID = a2a.TaskID(o.taskID)
	message.ContextID = o.contextID
	if len(words) > 0 {
		message.Parts = append(message.Parts, a2a.NewTextPart(strings.Join(words, " ")))
	}
	for _, flag := range o.data {
		part, err := c.dataPart(ctx, flag)
		if err != nil {
			return nil, err
		}
		message.Parts = append(message.Parts, part)
	}
	for _, flag := range o.files {
		part, err := c.filePart(ctx, flag)
		if err != nil {
			return nil, err
		}
		message.Parts = append(message.Parts, part)
	}
	if len(message.Parts) == 0 {
		return nil, cli.Usagef("there is nothing to send: give some text, --data or --file")
	}
	return message, nil
}

func (o *sendOptions) sendDetached(ctx context.Context, c *client, agent *remote.Agent, message *a2a.Message) error {
	config := &a2a.SendMessageConfig{ReturnImmediately: true}
	if o.webhook != "" {
		config.PushConfig = &a2a.PushConfig{URL: o.webhook}
	}
	result, err := agent.SendMessage(ctx, &a2a.SendMessageRequest{Message: message, Config: config})
	if err != nil {
		return err
	}
	if c.json {
		return c.JSON(c.withoutSecrets(result))
	}
	if task, ok := result.(*a2a.Task); ok {
		c.Printf("%s\n", term.OneLine(string(task.ID)))
		return nil
	}
	c.Printf("%s\n", tasks.Text(result)) // The agent answered without a task.
	return nil
}
