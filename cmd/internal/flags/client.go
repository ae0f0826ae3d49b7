// Package flags holds the flags that several commands share, so that a flag means
// the same everywhere: [Client] and [Timeout] to talk to a server, [Program] to
// name one, and [Server] to be one.
package flags

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

// Client holds the flags of a command that talks to a server: --header and --wire.
type Client struct {
	secrets  *secret.Set
	header   headerFlag
	wire     bool
	recorder func() *wire.Recorder
}

// NewClient adds the client flags to cmd.
func NewClient(app *cli.App, cmd *cobra.Command) *Client {
	c := &Client{secrets: &app.Secrets, header: headerFlag{}}
	cmd.Flags().VarP(c.header, "header", "H", "send this HTTP header to the server, as 'Name: value' (repeatable)")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if errors.Is(err, errHeader) {
			return errHeader // The parser's own message quotes the value, which may be a credential.
		}
		return err
	})
	cmd.Flags().BoolVar(&c.wire, "wire", false, "show the traffic on stderr")
	c.recorder = sync.OnceValue(func() *wire.Recorder {
		recorder := wire.NewRecorder(view.Traffic(app.Err))
		recorder.Secrets = c.secrets
		return recorder
	})
	return c
}

// Header returns what was given to --header.
func (c *Client) Header() http.Header {
	c.secrets.AddHeader(http.Header(c.header))
	return http.Header(c.header)
}

// Clone returns a copy whose headers can be changed for one server.
func (c *Client) Clone() *Client {
	clone := *c
	clone.header = headerFlag(http.Header(c.header).Clone())
	return &clone
}

// WithoutHeaders returns a copy for a peer that --header is not meant for.
func (c *Client) WithoutHeaders() *Client {
	clone := *c
	clone.header = headerFlag{}
	return &clone
}

// DefaultHeaders adds the headers that --header did not set. Call it before
// any other method.
func (c *Client) DefaultHeaders(headers map[string]string) {
	for name, value := range headers {
		if c.Header().Get(name) == "" {
			c.Header().Set(name, value)
		}
	}
}

// Recorder returns the recorder that prints traffic, or nil without --wire.
func (c *Client) Recorder() *wire.Recorder {
	if !c.wire {
		return nil
	}
	return c.recorder()
}

// Tap wraps the pipes of an MCP server that the command starts.
func (c *Client) Tap(pipe io.ReadWriteCloser) io.ReadWriteCloser {
	if !c.wire {
		return pipe
	}
	return c.recorder().Pipe(wire.Link{Protocol: wire.MCP, From: "you", To: "server"}, pipe)
}

// Transport wraps next with both flags. The headers go only to the origin of
// target, the URL that the user typed: never where a redirect or a link leads.
func (c *Client) Transport(protocol wire.Protocol, target string, next http.RoundTripper) http.RoundTripper {
	next = c.secrets.Transport(next)
	if c.wire {
		next = c.recorder().Transport(wire.Link{Protocol: protocol, From: "you"}, next)
	}
	typed, err := url.Parse(target)
	if err != nil || len(c.header) == 0 {
		return next
	}
	header := c.Header()
	withHeader := httpserve.TransportFunc(func(req *http.Request) (*http.Response, error) {
		req = req.Clone(req.Context())
		maps.Copy(req.Header, header)
		return next.RoundTrip(req)
	})
	return httpserve.ByOrigin(httpserve.Origins(typed), withHeader, next)
}

// HTTP returns a client on [Client.Transport] and Go's default transport.
func (c *Client) HTTP(protocol wire.Protocol, target string) *http.Client {
	return &http.Client{Transport: c.Transport(protocol, target, http.DefaultTransport)}
}

var errHeader = errors.New("write --header as 'Name: value', with the quotes")

type headerFlag http.Header

func (headerFlag) String() string { return "" }
func (headerFlag) Type() string   { return "header" }

func (h headerFlag) Set(line string) error {
	name, value, _ := strings.Cut(line, ":")
	name = strings.TrimSpace(name)
	value = strings.TrimSpace(value)
	if name == "" || value == "" || strings.ContainsAny(name, " =") {
		return errHeader
	}
	http.Header(h).Add(name, value)
	return nil
}

// Timeout adds --timeout to cmd. It refuses zero, so that every wait ends.
func Timeout(cmd *cobra.Command, value *time.Duration, byDefault time.Duration) {
	*value = byDefault
	cmd.Flags().Var((*timeoutFlag)(value), "timeout", "the longest wait for each reply")
}

type timeoutFlag time.Duration

func (t *timeoutFlag) String() string { return time.Duration(*t).String() }
func (t *timeoutFlag) Type() string   { return "duration" }

func (t *timeoutFlag) Set(text string) error {
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return errors.New("--timeout must be more than zero and have a unit, such as 30s or 2m")
	}
	*t = timeoutFlag(duration)
	return nil
}
