// Package mcpclient connects a command to the MCP server that its command line
// names, with the user's saved login, and explains what goes wrong.
package mcpclient

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/oauth"
	"example.com/protocols/mcp/process"
	"example.com/protocols/mcp/secret"
)

// maxStrayLines is how many lines that are not JSON-RPC are shown for one session.
const maxStrayLines = 5

// A Server is the MCP server that a command line names. If it names none, it
// is our calculator. Call [Server.Parse] on the arguments, then [Server.Connect].
type Server struct {
	Program *flags.Program
	Client  *flags.Client
	Timeout time.Duration

	// Label names the server in errors, if it is one of several.
	Label string
	// Elicitation tells the server that it may ask the user questions.
	Elicitation bool
	// ShowStderr shows a child's stderr even without --wire.
	ShowStderr bool

	app      *cli.App
	revision string

	// These are set by the first Connect.
	target  *flags.Target
	schemas *outputSchemas
	log     *callLog
}

// New adds the flags that name and reach a server to cmd.
func New(app *cli.App, cmd *cobra.Command) *Server {
	s := &Server{
		Program: flags.NewProgram(app, cmd).WithConfig(),
		Client:  flags.NewClient(app, cmd),
		app:     app,
	}
	flags.Timeout(cmd, &s.Timeout, time.Minute)
	cmd.Flags().StringVar(&s.revision, "revision", "", "ask for this protocol revision (default the newest)")
	revisions := cobra.FixedCompletions(revision.All(), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("revision", revisions) // The flag exists.
	return s
}

// Try starts or dials target, opens a session and closes it. If that fails, its
// error has the cause and the next step, like that of [Server.Connect].
func Try(ctx context.Context, app *cli.App, target flags.Target, timeout time.Duration) error {
	s := New(app, &cobra.Command{}) // No flag is given.
	s.Timeout = timeout
	s.use(target)
	session, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	return session.Close()
}

// Parse takes the server's URL or command from args, and returns the rest.
func (s *Server) Parse(args []string) (rest []string, err error) {
	rest = s.Program.TakeURL(s.Program.Parse(args))
	revisions := revision.All()
	if s.revision != "" && !slices.Contains(revisions, s.revision) {
		return nil, fmt.Errorf("no revision %q: choose from %s", s.revision, strings.Join(revisions, ", "))
	}
	return rest, s.Program.Validate()
}

// Given reports whether the command line names a server.
func (s *Server) Given() bool { return s.Program.Given() }

// Each returns a Server for each one that the command line names, or else s itself.
func (s *Server) Each() []*Server {
	programs := s.Program.Each()
	if len(programs) <= 1 {
		return []*Server{s}
	}
	var servers []*Server
	for _, program := range programs {
		one := *s
		one.Program = program
		one.Client = s.Client.Clone() // An entry's headers are for its own server.
		one.Label = cmp.Or(program.EntryName(), secret.URL(program.URL), "--config")
		if len(program.Command) > 0 {
			one.Label = program.Command[0]
		}
		servers = append(servers, &one)
	}
	return servers
}

// Connect reaches the server, and the caller closes the session. It can be
// called again to reconnect, once the first call has returned.
func (s *Server) Connect(ctx context.Context) (*host.Session, error) {
	if err := s.resolve(); err != nil {
		return nil, cli.CannotRun(err)
	}
	server := host.Server{Command: s.target.Command, Env: s.target.Env, Dir: s.target.Dir, URL: s.target.URL}
	opts := s.options()
	stop := s.explainLongWait(ctx, opts)
	session, err := host.Connect(ctx, server, opts)
	stop()
	if err != nil {
		return nil, s.explainConnectError(err)
	}
	got := session.InitializeResult().ProtocolVersion
	if s.revision != "" && got != s.revision {
		s.app.Say("mcphost.other_revision", "want", s.revision, "got", got)
	}
	return session, nil
}

func (s *Server) resolve() error {
	if s.target != nil {
		return nil
	}
	target, err := s.Program.Resolve()
	if err != nil {
		return err
	}
	if !s.Given() {
		target.Command, err = cli.Calculator()
		if err != nil {
			return err
		}
		if s.revision == "" { // Our calculator speaks the newest, however slowly it starts.
			s.revision = revision.All()[0]
		}
	}
	s.use(target)
	return nil
}

func (s *Server) use(target flags.Target) {
	s.Client.DefaultHeaders(target.Headers)
	s.target = &target
	s.schemas = &outputSchemas{}
	s.log = &callLog{}
}

func (s *Server) options() *host.Options {
	strayLines := 0
	opts := &host.Options{
		HTTPClient:  WithLogin(s.Client, wire.MCP, s.target.URL),
		Tap:         s.Client.Tap,
		Secrets:     &s.app.Secrets,
		Revision:    s.revision,
		Timeout:     s.Timeout,
		Elicitation: s.Elicitation,
		Checker:     s.schemas,
		Stderr:      io.Discard,
		RawStderr:   s.log,
		Logger:      slog.New(slog.NewTextHandler(s.app.Secrets.Writer(s.app.Err), &slog.HandlerOptions{Level: slog.LevelError})),
		Stray: func(line string) {
			strayLines++
			if strayLines <= maxStrayLines {
				s.app.Say("mcphost.stray", "line", term.Truncate(strings.ToValidUTF8(process.DecodeLog(line), "\uFFFD"), 200))
			}
		},
	}
	if s.showsStderr() {
		opts.Stderr = term.SafeWriter(s.app.Err)
	}
	return opts
}

// Logins returns the place where the user's logins are saved.
func Logins() (oauth.Store, error) {
	dir, err := cli.DataDir()
	return oauth.Store{Dir: filepath.Join(dir, "logins")}, err
}

// WithLogin is [flags.Client.HTTP] with the user's saved login for the server at
// serverURL. An Authorization header on the command line takes the login's place.
func WithLogin(given *flags.Client, protocol wire.Protocol, serverURL string) *http.Client {
	client := given.HTTP(protocol, serverURL)
	logins, err := Logins() // It fails without a home folder, and then nothing has been saved.
	if err == nil && given.Header().Get("Authorization") == "" {
		client.Transport = logins.Transport(serverURL, client.Transport)
	}
	return client
}
