// Package identity decides which DID a command uses.
//
// A command that calls an agent uses [ForCalling] or [SigningClient]. A command
// that serves as a DID uses [ServerFlags], in server.go.
package identity

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
)

// File returns file or, if that is empty, the path of the user's own identity.
// That path is outside every project, so the key is not committed by mistake.
func File(file string) (string, error) {
	if file != "" {
		return file, nil
	}
	dir, err := cli.DataDir()
	return filepath.Join(dir, "anp-identity.json"), cli.CannotRun(err)
}

// Load reads the identity in file, or the user's own if file is empty.
func Load(app *cli.App, file string) (*did.Identity, error) {
	file, err := File(file)
	if err != nil {
		return nil, err
	}
	saved, err := os.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = cli.Hint(err, app.Text("anp.hint.no_identity"))
	}
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	defer saved.Close()
	const maxFile = 64 << 10 // A real one has about 200 bytes.
	data, err := io.ReadAll(io.LimitReader(saved, maxFile))
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	id, err := did.Read(bytes.NewReader(decode.Text(data)), file)
	return id, cli.CannotRun(err)
}

// OpenNonces opens the record of what owner, an origin or a DID, has accepted. It
// is in the user's data folder, so that nothing is accepted again after a restart.
func OpenNonces(app *cli.App, owner string) (*auth.FileNonces, error) {
	dir, err := noncesDir()
	var nonces *auth.FileNonces
	if err == nil {
		nonces, err = auth.OpenFileNonces(dir, owner)
	}
	if err != nil {
		err = fmt.Errorf("cannot keep the record of accepted requests: %w", err)
		return nil, cli.CannotRun(cli.Hint(err, app.Text("anp.hint.nonces")))
	}
	return nonces, nil
}

func noncesDir() (string, error) {
	dir, err := cli.DataDir()
	return filepath.Join(dir, "anp-nonces"), err
}

// TrimDID removes what people often paste along with a DID: spaces, and the
// "#key-1" at the end of a key id.
func TrimDID(pasted string) string {
	id, _, _ := strings.Cut(strings.TrimSpace(pasted), "#")
	return id
}

// ForCalling returns the identity to sign with when calling a server on host:
// the one in file, or else the user's own. It returns nil if the user has none
// that this server could verify.
//
// The server must be able to fetch the caller's DID document. No website serves
// the document of a DID on localhost, so this process does, until ctx ends. That
// document lists the given services. If the server is on localhost and the user
// has no identity there, ForCalling makes a temporary one.
func ForCalling(ctx context.Context, app *cli.App, file, host string, services ...did.Service) (*did.Identity, error) {
	serverIsLocal := fetch.IsLocalhost(host)
	id, err := Load(app, file)
	if file == "" {
		missing := errors.Is(err, fs.ErrNotExist)
		unsuitable := err == nil && fetch.IsLocalhost(id.Host()) != serverIsLocal
		if missing || unsuitable {
			if serverIsLocal {
				return Temporary(ctx, "guest", services...)
			}
			return nil, nil
		}
	}
	if err != nil || !fetch.IsLocalhost(id.Host()) {
		return id, err
	}
	if !serverIsLocal {
		err := fmt.Errorf("a public agent cannot fetch the document of %s", id.DID)
		return nil, cli.CannotRun(cli.Hint(err, app.Text("anp.hint.no_identity")))
	}
	// If the port is taken, "anp serve" may be running as the same identity.
	listener, err := httpserve.Listen(portOf(id), nil)
	if err == nil {
		go publish(ctx, listener, id, services)
	}
	return id, nil
}

// Temporary makes an identity on localhost, with name in its DID, and serves its
// document until ctx ends.
func Temporary(ctx context.Context, name string, services ...did.Service) (*did.Identity, error) {
	listener, err := httpserve.Listen("0", nil)
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	id, err := did.New(HostOf(listener), name)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	go publish(ctx, listener, id, services)
	return id, nil
}

func publish(ctx context.Context, listener *httpserve.Listener, id *did.Identity, services []did.Service) {
	// If this fails, the server that we call reports that it found no document.
	_ = listener.Serve(ctx, id.Handler(services...))
}

// HostOf returns the host that a DID uses for a loopback listener.
func HostOf(listener net.Listener) string {
	return fmt.Sprint("localhost:", listener.Addr().(*net.TCPAddr).Port)
}

// portOf returns the port of an identity on localhost.
func portOf(id *did.Identity) string {
	_, port, err := net.SplitHostPort(id.Host())
	if err != nil {
		return "80"
	}
	return port
}

// SigningClient returns a copy of client that signs as the identity that
// [ForCalling] chooses. target is the URL that the user typed. The client
// refuses to send to another origin, with an [*agent.UntrustedError], so a
// server's documents cannot make us sign a request to somebody else.
func SigningClient(ctx context.Context, app *cli.App, file, target string, client *http.Client) (*http.Client, error) {
	typed, err := httpserve.ParseURL(target)
	if err != nil {
		return nil, cli.Usagef("%w", err)
	}
	id, err := ForCalling(ctx, app, file, typed.Host)
	if err != nil {
		return nil, err
	}
	if id == nil {
		return nil, cli.CannotRun(cli.Hint(agent.ErrNoIdentity, app.Text("anp.hint.no_identity")))
	}
	signing := auth.NewClient(id, client)
	refuse := httpserve.Refuse(func(u *url.URL) error {
		return &agent.UntrustedError{Description: httpserve.Origin(typed), Origin: httpserve.Origin(u)}
	})
	signing.Transport = httpserve.ByOrigin(Origins(typed), signing.Transport, refuse)
	return signing, nil
}

// Origins returns the origins that the user meant by typing this URL. A server
// on this machine has two names, and its documents may use either.
func Origins(typed *url.URL) []string {
	if fetch.IsLocalhost(typed.Host) {
		return httpserve.Origins(typed, "localhost", "127.0.0.1")
	}
	return httpserve.Origins(typed)
}
