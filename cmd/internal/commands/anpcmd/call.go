package anpcmd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/arguments"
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
	c := &callCommand{app: app, client: newClientFlags(app, cmd)}
	cmd.Flags().StringVar(&c.file, "id", "", "sign as the identity in this `file`")
	cmd.Flags().StringArrayVar(&c.trusted, "trust", nil, "also sign for this `origin`, if the description leads there (repeatable)")
	cli.JSONFlag(cmd, &c.asJSON)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return c.client.withTimeout(cmd.Context(), func(ctx context.Context) error {
			return explain(app, c.run(ctx, args))
		})
	}
	return cmd
}

type callCommand struct {
	app     *cli.App
	client  *clientFlags
	file    string
	trusted []string
	asJSON  bool
}

func (c *callCommand) run(ctx context.Context, args []string) error {
	values, err := arguments.Parse(args[min(2, len(args)):])
	if err != nil {
		return cli.Usagef("%w", err)
	}
	remote, err := c.open(ctx, args[0])
	if err != nil {
		return err
	}
	if len(args) == 1 {
		if err := printMethods(c.app, remote, c.asJSON); err != nil {
			return err
		}
		if remote.Incomplete != nil {
			return fmt.Errorf("the list of methods is incomplete: %w", remote.Incomplete)
		}
		return nil
	}

	method := args[1]
	params := arguments.ForSchema(values, paramsSchema(remote, method))
	var result json.RawMessage
	if err := remote.Call(ctx, method, params, &result); err != nil {
		return err
	}
	if c.asJSON || result[0] != '"' {
		return c.app.JSON(result)
	}
	var text string
	if err := json.Unmarshal(result, &text); err != nil {
		return err
	}
	c.app.Printf("%s\n", text)
	return nil
}

// open finds the agent that the user typed, and reads its methods.
func (c *callCommand) open(ctx context.Context, typed string) (*agent.Remote, error) {
	t, err := agentTarget(c.client, typed)
	if err != nil {
		return nil, err
	}
	client, err := t.agentClient(ctx, c.app, c.file)
	if err != nil {
		return nil, err
	}
	client.Trusted = append(client.Trusted, c.trusted...)
	url, err := findDescription(ctx, c.app, client, t)
	if err != nil {
		return nil, err
	}
	remote, err := client.Open(ctx, url)
	if err != nil {
		return nil, err
	}
	remote.Home = t.url.String() // We sign for what the user typed, wherever its links led.
	return remote, nil
}

func agentTarget(client *clientFlags, typed string) (*target, error) {
	id := identity.TrimDID(typed)
	if strings.HasPrefix(id, "did:") {
		return didTarget(client, id)
	}
	return newTarget(client, typed)
}

// findDescription returns the URL of the description that t stands for.
func findDescription(ctx context.Context, app *cli.App, client *agent.Client, t *target) (url string, err error) {
	if t.did != "" {
		data, err := did.NewResolver(t.client, nil).Fetch(ctx, t.did)
		if err != nil {
			return "", err
		}
		doc, err := did.Verify(t.did, data)
		if err != nil {
			return "", err
		}
		url = doc.Endpoint("AgentDescription")
		if url == "" {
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

// paramsSchema returns one JSON Schema for all of a method's parameters, so that
// each value can get the type that the method asks for.
func paramsSchema(remote *agent.Remote, name string) map[string]any {
	for _, method := range remote.Methods {
		if method.Name != name {
			continue
		}
		properties := map[string]json.RawMessage{}
		for _, param := range method.Params {
			properties[param.Name] = param.Schema
		}
		// A parameter may refer to "#/components/schemas/NAME".
		return map[string]any{"properties": properties, "components": method.Components}
	}
	return nil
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
	if len(remote.Methods) == 0 {
		app.Printf("%s\n", app.Text("anp.call.none"))
	}
	for _, in := range remote.Interfaces {
		if !strings.EqualFold(in.Protocol, "openrpc") {
			protocol := cmp.Or(in.Protocol, app.Text("anp.call.unnamed"))
			app.Printf("%s\n", term.OneLine(app.Text("anp.call.other", "protocol", protocol, "url", in.URL)))
		}
	}
	return nil
}
