package flags

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/tune"
	"example.com/protocols/mcp/httpserve"
)

// TokensVar names the environment variable that holds a server's bearer
// tokens. A flag would show them to everyone who lists processes.
const TokensVar = "PROTOCOLS_TOKENS"

// TokensHelp explains TokensVar, for the help of a command that reads it.
const TokensHelp = `Beyond loopback, callers need bearer tokens. Name each caller and their token
in the environment: ` + TokensVar + `='alice=TOKEN,bob=TOKEN'.`

// Server holds the settings of a command that serves HTTP. Call Listen, build
// the handler from the Options and the listener's URL, then call Serve.
//
// A server that takes no bearer tokens sets Open before it listens.
type Server struct {
	httpserve.Options
	app *cli.App
}

// NewServer adds --public-url to cmd.
func NewServer(app *cli.App, cmd *cobra.Command) *Server {
	s := &Server{app: app}
	cmd.Flags().StringVar(&s.PublicURL, "public-url", "", "the `URL` that clients use, when behind a proxy")
	return s
}

// Listen fills in the logger and the tokens, and opens addr.
func (s *Server) Listen(addr string) (listener *httpserve.Listener, err error) {
	s.Logger = s.app.Logger()
	tokensHint := s.app.Text("serve.tokens", "variable", TokensVar)
	if !s.Open {
		if s.Tokens, err = httpserve.ParseTokens(os.Getenv(TokensVar)); err != nil {
			return nil, cli.CannotRun(cli.Hint(fmt.Errorf("the environment variable %s: %w", TokensVar, err), tokensHint))
		}
	}
	listener, err = httpserve.Listen(addr, &s.Options)
	if errors.Is(err, httpserve.ErrNoTokens) {
		err = cli.Hint(err, tokensHint)
	} else if _, ok := errors.AsType[*os.SyscallError](err); ok {
		err = cli.Hint(err, s.app.Text("serve.port"))
	}
	return listener, cli.CannotRun(err)
}

// Serve prints the server's URL with path added, as the first line of stdout,
// and serves handler until ctx ends.
func (s *Server) Serve(ctx context.Context, listener *httpserve.Listener, path string, handler http.Handler) error {
	tune.Server()
	s.app.Printf("%s%s\n", listener.URL, path)
	s.app.Say("serve.ready", "address", listener.Addr().String())
	return listener.Serve(ctx, handler)
}
