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
	"example.com/protocols/layers/arguments"
)

type sendOptions struct {
	taskID    string
	contextID string
	data      []string
	files     []string
	webhook   string
	detach    bool
	metadata  []string // NAME=VALUE

	partMetadata map[string]any // read from metadata
}

func newSend(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "send URL [TEXT]",
		Short: "Send a message and follow its task",
		Long: `Send a message and follow its task. Progress goes to stderr, and the result goes
to stdout as it arrives. If the agent asks for more input, answer at the prompt,
or later with --task. If its card asks for a DID, the requests are signed.

With no message, it holds a conversation: each line of stdin is a message in the
same context, or the answer to a task that is paused.`,
		Example: `  protocols a2a send http://127.0.0.1:8080 "(123 + 456) * 2"
  protocols a2a send http://127.0.0.1:8080 "12 /"
  protocols a2a send http://127.0.0.1:8080 --task ID 4
  protocols a2a send http://127.0.0.1:8080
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
	cmd.Flags().StringArrayVar(&opts.metadata, "part-metadata", nil, "put `NAME=VALUE` in the metadata of each part (repeatable)")
	cmd.Flags().BoolVar(&opts.detach, "detach", false, "print the task's id and do not wait")
	cmd.Flags().StringVar(&opts.webhook, "webhook", "", "have the agent post each event to this `URL`; implies --detach")
	return cmd
}

func (o *sendOptions) run(ctx context.Context, c *client, words []string) error {
	isDetached := o.detach || o.webhook != ""
	if isDetached && c.saveFolder != "" {
		return cli.Usagef("--save needs the result; with --detach or --webhook, give it to task watch instead")
	}
	metadata, err := arguments.Parse(o.metadata)
	if err != nil {
		return cli.Usagef("--part-metadata: %w", err)
	}
	o.partMetadata = arguments.ForSchema(metadata, nil)
	parts, err := o.readParts(ctx, c, words)
	if err != nil {
		return err
	}
	if isDetached && len(parts) == 0 {
		return cli.Usagef("there is nothing to send: give some text, --data or --file")
	}
	agent, err := c.findAgent(ctx)
	if err != nil {
		return err
	}
	switch {
	case len(parts) == 0:
		return o.converse(ctx, c, agent)
	case isDetached:
		return o.sendDetached(ctx, c, agent, o.newMessage(parts...))
	}
	return o.sendAndFollow(ctx, c, agent, o.newMessage(parts...))
}

// sendAndFollow follows one task to its end, and lets the user answer its questions.
func (o *sendOptions) sendAndFollow(ctx context.Context, c *client, agent *remote.Agent, message *a2a.Message) error {
	p := newPrinter(c)
	p.isResumed = message.TaskID != ""
	for {
		result, err := agent.Send(ctx, message, p.showEvent)
		if err != nil || c.json {
			return p.finish(ctx, result, err)
		}
		task, isTask := result.(*a2a.Task)
		if !isTask || !tasks.Paused(task.Status.State) {
			return p.finish(ctx, result, nil)
		}
		answer, err := c.Prompt(ctx, c.Text("a2a.prompt"))
		if err != nil || answer == "" { // Nobody is there, or they will answer later.
			return p.finish(ctx, task, nil)
		}
		o.taskID, o.contextID = string(task.ID), task.ContextID
		message = o.newMessage(a2a.NewTextPart(answer))
	}
}

func (o *sendOptions) newMessage(parts ...*a2a.Part) *a2a.Message {
	for _, part := range parts {
		part.Metadata = o.partMetadata
	}
	message := a2a.NewMessage(a2a.MessageRoleUser, parts...)
	message.TaskID = a2a.TaskID(o.taskID)
	message.ContextID = o.contextID
	return message
}

func (o *sendOptions) readParts(ctx context.Context, c *client, words []string) ([]*a2a.Part, error) {
	var parts []*a2a.Part
	if len(words) > 0 {
		parts = append(parts, a2a.NewTextPart(strings.Join(words, " ")))
	}
	for _, flag := range o.data {
		part, err := c.dataPart(ctx, flag)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	for _, flag := range o.files {
		part, err := c.filePart(ctx, flag)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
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
