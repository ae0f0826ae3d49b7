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
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/wire"
)

// memberFlags are the flags of a command that joins a hub.
type memberFlags struct {
	app  *cli.App
	file string
	wire bool
}

func newMemberFlags(app *cli.App, cmd *cobra.Command) *memberFlags {
	f := &memberFlags{app: app}
	cmd.Flags().StringVar(&f.file, "id", "", "join as the identity in this `file` (default: yours, or a new one for a hub on localhost)")
	cmd.Flags().BoolVar(&f.wire, "wire", false, "show the traffic on stderr")
	return f
}

type member struct {
	*hub.Agent
	url, did string
}

// hubURL reads a hub's address as a person types it.
func hubURL(typed string) (*url.URL, error) {
	located, err := agent.Locate(strings.NewReplacer("ws://", "http://", "wss://", "https://").Replace(typed))
	if err != nil {
		return nil, cli.Usagef("%q is not a hub's address, such as localhost:8080 or wss://hub.example", typed)
	}
	u, _ := url.Parse(strings.TrimSuffix(located, agent.DiscoveryPath)) // Locate has parsed it
	if fetch.IsLocalhost(u.Host) && u.Port() != "" {
		u.Host = "localhost:" + u.Port() // the name that such a hub goes by, and so the one to sign
	}
	return u, nil
}

// join connects to the hub that the user typed. name goes into a new identity.
func (f *memberFlags) join(ctx context.Context, typed, name string, opts *hub.AgentOptions) (m member, err error) {
	u, err := hubURL(typed)
	if err != nil {
		return m, err
	}
	m.url = u.String()
	local := fetch.IsLocalhost(u.Host)
	var id *did.Identity
	if local && f.file == "" {
		id, err = identity.Temporary(ctx, name) // a DID joins once, so each terminal needs its own
	} else if id, err = identity.ForCalling(ctx, f.app, f.file, u.Host); id == nil && err == nil {
		err = cli.CannotRun(explain(f.app, agent.ErrNoIdentity))
	}
	if err != nil {
		return m, err
	}
	if f.wire {
		recorder := wire.NewRecorder(view.Traffic(f.app.Err))
		opts.Wrap = func(conn hub.Conn) hub.Conn {
			return recorder.Socket(wire.Link{Protocol: wire.ANP, From: "you", To: "hub"}, conn)
		}
	}
	m.did = id.DID
	m.Agent, err = hub.Join(ctx, m.url, id, opts)
	if _, unreachable := errors.AsType[*net.OpError](err); unreachable {
		return m, cli.Hint(err, f.app.Text("anp.hub.unreachable"))
	}
	return m, err
}
