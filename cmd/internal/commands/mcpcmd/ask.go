package mcpcmd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/interact"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/modelclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/planner"
)

type askOptions struct {
	app    *cli.App
	server *mcpclient.Server
	model  *modelclient.Flags

	question   string
	beTheModel bool
	asJSON     bool

	conversation host.Conversation
	callsMade    int
}

func newAsk(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ask [QUESTION] [URL...] [-- COMMAND...]",
		Short: "Answer a question as a host does, with a server's tools",
		Long: `Answer a question as a host does: a model picks tools, and the host calls them.
With no question, hold a conversation: each line that you type is a question.

Without --model, a rule-based planner that knows arithmetic stands in for it.
With --be-the-model, you pick the tools and fill in their arguments yourself.

The tools are our calculator's, unless you name servers or agents: URLs, a command
after --, entries of --config with --name, or --agent. You may name several.
You approve each call to one of those.`,
		Example: `  protocols mcp ask "帮我计算 123 + 456"
  protocols mcp ask "What is 12% of 80?" --model qwen3 --base-url http://localhost:11434/v1
  protocols mcp ask --model qwen3 --config .mcp.json --name notes --name weather
  protocols mcp ask "123 + 456" --agent http://127.0.0.1:8080
  protocols mcp ask "Is it raining in Paris?" --be-the-model -- python weather.py`,
	}
	o := &askOptions{app: app}
	cmd.Flags().BoolVar(&o.beTheModel, "be-the-model", false, "pick the tools and fill in their arguments yourself")
	cli.JSONFlag(cmd, &o.asJSON)
	o.server = newServer(app, cmd, func(args []string) error {
		o.question = strings.TrimSpace(strings.Join(args, " "))
		if len(args) > 0 && o.question == "" {
			return errors.New(`ask a question, such as "123 + 456"`)
		}
		return nil
	})
	o.server.Program.AllowSeveral()
	o.model = modelclient.New(app, cmd, o.server)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context()) }
	return cmd
}

func (o *askOptions) run(ctx context.Context) error {
	o.conversation = host.Conversation{System: o.model.System, Approve: o.approve, OnResult: o.report}
	if err := o.chooseModel(); err != nil {
		return err
	}
	toolsets, closeAll, err := connectAll(ctx, o.app, o.server, o.model)
	if err != nil {
		return err
	}
	defer closeAll()
	o.conversation.Toolsets = toolsets

	if o.question != "" {
		return o.answer(ctx, o.question)
	}
	return o.converse(ctx)
}

// converse takes each line as a question. If a number is missing, the next line may be that number.
func (o *askOptions) converse(ctx context.Context) error {
	var unanswered error
	err := o.app.Converse(ctx, func(question string) error {
		unanswered = nil
		err := o.answer(ctx, question)
		missing, ok := errors.AsType[*planner.MissingNumberError](err)
		if !ok {
			return err
		}
		unanswered = err
		o.app.Say("mcphost.ask.missing", "gap", missing.Gap())
		return nil
	})
	return cmp.Or(err, unanswered)
}

func (o *askOptions) chooseModel() error {
	o.conversation.MaxTurns = math.MaxInt // The user and the planner stop by themselves.
	switch {
	case o.model.Given() && o.beTheModel:
		return cli.Usagef("choose either --model or --be-the-model")
	case o.model.Given():
		chat, err := o.model.Chat()
		if err != nil {
			return err
		}
		o.app.Say("mcphost.ask.model", "model", chat.Model)
		o.conversation.Model = chat
		o.conversation.MaxTurns = o.model.MaxTurns
	case o.beTheModel:
		o.model.ApproveAll = true // The user makes each call.
		o.conversation.Model = &interact.UserModel{App: o.app}
	default:
		o.app.Say("mcphost.ask.planner")
		o.conversation.Model = &planner.Model{}
	}
	return nil
}

func (o *askOptions) answer(ctx context.Context, question string) error {
	o.callsMade = 0
	answer, err := o.ask(ctx, question)
	if err != nil {
		return o.explain(err)
	}
	if o.callsMade == 0 && o.model.Given() {
		o.app.Say("mcphost.ask.no_tools")
	}
	if o.asJSON {
		return o.app.JSON(map[string]string{"answer": answer})
	}
	o.app.Printf("%s\n", answer)
	return nil
}

// ask asks the model. If the planner finds a number missing, the user supplies it.
func (o *askOptions) ask(ctx context.Context, question string) (string, error) {
	for {
		answer, err := o.conversation.Ask(ctx, question)
		missing, ok := errors.AsType[*planner.MissingNumberError](err)
		if !ok || o.question == "" {
			return answer, err
		}
		reply, _ := o.app.Prompt(ctx, o.app.Text("mcphost.ask.missing", "gap", missing.Gap()))
		if reply == "" { // That includes nobody being there to reply.
			return "", err
		}
		question, err = planner.Supply(question, reply)
		if err != nil {
			return "", err
		}
	}
}

func (o *askOptions) approve(ctx context.Context, call host.Call, _ *mcp.Tool) error {
	isOurCalculator := !o.server.Given() && len(o.model.AgentURLs) == 0
	if o.model.ApproveAll || isOurCalculator {
		return nil
	}
	reply, _ := o.app.Prompt(ctx, o.app.Text("mcphost.ask.approve", "call", describeCall(call))) // No reply is a no.
	o.model.ApproveAll = slices.Contains([]string{"a", "all", "全部"}, strings.ToLower(reply))
	yes, _ := cli.YesOrNo(reply)
	if yes || o.model.ApproveAll {
		return nil
	}
	o.conversation.SkipCalls("the user did not approve it")
	return cli.Hint(fmt.Errorf("the call to %s was not approved", call.Name), o.app.Text("mcphost.hint.approve"))
}

func (o *askOptions) report(call host.Call, result host.Message) {
	if result.Result != nil || !result.IsError { // Otherwise no tool has answered.
		o.callsMade++
	}
	text := result.Text
	if result.Result != nil {
		text = host.ResultText(result.Result)
	}
	switch {
	case o.asJSON:
		var arguments any = call.Arguments
		if call.HasValidArguments() {
			arguments = json.RawMessage(call.Arguments)
		}
		// If stdout cannot be written, the command fails at its end.
		_ = o.app.JSON(map[string]any{"tool": call.Name, "arguments": arguments, "result": text, "isError": result.IsError})
	case o.beTheModel: // The user gets the whole result next.
		o.app.Say("mcphost.be.called", "call", describeCall(call))
	default:
		o.app.Notef("  %s → %s", describeCall(call), term.Truncate(term.OneLine(text), 200))
	}
}

// describeCall keeps the spaces inside the arguments, since the user may be approving them.
func describeCall(call host.Call) string {
	call.Name = term.OneLine(call.Name)
	return call.String()
}

func (o *askOptions) explain(err error) error {
	_, notUnderstood := errors.AsType[*planner.NotUnderstoodError](err)
	if notUnderstood || errors.Is(err, planner.ErrNotArithmetic) || errors.Is(err, planner.ErrNoCalculator) {
		return cli.Hint(err, o.app.Text("mcphost.hint.planner"))
	}
	hint := o.model.Hint(err)
	if hint != "" {
		return cli.Hint(err, hint)
	}
	return err
}
