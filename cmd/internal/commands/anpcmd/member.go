package anpcmd

import (
	"context"
	"errors"
	"net"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/layers/wire"
)

// memberFlags are the flags of a command that joins a hub.
type memberFlags struct {
	*clientFlags
	app  *cli.App
	file string
}

func newMemberFlags(app *cli.App, cmd *cobra.Command) *memberFlags {
	f := &memberFlags{clientFlags: newClientFlags(app, cmd), app: app}
	cmd.Flags().StringVar(&f.file, "id", "", "join as the identity in this `file` (default: yours, or a new one for a hub on localhost)")
	return f
}

// A member is an identity and the hub that it is about to join.
type member struct {
	flags     *memberFlags
	hubURL    *url.URL
	id        *did.Identity
	temporary bool // id was made for this run
}

// locateHub reads a hub's address as a person types it. It also returns the entry
// with which a DID document names that hub.
func locateHub(typed string) (*url.URL, did.Service, error) {
	located, err := agent.Locate(strings.NewReplacer("ws://", "http://", "wss://", "https://").Replace(typed))
	if err != nil {
		return nil, did.Service{}, cli.Usagef("%q is not a hub's address, such as localhost:8080 or wss://hub.example", typed)
	}
	u, _ := url.Parse(strings.TrimSuffix(located, agent.DiscoveryPath)) // Locate has parsed it.
	if fetch.IsLocalhost(u.Host) && u.Port() != "" {
		u.Host = "localhost:" + u.Port() // A local hub checks signatures against this name.
	}
	service, err := hub.MessageService(u.String())
	return u, service, err
}

// newMember chooses the identity to join with. name goes into a new identity. A
// document that this process serves names the hub, and is served until ctx ends.
func (f *memberFlags) newMember(ctx context.Context, typedHub, name string) (*member, error) {
	u, service, err := locateHub(typedHub)
	if err != nil {
		return nil, err
	}
	// A DID can join only once, so on one machine each terminal needs its own.
	m := &member{flags: f, hubURL: u, temporary: f.file == "" && fetch.IsLocalhost(u.Host)}
	if m.temporary {
		m.id, err = identity.Temporary(ctx, name, service)
	} else {
		m.id, err = identity.ForCalling(ctx, f.app, f.file, u.Host, service)
	}
	if err != nil {
		return nil, err
	}
	if m.id == nil {
		return nil, cli.CannotRun(explain(f.app, agent.ErrNoIdentity))
	}
	return m, nil
}

// join connects to the hub. ctx limits only the joining.
func (m *member) join(ctx context.Context, options *hub.AgentOptions) (*hub.Agent, error) {
	options.Header = m.flags.Header()
	recorder := m.flags.Recorder()
	if recorder != nil {
		options.Wrap = func(conn hub.Conn) hub.Conn {
			return recorder.Socket(wire.Link{Protocol: wire.ANP, From: "you", To: "hub"}, conn)
		}
	}
	joined, err := hub.Join(ctx, m.hubURL.String(), m.id, options)
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return nil, cli.Hint(err, m.flags.app.Text("anp.hub.unreachable"))
	}
	return joined, explainRefusal(m.flags.app, err)
}
