package flags

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/a2a/assistant"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/model"
	"example.com/protocols/mcp/secret"
)

// Model holds the flags of a command that runs the agent loop: the model, and the
// other agents that it may ask.
type Model struct {
	Name       string
	System     string
	MaxTurns   int
	ApproveAll bool
	AgentURLs  []string

	app     *cli.App
	cmd     *cobra.Command
	baseURL string
	keyEnv  string
	fields  []string
}

// NewModel adds those flags to cmd.
func NewModel(app *cli.App, cmd *cobra.Command) *Model {
	m := &Model{app: app, cmd: cmd}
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
func (m *Model) Given() bool {
	return m.cmd.Flags().Changed("model") || m.baseURL != "" || len(m.fields) > 0
}

// Chat returns that model. Its traffic shows with client's --wire.
func (m *Model) Chat(client *Client) (*model.Chat, error) {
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
		chat.Timeout = m.timeout()
	}
	chat.OnRetry = func(refusal *decode.HTTPError, wait time.Duration) {
		m.app.Say("mcphost.ask.retry", "reason", m.app.ErrorText(refusal), "wait", wait)
	}
	chat.OnImagesRefused = func(refusal *decode.HTTPError) {
		m.app.Say("mcphost.ask.no_images", "reason", m.app.ErrorText(refusal))
	}
	m.app.Secrets.Add(key)
	m.app.Secrets.AddURL(chat.BaseURL)
	chat.HTTPClient = &http.Client{Transport: client.WithoutHeaders().Transport(wire.Model, "", model.WithKey(key, pooledTransport()))}
	return chat, nil
}

// pooledTransport keeps a connection for each caller. Go's default keeps two for each
// host, so a busy agent would open a new one for most requests.
func pooledTransport() http.RoundTripper {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns
	return transport
}

func (m *Model) timeout() time.Duration {
	return time.Duration(*m.cmd.Flags().Lookup("timeout").Value.(*timeoutFlag))
}

// Peers returns the agents of --agent. They get client's --header only if the command has
// no server that could be meant, so that a token goes to one place.
func (m *Model) Peers(client *Client, server *Program) ([]*assistant.Peer, error) {
	if server.MayUseHTTP() {
		client = client.WithoutHeaders()
	}
	if len(m.AgentURLs) > 1 && len(client.Header()) > 0 {
		return nil, cli.Usagef("with several agents, it is not clear which one --header is for")
	}
	var peers []*assistant.Peer
	for _, address := range m.AgentURLs {
		if _, err := httpserve.ParseURL(address); err != nil {
			return nil, cli.Usagef("%q is not a URL like http://127.0.0.1:8080", secret.URL(address))
		}
		m.app.Secrets.AddURL(address)
		httpClient := &http.Client{Transport: client.Transport(wire.A2A, address, pooledTransport()), Timeout: m.timeout()}
		peers = append(peers, &assistant.Peer{
			ID:   fmt.Sprintf("agent-%.6x", sha256.Sum256([]byte(secret.URL(address)))),
			Find: func(ctx context.Context) (*remote.Agent, error) { return remote.Find(ctx, httpClient, address) },
			OnError: func(err error) {
				m.app.Say("mcphost.ask.agent_failed", "url", secret.URL(address), "reason", m.app.ErrorText(err))
			},
		})
	}
	return peers, nil
}

// Hint returns the next step after an error of the loop, or "".
func (m *Model) Hint(err error) string {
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
