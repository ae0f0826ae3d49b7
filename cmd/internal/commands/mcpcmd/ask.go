package mcpcmd

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/model"
	"example.com/protocols/mcp/planner"
)

type askOptions struct {
	app    *cli.App
	cmd    *cobra.Command
	server *mcpclient.Server

	question   string
	chat       model.Chat
	keyEnv     string
	fields     []string
	beTheModel bool
	approveAll bool
	asJSON     bool

	key       string
	callsMade int
}

func newAsk(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ask QUESTION [URL | -- COMMAND...]",
		Short: "Answer a question as a host does, with a server's tools",
		Long: `Answer a question as a host does: a model picks tools, and the host calls them.
Without --model, a rule-based planner that knows arithmetic stands in for it.
With --be-the-model, you pick the tools and fill in their arguments yourself.
You approve each call that a model makes to a server other than our calculator.` + serverHelp,
		Example: `  protocols mcp ask "帮我计算 123 + 456"
  protocols mcp ask "What is 12% of 80?" --model qwen3 --base-url http://localhost:11434/v1
  protocols mcp ask "Is it raining in Paris?" --be-the-model -- python weather.py`,
	}
	o := &askOptions{app: app, cmd: cmd}
	flags := cmd.Flags()
	flags.StringVar(&o.chat.Model, "model", "", "let this model pick the tools")
	flags.StringVar(&o.chat.BaseURL, "base-url", "", "the model's OpenAI-compatible endpoint (default $OPENAI_BASE_URL)")
	flags.StringVar(&o.keyEnv, "key-env", "OPENAI_API_KEY", "the environment `variable` that holds the endpoint's key")
	flags.StringArrayVar(&o.fields, "model-field", nil, "add `NAME=VALUE` to each request to the model, such as reasoning_effort=low (repeatable)")
	flags.IntVar(&o.chat.MaxTurns, "max-turns", model.DefaultMaxTurns, "the most messages that the model may take to answer")
	flags.BoolVar(&o.beTheModel, "be-the-model", false, "pick the tools and fill in their arguments yourself")
	flags.BoolVarP(&o.approveAll, "yes", "y", false, "approve every tool call")
	cli.JSONFlag(cmd, &o.asJSON)
	o.server = newServer(app, cmd, func(args []string) error {
		if len(args) == 0 {
			return errors.New(`ask a question, such as "123 + 456"`)
		}
		o.question = strings.TrimSpace(strings.Join(args, " "))
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		chosen, err := o.chooseModel()
		if err != nil {
			return err
		}
		return withSession(cmd.Context(), o.server, func(session *host.Session) error {
			return o.run(cmd.Context(), session, chosen)
		})
	}
	return cmd
}

func (o *askOptions) chooseModel() (host.Model, error) {
	wantsChat := o.chat.Model != "" || o.chat.BaseURL != "" || len(o.fields) > 0
	switch {
	case wantsChat && o.beTheModel:
		return nil, cli.Usagef("choose either --model or --be-the-model")
	case wantsChat:
		return &o.chat, o.setUpChat()
	case o.beTheModel:
		o.approveAll = true // The user makes each call.
		return &userModel{app: o.app}, nil
	}
	o.app.Say("mcphost.ask.planner")
	return &planner.Model{}, nil
}

func (o *askOptions) setUpChat() error {
	if o.chat.BaseURL == "" {
		o.chat.BaseURL = os.Getenv("OPENAI_BASE_URL")
	}
	_, urlErr := httpserve.ParseURL(o.chat.BaseURL)
	key := strings.TrimSpace(os.Getenv(o.keyEnv))
	switch {
	case o.chat.Model == "" || urlErr != nil:
		return cli.Usagef("a model needs both --model and a --base-url such as http://localhost:11434/v1")
	case o.chat.MaxTurns < 1:
		return cli.Usagef("--max-turns must be 1 or more")
	case key == "" && o.cmd.Flags().Changed("key-env"): // The value is not shown, since it may be the key itself.
		return cli.Usagef("--key-env must name an environment variable that is set")
	}

	fields, err := arguments.Parse(o.fields)
	if err != nil {
		return cli.Usagef("--model-field: %w", err)
	}
	for _, name := range []string{"model", "messages", "tools", "stream"} {
		if _, ok := fields[name]; ok {
			return cli.Usagef("--model-field cannot change %s, which this command sets itself", name)
		}
	}
	o.chat.Fields = arguments.ForSchema(fields, nil)

	if o.cmd.Flags().Changed("timeout") {
		o.chat.Timeout = o.server.Timeout
	}
	o.chat.OnRetry = func(refusal *decode.HTTPError, wait time.Duration) {
		o.app.Say("mcphost.ask.retry", "reason", o.app.ErrorText(refusal), "wait", wait)
	}
	o.app.Say("mcphost.ask.model", "model", o.chat.Model)
	o.key = key
	o.app.Secrets.Add(key)
	o.app.Secrets.AddURL(o.chat.BaseURL)
	return nil
}

func (o *askOptions) run(ctx context.Context, session *host.Session, chosen host.Model) error {
	transport := model.WithKey(o.key, http.DefaultTransport)
	o.chat.HTTPClient = &http.Client{Transport: o.server.Client.Transport(wire.Model, "", transport)}

	answer, err := o.answer(host.WithCallbacks(ctx, terminalCallbacks(o.app, session)), session, chosen)
	if err != nil {
		return o.explain(err)
	}
	if o.callsMade == 0 && o.chat.Model != "" {
		o.app.Say("mcphost.ask.no_tools")
	}
	if o.asJSON {
		return o.app.JSON(map[string]string{"answer": answer})
	}
	o.app.Printf("%s\n", answer)
	return nil
}

// answer asks the model. If the planner finds a number missing, the user supplies it.
func (o *askOptions) answer(ctx context.Context, session *host.Session, chosen host.Model) (string, error) {
	opts := &host.AskOptions{
		Approve: func(call *mcp.CallToolParams) error { return o.approve(ctx, call) },
		Report:  o.report,
	}
	question := o.question
	for {
		answer, err := host.Ask(ctx, session, chosen, question, opts)
		missing, ok := errors.AsType[*planner.MissingNumberError](err)
		if !ok {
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

func (o *askOptions) approve(ctx context.Context, call *mcp.CallToolParams) error {
	if o.approveAll || !o.server.Given() {
		return nil
	}
	reply, _ := o.app.Prompt(ctx, o.app.Text("mcphost.ask.approve", "call", describeCall(call))) // No reply is a no.
	o.approveAll = strings.EqualFold(reply, "a") || strings.EqualFold(reply, "all")
	yes, _ := cli.YesOrNo(reply)
	if yes || o.approveAll {
		return nil
	}
	return cli.Hint(fmt.Errorf("the call to %s was not approved", call.Name), o.app.Text("mcphost.hint.approve"))
}

func (o *askOptions) report(call *mcp.CallToolParams, result *mcp.CallToolResult) {
	o.callsMade++
	text := host.ResultText(result)
	switch {
	case o.asJSON: // If stdout cannot be written, the command fails at its end.
		_ = o.app.JSON(map[string]any{"tool": call.Name, "arguments": call.Arguments, "result": text, "isError": result.IsError})
	case o.beTheModel: // The user gets the whole result next.
		o.app.Say("mcphost.be.called", "call", describeCall(call))
	default:
		o.app.Notef("  %s → %s", describeCall(call), term.Truncate(term.OneLine(text), 200))
	}
}

func describeCall(call *mcp.CallToolParams) string {
	return term.OneLine(call.Name) + " " + host.JSONText(call.Arguments)
}

func (o *askOptions) explain(err error) error {
	_, notUnderstood := errors.AsType[*planner.NotUnderstoodError](err)
	switch {
	case notUnderstood, errors.Is(err, planner.ErrNotArithmetic), errors.Is(err, planner.ErrNoCalculator):
		return cli.Hint(err, o.app.Text("mcphost.hint.planner"))
	case errors.Is(err, model.ErrTooManyTurns):
		return cli.Hint(err, o.app.Text("mcphost.hint.turns"))
	case errors.Is(err, model.ErrEndpoint):
		// The cause becomes plain text, so that the model's 401 does not pass for the server's.
		return cli.Hint(decode.Verbatim(o.app.ErrorText(err)), o.app.Text("mcphost.hint.model", "variable", o.keyEnv))
	}
	return err
}
