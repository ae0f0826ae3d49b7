package anpcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"path/filepath"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/httpserve"
)

// identityFile returns file or, if that is empty, where the user's own
// identity is kept: outside any project, so that it is not committed.
func identityFile(file string) (string, error) {
	if file != "" {
		return file, nil
	}
	dir, err := cli.DataDir()
	return filepath.Join(dir, "anp-identity.json"), cli.CannotRun(err)
}

func loadIdentity(app *cli.App, file string) (*did.Identity, error) {
	file, err := identityFile(file)
	if err != nil {
		return nil, err
	}
	id, err := did.Load(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = cli.Hint(err, app.Text("anp.hint.no_identity"))
	}
	return id, cli.CannotRun(err)
}

// localhost returns the host by which a DID names a loopback listener.
func localhost(listener net.Listener) string {
	return fmt.Sprint("localhost:", listener.Addr().(*net.TCPAddr).Port)
}

// portOf returns the port of an identity on localhost.
func portOf(id *did.Identity) string { return cmp.Or((&url.URL{Host: id.Host()}).Port(), "80") }

// callerFor returns whom to call as: the identity in file, or else the user's
// own. It is nil if the user has none.
//
// The agent that is called must be able to fetch the caller's DID document. On
// a laptop no website serves it, so this command does, until ctx ends; and
// without a stored identity on localhost, it makes one for the occasion.
func callerFor(ctx context.Context, app *cli.App, file string, local bool) (*did.Identity, error) {
	id, err := loadIdentity(app, file)
	if err != nil && (file != "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, err
	}
	if file == "" && id != nil && fetch.IsLocalhost(id.Host()) != local {
		id = nil
	}
	switch {
	case id == nil && local:
		return guest(ctx, "guest")
	case id == nil || !fetch.IsLocalhost(id.Host()):
		return id, nil
	case !local:
		return nil, cli.CannotRun(cli.Hint(fmt.Errorf("a public agent cannot fetch the document of %s", id.DID), app.Text("anp.hint.no_identity")))
	}
	// The port may be taken, as when "anp serve" runs as the same identity.
	if listener, err := httpserve.Listen(portOf(id), nil); err == nil {
		go listener.Serve(ctx, id.Handler()) //nolint:errcheck // if it fails, the agent says that it found no document
	}
	return id, nil
}

// guest makes an identity on localhost, and serves its document until ctx ends.
func guest(ctx context.Context, name string) (*did.Identity, error) {
	listener, err := httpserve.Listen("0", nil)
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	id, err := did.New(localhost(listener), name)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	go listener.Serve(ctx, id.Handler()) //nolint:errcheck // as in callerFor
	return id, nil
}
