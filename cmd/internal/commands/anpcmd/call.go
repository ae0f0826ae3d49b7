package anpcmd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/mcp/arguments"
)

func newCall(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "call AGENT [METHOD [NAME=VALUE...]]",
		Short: "Make a signed call to an agent, or list its methods",
		Long: `AGENT is the URL of an agent's description, its DID, or a domain that lists
one agent. Without a METHOD, its methods are listed.

The call is signed as your identity (see "anp id"). For an agent on localhost
you need none: one is made, and its document is served while the call lasts.`,
		Example: `  protocols anp call localhost:8080
  protocols anp call localhost:8080 add a=123 b=456 --wire
  protocols anp call https://example.com/hotel/ad.json search city=Tokyo`,
		Args: cobra.MinimumNArgs(1),
	}
	file := cmd.Flags().String("id", "", "sign as the identity in this `file`")
	trusted := cmd.Flags().StringArray("trust", nil, "also sign for this `origin`, if the description leads there (repeatable)")
	timeout := cmd.Flags().Duration("timeout", time.Minute, "give up after this long")
	var asJSON bool
	cli.JSONFlag(cmd, &asJSON)
	clientFlags := flags.NewClient(app, cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		values, err := arguments.Parse(args[min(2, len(args)):])
		if err != nil {
			return cli.Usagef("%w", err)
		}
		ctx, cancel := context.WithTimeoutCause(cmd.Context(), *timeout, fmt.Errorf("no answer within %v; --timeout allows more", *timeout))
		defer cancel()
		t, err := agentTarget(clientFlags, args[0])
		if err != nil {
			return err
		}
		client, err := t.agentClient(ctx, app, *file)
		if err != nil {
			return err
		}
		client.Trusted = append(client.Trusted, *trusted...)
		url, err := findDescription(ctx, app, client, t)
		if err != nil {
			return explain(app, err)
		}
		remote, err := client.Open(ctx, url)
		if err != nil {
			return explain(app, err)
		}
		if len(args) == 1 {
			return printMethods(app, remote, asJSON)
		}
		remote.Home = t.url.String() // what the user typed, wherever its links led
		var result json.RawMessage
		if err := remote.Call(ctx, args[1], params(remote, args[1], values), &result); err != nil {
			return explain(app, err)
		}
		if text := ""; !asJSON && result[0] == '"' && json.Unmarshal(result, &text) == nil {
			app.Printf("%s\n", text)
			return nil
		}
		return app.JSON(result)
	}
	return cmd
}

func agentTarget(clientFlags *flags.Client, typed string) (*target, error) {
	if id := identity.TrimDID(typed); strings.HasPrefix(id, "did:") {
		return didTarget(clientFlags, id)
	}
	return newTarget(clientFlags, typed)
}

// findDescription returns the URL of the description that t stands for.
func findDescription(ctx context.Context, app *cli.App, client *agent.Client, t *target) (url string, err error) {
	if t.did != "" {
		doc, err := did.NewResolver(t.client, nil).Resolve(ctx, t.did)
		if err != nil {
			return "", err
		}
		if url = doc.Endpoint("AgentDescription"); url == "" {
			return "", errors.New("the DID's document lists no AgentDescription service")
		}
		return url, nil
	}
	if t.url.Path != agent.DiscoveryPath {
		return t.url.String(), nil
	}
	origin := fetch.OriginOf(t.url)
	for item, err := range client.Discover(ctx, t.url.String()) {
		if err != nil {
			return "", err
		}
		if url != "" {
			return "", cli.Hint(fmt.Errorf("%s lists more than one agent", origin), app.Text("anp.hint.pick", "target", origin))
		}
		url = item.URL
	}
	if url == "" {
		return "", fmt.Errorf("%s lists no agent", origin)
	}
	return url, nil
}

// params gives each value the type that the method's schema asks for.
func params(remote *agent.Remote, method string, values map[string]string) map[string]any {
	schemas := map[string]any{}
	if i := slices.IndexFunc(remote.Methods, func(m agent.Method) bool { return m.Name == method }); i >= 0 {
		for _, p := range remote.Methods[i].Params {
			var schema any
			_ = json.Unmarshal(p.Schema, &schema) // without one, anything goes
			schemas[p.Name] = schema
		}
	}
	return arguments.Convert(values, schemas)
}

func printMethods(app *cli.App, remote *agent.Remote, asJSON bool) error {
	if asJSON {
		return app.JSON(remote)
	}
	app.Printf("%s: %s\n%s\n\n", term.OneLine(remote.Name), term.OneLine(remote.Description.Description), term.OneLine(remote.DID))
	for _, m := range remote.Methods {
		var names []string
		for _, p := range m.Params {
			if !p.Required {
				p.Name += "?"
			}
			names = append(names, p.Name)
		}
		app.Printf("%s\n    %s\n", term.OneLine(m.Name+"("+strings.Join(names, ", ")+")"), term.OneLine(m.Description))
	}
	for _, in := range remote.Interfaces {
		if !strings.EqualFold(in.Protocol, "openrpc") {
			app.Printf("%s\n", term.OneLine(app.Text("anp.call.other", "protocol", in.Protocol, "url", in.URL)))
		}
	}
	return nil
}
