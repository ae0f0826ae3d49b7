package anpcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/mcp/httpserve"
)

// siteFlags are the flags of a server that has a DID and verifies its callers.
type siteFlags struct {
	app        *cli.App
	server     *flags.Server
	file, addr string
	allow      []string
}

func newSiteFlags(app *cli.App, cmd *cobra.Command) *siteFlags {
	f := &siteFlags{app: app, server: flags.NewServer(app, cmd)}
	cmd.Flags().StringVar(&f.file, "id", "", "serve as the identity in this `file` (default: a new one on localhost)")
	cmd.Flags().StringVar(&f.addr, "addr", "", "listen on this `address`: PORT (loopback) or HOST:PORT")
	cmd.Flags().StringSliceVar(&f.allow, "allow", nil, "let in only this `DID` (repeatable; default: any DID that is proven)")
	return f
}

// A site is an open port, whose URL is the origin that callers sign for.
type site struct {
	listener *httpserve.Listener
	id       *did.Identity
	auth     *auth.Options
}

// listen opens the port. Without --id it makes an identity with the given name.
func (f *siteFlags) listen(name string) (s site, err error) {
	for i, id := range f.allow {
		f.allow[i] = didOf(id)
		if _, err := did.Parse(f.allow[i]); err != nil {
			return s, cli.Usagef("--allow: %w", err)
		}
	}
	if f.allow != nil && len(f.allow) == 0 { // as from --allow "$UNSET"
		return s, cli.Usagef("--allow needs a DID")
	}
	if u, err := url.Parse(f.server.PublicURL); f.server.PublicURL != "" && (err != nil || u.Scheme != "https" || len(u.Path) > 1) {
		return s, cli.Usagef("--public-url must be an HTTPS origin, such as https://api.example.com")
	}
	if f.file != "" {
		if s.id, err = loadIdentity(f.app, f.file); err != nil {
			return s, err
		}
	}
	if s.id == nil || fetch.IsLocalhost(s.id.Host()) {
		if err := f.keepLocal(s.id); err != nil {
			return s, cli.CannotRun(cli.Hint(err, f.app.Text("anp.hint.go_public")))
		}
	}
	f.server.Open = true // callers prove a DID instead of a token
	if s.listener, err = f.server.Listen(f.addr); err != nil {
		return s, err
	}
	if s.id == nil {
		if s.id, err = did.New(localhost(s.listener), name); err != nil {
			return s, errors.Join(err, s.listener.Close())
		}
	}
	origin, _ := url.Parse(cmp.Or(f.server.PublicURL, s.id.Origin()))
	s.listener.URL = fetch.OriginOf(origin)

	log := f.server.Logger
	log.Info("identity", "did", s.id.DID)
	s.auth = &auth.Options{
		Resolver: did.NewResolver(fetch.For(s.id.Host()), nil),
		Observe: func(_ context.Context, r *auth.Report) {
			if r.Err() != nil {
				log.Warn("refused", "error", r.Err())
			} else {
				log.Info("verified", "caller", r.DID)
			}
		},
	}
	if f.allow != nil {
		s.auth.Allow = auth.AllowList(f.allow...)
	}
	return s, nil
}

// keepLocal settles the address for an identity on localhost, or for a new one
// if id is nil. Such a server fetches from localhost for its callers, so other
// machines must not be among them.
func (f *siteFlags) keepLocal(id *did.Identity) error {
	host, port, err := net.SplitHostPort(f.addr)
	if err != nil {
		port = f.addr
	}
	if f.server.PublicURL != "" || (host != "" && !fetch.IsLocalhost(host)) {
		return errors.New("an identity on localhost is served on loopback, and nowhere else")
	}
	if id != nil && cmp.Or(port, portOf(id)) != portOf(id) {
		return fmt.Errorf("the identity is on %s, and cannot be served on port %s", id.Host(), port)
	}
	if id != nil {
		f.addr = net.JoinHostPort(host, portOf(id))
	}
	return nil
}
