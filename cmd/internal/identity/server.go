package identity

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub/natshub"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/mcp/httpserve"
)

// ServerFlags are the flags of a server that has a DID and verifies its callers.
type ServerFlags struct {
	IDFile string // what was given to --id

	app     *cli.App
	cmd     *cobra.Command
	server  *flags.Server
	addr    string
	allow   []string
	natsURL string
}

// NewServerFlags adds --id, --addr, --allow and --public-url to cmd.
func NewServerFlags(app *cli.App, cmd *cobra.Command) *ServerFlags {
	f := &ServerFlags{app: app, cmd: cmd, server: flags.NewServer(app, cmd)}
	cmd.Flags().StringVar(&f.IDFile, "id", "", "serve as the identity in this `file` (default: a new one on localhost)")
	cmd.Flags().StringVar(&f.addr, "addr", "", "listen on this `address`: PORT (loopback) or HOST:PORT")
	cmd.Flags().StringSliceVar(&f.allow, "allow", nil, "let in only this `DID` (repeatable; default: any DID that is proven)")
	return f
}

// AddNATS adds --nats to the command, with the given help text.
func (f *ServerFlags) AddNATS(usage string) {
	f.cmd.Flags().StringVar(&f.natsURL, "nats", "", usage)
}

// A Server is an open port and the identity that is served on it.
type Server struct {
	Identity *did.Identity
	Origin   string        // the origin that callers sign for
	Auth     *auth.Options // how to verify callers, and which to let in
	Logger   *slog.Logger
	NATS     *natshub.Conn // nil without --nats

	app       *cli.App
	flags     *flags.Server
	listener  *httpserve.Listener
	nonceFile *auth.FileNonces // nil with --nats
}

// Listen opens the port. Without --id it makes an identity with name in its DID.
// Close the server when you are done.
func (f *ServerFlags) Listen(name string) (*Server, error) {
	allow, err := f.allowList()
	if err != nil {
		return nil, err
	}
	origin, err := f.publicOrigin()
	if err != nil {
		return nil, err
	}
	var id *did.Identity
	if f.IDFile != "" {
		id, err = Load(f.app, f.IDFile)
		if err != nil {
			return nil, err
		}
	}
	addr, err := f.address(id, origin)
	if err != nil {
		return nil, cli.CannotRun(cli.Hint(err, f.app.Text("anp.hint.go_public")))
	}

	f.server.Open = true // Callers prove a DID, so they need no bearer token.
	listener, err := f.server.Listen(addr)
	if err != nil {
		return nil, err
	}
	if id == nil {
		host := HostOf(listener)
		if origin != "" { // Callers reach us through a proxy on this machine.
			host = strings.TrimPrefix(origin, "http://")
			host = strings.Replace(host, "127.0.0.1", "localhost", 1) // A DID needs a name.
		}
		id, err = did.New(host, name)
		if err != nil {
			return nil, cli.CannotRun(errors.Join(err, listener.Close()))
		}
	}
	if origin == "" {
		origin = id.Origin()
	}
	listener.URL = origin

	s := &Server{Identity: id, Origin: origin, Logger: f.server.Logger, app: f.app, flags: f.server, listener: listener}
	s.Auth = &auth.Options{
		Resolver: did.NewResolver(fetch.For(id.Host()), nil),
		Allow:    allow,
		Observe:  s.logVerification,
	}
	if err := f.openNonces(s); err != nil {
		s.Close()
		return nil, err
	}
	s.Logger.Info("identity", "did", id.DID)
	return s, nil
}

// openNonces gives s its record of accepted requests: in NATS, or else in files.
func (f *ServerFlags) openNonces(s *Server) error {
	var err error
	if !f.cmd.Flags().Changed("nats") {
		s.nonceFile, err = OpenNonces(f.app, s.Origin)
		s.Auth.Nonces = s.nonceFile
		return err
	}
	if f.natsURL == "" { // as from --nats "$UNSET"
		return cli.Usagef("--nats needs a URL, such as nats://localhost:4222")
	}
	f.app.Secrets.Add(os.Getenv("NATS_PASSWORD"))
	s.NATS, err = natshub.Connect(f.cmd.Context(), f.natsURL, s.Logger, natsCredentials()...)
	if err != nil {
		return cli.CannotRun(cli.Hint(err, f.app.Text("anp.hint.nats")))
	}
	s.Auth.Nonces = s.NATS
	if dir, err := noncesDir(); err == nil {
		auth.RemoveFileNonces(dir, s.Origin)
	}
	return nil
}

// natsCredentials come from the environment, because everyone who lists the
// machine's processes can read a flag.
func natsCredentials() []nats.Option {
	options := []nats.Option{nats.UserInfo(os.Getenv("NATS_USER"), os.Getenv("NATS_PASSWORD"))}
	file := os.Getenv("NATS_CREDS")
	if file != "" {
		options = append(options, nats.UserCredentials(file))
	}
	return options
}

// Serve prints the server's origin with path added, as the first line of stdout,
// and serves handler until ctx ends.
func (s *Server) Serve(ctx context.Context, path string, handler http.Handler) error {
	return s.flags.Serve(ctx, s.listener, path, httpserve.Guard(s.Origin, handler))
}

// Close releases what [ServerFlags.Listen] opened.
func (s *Server) Close() {
	s.listener.Close()
	if s.NATS != nil {
		s.NATS.Close()
	}
	if s.nonceFile != nil {
		s.nonceFile.Close()
	}
}

func (s *Server) logVerification(_ context.Context, report *auth.Report) {
	if err := report.Err(); err != nil {
		s.Logger.Warn("refused", "error", s.app.ErrorText(err))
		return
	}
	s.Logger.Info("verified", "caller", report.DID)
}

// allowList reads --allow. It returns nil if every proven DID may call.
func (f *ServerFlags) allowList() (func(id string) bool, error) {
	if f.allow == nil {
		return nil, nil
	}
	if len(f.allow) == 0 { // as from --allow "$UNSET"
		return nil, cli.Usagef("--allow needs a DID")
	}
	var ids []string
	for _, pasted := range f.allow {
		id := TrimDID(pasted)
		if _, err := did.Parse(id); err != nil {
			return nil, cli.Usagef("--allow: %w", err)
		}
		ids = append(ids, id)
	}
	return auth.AllowList(ids...), nil
}

// publicOrigin reads --public-url. It returns "" if the flag was not given.
func (f *ServerFlags) publicOrigin() (string, error) {
	if f.server.PublicURL == "" {
		return "", nil
	}
	u, err := httpserve.ParseURL(f.server.PublicURL)
	if err == nil && len(u.Path) <= 1 && fetch.OriginOf(u) == fetch.Origin(u.Host) {
		return fetch.OriginOf(u), nil
	}
	return "", cli.Usagef("--public-url must be an HTTPS origin, such as https://api.example.com, or http://localhost:PORT")
}

// address returns where to listen as id, or as a new identity if id is nil.
// publicOrigin is the origin of a proxy in front of the server, or "".
//
// A server with an identity on localhost fetches documents from localhost when
// its callers ask it to. So callers on other machines must not reach it.
func (f *ServerFlags) address(id *did.Identity, publicOrigin string) (string, error) {
	if id != nil && !fetch.IsLocalhost(id.Host()) {
		return f.addr, nil
	}
	host, port, err := net.SplitHostPort(f.addr)
	if err != nil {
		port = f.addr
	}
	onLoopback := host == "" || fetch.IsLocalhost(host)
	if !onLoopback || strings.HasPrefix(publicOrigin, "https:") {
		return "", errors.New("an identity on localhost is served on loopback, and nowhere else")
	}
	if id == nil || publicOrigin == id.Origin() { // In the second case the proxy has the identity's port.
		return f.addr, nil
	}
	if port != "" && port != portOf(id) {
		return "", fmt.Errorf("the identity is on %s, and cannot be served on port %s", id.Host(), port)
	}
	return net.JoinHostPort(host, portOf(id)), nil
}
