package anpcmd

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/docs"
	"example.com/protocols/layers/wire"
)

// A target is the address that the user typed. Its client may reach localhost only
// if that address is on localhost.
type target struct {
	url    *url.URL
	client *http.Client
	did    string // if the user typed one; url is then its document's
}

func newTarget(client *clientFlags, typed string) (*target, error) {
	located, err := agent.Locate(typed)
	if err != nil {
		return nil, cli.Usagef("%w", err)
	}
	u, _ := url.Parse(located) // Locate has parsed it
	transport := client.Transport(wire.ANP, located, fetch.For(u.Host).Transport)
	return &target{url: u, client: &http.Client{Transport: transport}}, nil
}

// didTarget is the target at which the document of id is published.
func didTarget(client *clientFlags, id string) (*target, error) {
	d, err := did.Parse(id)
	if err != nil {
		return nil, cli.Usagef("%w", err)
	}
	t, err := newTarget(client, d.Host+d.DocumentPath())
	if err == nil {
		t.did = id
	}
	return t, err
}

// agentClient returns a client that reaches t and signs as the identity in
// file, or as [identity.ForCalling] decides.
func (t *target) agentClient(ctx context.Context, app *cli.App, file string) (*agent.Client, error) {
	id, err := identity.ForCalling(ctx, app, file, t.url.Host)
	if err != nil {
		return nil, err
	}
	client := agent.NewClient(id, t.client)
	client.Trusted = identity.Origins(t.url)
	return client, nil
}

// explain adds the next step to an error from the network.
func explain(app *cli.App, err error) error {
	var hint string
	status, _ := errors.AsType[*fetch.StatusError](err)
	_, unreachable := errors.AsType[*net.OpError](err)
	untrusted, _ := errors.AsType[*agent.UntrustedError](err)
	switch {
	case untrusted != nil:
		hint = app.Text("anp.hint.trust", "origin", untrusted.Origin)
	case errors.Is(err, fetch.ErrNotPublic):
		hint = app.Text("anp.hint.not_public")
	case errors.Is(err, agent.ErrNoIdentity):
		hint = app.Text("anp.hint.no_identity")
	case unreachable:
		hint = app.Text("anp.hint.unreachable")
	case status == nil:
		return err
	case status.StatusCode == http.StatusNotFound || status.StatusCode == http.StatusMethodNotAllowed:
		hint = app.Text("anp.hint.not_found")
	default:
		return explainRefusal(app, err)
	}
	return cli.Hint(err, hint)
}

// explainRefusal says in the reader's language why a server refused a signed
// request. It goes by the spec's code, since a peer's words are never translated.
func explainRefusal(app *cli.App, err error) error {
	status, ok := errors.AsType[*fetch.StatusError](err)
	if !ok {
		return err
	}
	code := auth.Challenge(status.Header)["error"]
	hint, ok := docs.Messages(app.Lang, "anp")["anp.refusal."+code]
	if ok {
		return cli.Hint(err, hint)
	}
	if status.StatusCode == http.StatusUnauthorized {
		return cli.Hint(err, app.Text("anp.hint.refused"))
	}
	return err
}
