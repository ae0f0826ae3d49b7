// Package flags holds the flags that several commands share, so that a flag means
// the same everywhere: [Client] to talk to a server, [Server] to be one.
package flags

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/wire"
)

// Client holds the flags of a command that talks to a server: --header and --wire.
type Client struct {
	header   headerFlag
	wire     bool
	recorder func() *wire.Recorder
}

// NewClient adds the client flags to cmd.
func NewClient(app *cli.App, cmd *cobra.Command) *Client {
	c := &Client{header: headerFlag{}}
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
		recorder.Secret = slices.Collect(maps.Keys(c.header))
		return recorder
	})
	return c
}

// Header returns what was given to --header.
func (c *Client) Header() http.Header { return http.Header(c.header) }

// DefaultHeaders adds the headers that --header did not set. Call it before
// any other method.
func (c *Client) DefaultHeaders(headers map[string]string) {
	for name, value := range headers {
		if header := http.Header(c.header); header.Get(name) == "" {
			header.Set(name, value)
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
	if c.wire {
		next = c.recorder().Transport(protocol, "you", next)
	}
	origin, err := url.Parse(target)
	if err != nil || len(c.header) == 0 {
		return next
	}
	return withHeader{origin, http.Header(c.header), next}
}

// HTTP returns a client on [Client.Transport] and Go's default transport.
func (c *Client) HTTP(protocol wire.Protocol, target string) *http.Client {
	return &http.Client{Transport: c.Transport(protocol, target, http.DefaultTransport)}
}

type withHeader struct {
	origin *url.URL
	header http.Header
	next   http.RoundTripper
}

func (t withHeader) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Scheme == t.origin.Scheme && strings.EqualFold(req.URL.Host, t.origin.Host) {
		req = req.Clone(req.Context())
		maps.Copy(req.Header, t.header)
	}
	return t.next.RoundTrip(req)
}

var errHeader = errors.New("write --header as 'Name: value', with the quotes")

type headerFlag http.Header

func (headerFlag) String() string { return "" }
func (headerFlag) Type() string   { return "header" }

func (h headerFlag) Set(line string) error {
	name, value, _ := strings.Cut(line, ":")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if name == "" || value == "" || strings.ContainsAny(name, " =") {
		return errHeader
	}
	http.Header(h).Add(name, value)
	return nil
}
