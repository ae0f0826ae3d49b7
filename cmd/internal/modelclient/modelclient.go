// Package modelclient connects a command to the model and the other agents that its
// command line names, and explains what goes wrong.
package modelclient

import (
	"errors"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/a2a/assistant"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/model"
)

// Flags holds the flags of a command that runs the agent loop.
type Flags struct {
	Name       string
	System     string
	MaxTurns   int
	ApproveAll bool
	AgentURLs  []string

	app     *cli.App
	cmd     *cobra.Command
	server  *mcpclient.Server // for --wire, --header and --timeout
	baseURL string
	keyEnv  string
	fields  []string
}

// New adds those flags to cmd.
func New(app *cli.App, cmd *cobra.Command, server *mcpclient.Server) *Flags {
	m := &Flags{app: app, cmd: cmd, server: server}
	flags := cmd.Flags()
	flags.StringVar(&m.Name, "model", "", "let this model pick the tools")
	flags.StringVar(&m.baseURL, "base-url", "", "the model's OpenAI-compatible endpoint (default $OPENAI_BASE_URL)")
	flags.StringVar(&m.keyEnv, "key-env", "OPENAI_API_KEY", "the environment `variable` that holds the endpoint's key")
	flags.StringArrayVar(&m.fields, "model-field", nil, "add `NAME=VALUE` to each request to the model, such as reasoning_effort=none (repeatable)")
	flags.StringVar(&m.System, "system", "", "tell the model how to behave, with this system `prompt`")
	flags.StringArrayVar(&m.AgentURLs, "agent", nil, "let the model ask the A2A agent at this `URL` (repeatable)")
	flags.IntVar(&m.MaxTurns, "max-turns", host.DefaultMaxTurns, "the most messages that the model may take to answer")
	flags.BoolVarP(&m.ApproveAll, "yes", "y", false, "approve every tool call")
	return m
}

// Given reports whether the command line asks for a model behind an endpoint.
func (m *Flags) Given() bool {
	return m.cmd.Flags().Changed("model") || m.baseURL != "" || len(m.fields) > 0
}

// Chat returns that model.
func (m *Flags) Chat() (*model.Chat, error) {
	chat := &model.Chat{Model: m.Name, BaseURL: m.baseURL}
	if chat.BaseURL == "" {
		chat.BaseURL = os.Getenv("OPENAI_BASE_URL")
	}
	_, urlErr := httpserve.ParseURL(chat.BaseURL)
	key := strings.TrimSpace(os.Getenv(m.keyEnv))
	switch {
	case m.Name == "" || urlErr != nil:
		return nil, cli.Usagef("a model needs both --model and a --base-url such as http://localhost:11434/v1")
	case m.MaxTurns < 1:
		return nil, cli.Usagef("--max-turns must be 1 or more")
	case key == "" && m.cmd.Flags().Changed("key-env"): // The value is not shown, since it may be the key itself.
		return nil, cli.Usagef("--key-env must name an environment variable that is set")
	}
	fields, err := arguments.Parse(m.fields)
	if err != nil {
		return nil, cli.Usagef("--model-field: %w", err)
	}
	for _, name := range []string{"model", "messages", "tools", "stream"} {
		if _, ok := fields[name]; ok {
			return nil, cli.Usagef("--model-field cannot change %s, which this command sets itself", name)
		}
	}
	chat.Fields = arguments.ForSchema(fields, nil)

	if m.cmd.Flags().Changed("timeout") {
		chat.Timeout = m.server.Timeout
	}
	chat.OnRetry = func(refusal *decode.HTTPError, wait time.Duration) {
		m.app.Say("mcphost.ask.retry", "reason", m.app.ErrorText(refusal), "wait", wait)
	}
	chat.OnImagesRefused = func(refusal *decode.HTTPError) {
		m.app.Say("mcphost.ask.no_images", "reason", m.app.ErrorText(refusal))
	}
	m.app.Secrets.Add(key)
	m.app.Secrets.AddURL(chat.BaseURL)
	transport := model.WithKey(key, pooledTransport())
	chat.HTTPClient = &http.Client{Transport: m.server.Client.WithoutHeaders().Transport(wire.Model, "", transport)}
	return chat, nil
}

// pooledTransport keeps a connection for each caller. Go's default keeps two for each
// host, so a busy agent would open a new one for most requests.
func pooledTransport() http.RoundTripper {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns
	return transport
}

// Hint returns the next step after an error of the loop, or "".
func (m *Flags) Hint(err error) string {
	refusal, isRefusal := errors.AsType[*decode.HTTPError](err)
	switch {
	case errors.Is(err, host.ErrTooManyTurns):
		return m.app.Text("mcphost.hint.turns")
	case errors.Is(err, assistant.ErrCircle):
		return m.app.Text("mcphost.hint.circle")
	case !errors.Is(err, model.ErrEndpoint):
		return ""
	case isRefusal && model.IsOutOfCredit(refusal):
		return m.app.Text("mcphost.hint.credit")
	case isRefusal && strings.Contains(refusal.Reason, "reasoning_effort"):
		return m.app.Text("mcphost.hint.reasoning")
	}
	return m.app.Text("mcphost.hint.model", "variable", m.keyEnv)
}
