package mcpcmd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/planner"
)

// modelTimeout allows for a local model that must first be loaded.
const modelTimeout = 10 * time.Minute

type askOptions struct {
	*target
	chat        host.Chat
	keyEnv      string
	yes, asJSON bool
}

func newAsk(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ask QUESTION [URL | -- COMMAND...]",
		Short: "Answer a question as a host does, with a server's tools",
		Long: `Answer a question as a host does: a model picks tools, and the host calls them.
Without --model, a rule-based planner that knows arithmetic stands in for it.
You approve each call to a server other than our calculator.`,
		Example: `  protocols mcp ask "帮我计算 123 + 456"
  protocols mcp ask "What is 12% of 80?" --model qwen3 --base-url http://localhost:11434/v1
  protocols mcp ask "6 times 7" -- python server.py`,
	}
	var o askOptions
	flags := cmd.Flags()
	flags.StringVar(&o.chat.Model, "model", "", "let this model pick the tools")
	flags.StringVar(&o.chat.BaseURL, "base-url", "", "the model's OpenAI-compatible endpoint (default $OPENAI_BASE_URL)")
	flags.StringVar(&o.keyEnv, "key-env", "OPENAI_API_KEY", "the environment `variable` that holds the endpoint's key")
	flags.IntVar(&o.chat.MaxTurns, "max-turns", host.DefaultMaxTurns, "most requests to the model")
	flags.BoolVarP(&o.yes, "yes", "y", false, "approve every tool call")
	cli.JSONFlag(cmd, &o.asJSON)
	o.target = newTarget(app, cmd, func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New(`ask a question, such as "123 + 456"`)
		}
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context()) }
	return cmd
}

func (o *askOptions) run(ctx context.Context) error {
	question := strings.TrimSpace(strings.Join(o.args, " "))
	model, err := o.model()
	if err != nil {
		return err
	}
	session, err := o.connect()
	if err != nil {
		return err
	}
	defer session.Close()
	calls := 0
	watch := &host.AskOptions{
		Approve: func(call *mcp.CallToolParams) error { return o.approve(ctx, call) },
		Report:  func(call *mcp.CallToolParams, result *mcp.CallToolResult) { calls++; o.report(call, result) },
	}
	for {
		answer, err := host.Ask(ctx, session, model, question, watch)
		if gap, ok := errors.AsType[*planner.MissingNumberError](err); ok {
			if reply, _ := o.app.Prompt(ctx, o.app.Text("mcphost.ask.missing", "gap", gap.Gap())); reply != "" {
				if question, err = planner.Supply(question, reply); err == nil {
					continue
				}
			}
		}
		if err != nil {
			return o.explain(err)
		}
		if calls == 0 && o.chat.Model != "" {
			o.app.Say("mcphost.ask.no_tools")
		}
		if o.asJSON {
			return o.app.JSON(map[string]string{"answer": answer})
		}
		o.app.Printf("%s\n", answer)
		return nil
	}
}

func (o *askOptions) model() (host.Model, error) {
	if o.chat.Model == "" && o.chat.BaseURL == "" {
		o.app.Say("mcphost.ask.planner")
		return &planner.Model{}, nil
	}
	o.chat.BaseURL = cmp.Or(o.chat.BaseURL, os.Getenv("OPENAI_BASE_URL"))
	key := strings.TrimSpace(os.Getenv(o.keyEnv))
	switch {
	case o.chat.Model == "" || !isURL(o.chat.BaseURL):
		return nil, cli.Usagef("a model needs both --model and a --base-url such as http://localhost:11434/v1")
	case o.chat.MaxTurns < 1:
		return nil, cli.Usagef("--max-turns must be 1 or more")
	case key == "" && o.cmd.Flags().Changed("key-env"): // not quoted: it may be the key itself
		return nil, cli.Usagef("--key-env must name an environment variable that is set")
	}
	transport := o.client.Transport(wire.Model, "", host.WithKey(key, http.DefaultTransport))
	o.chat.HTTPClient = &http.Client{Transport: transport, Timeout: modelTimeout}
	o.app.Say("mcphost.ask.model", "model", o.chat.Model)
	return &o.chat, nil
}

func (o *askOptions) approve(ctx context.Context, call *mcp.CallToolParams) error {
	if o.ours || o.yes {
		return nil
	}
	reply, _ := o.app.Prompt(ctx, o.app.Text("mcphost.ask.approve", "call", describe(call))) // No reply is a no.
	switch strings.ToLower(reply) {
	case "a", "all":
		o.yes = true
	case "y", "yes", "是":
	default:
		return cli.Hint(fmt.Errorf("the call to %s was not approved", call.Name), o.app.Text("mcphost.hint.approve"))
	}
	return nil
}

func (o *askOptions) report(call *mcp.CallToolParams, result *mcp.CallToolResult) {
	text := host.ResultText(result)
	if o.asJSON { // A closed stdout is reported with the answer.
		_ = o.app.JSON(map[string]any{"tool": call.Name, "arguments": call.Arguments, "result": text, "isError": result.IsError})
		return
	}
	o.app.Notef("  %s → %s", describe(call), term.Truncate(term.OneLine(text), 200))
}

func describe(call *mcp.CallToolParams) string {
	arguments, _ := json.Marshal(call.Arguments) // They are numbers and decoded JSON.
	return call.Name + " " + string(arguments)
}

func (o *askOptions) explain(err error) error {
	_, notUnderstood := errors.AsType[*planner.NotUnderstoodError](err)
	switch {
	case notUnderstood, errors.Is(err, planner.ErrNotArithmetic), errors.Is(err, planner.ErrNoCalculator):
		return cli.Hint(err, o.app.Text("mcphost.hint.planner"))
	case errors.Is(err, host.ErrTooManyTurns):
		return cli.Hint(err, o.app.Text("mcphost.hint.turns"))
	case errors.Is(err, host.ErrEndpoint):
		return cli.Hint(err, o.app.Text("mcphost.hint.model", "variable", o.keyEnv))
	}
	return err
}
