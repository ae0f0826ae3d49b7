package probe

// This file opens an MCP connection on each of the three transports.

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/secret"
)

// A dialer sets up the transport of a connection, and sends no MCP message.
type dialer func(ctx context.Context) (*MCP, error)

// MCPStdio starts a program and opens a connection to it. An empty revision
// means the newest that the server speaks.
func (p Probe) MCPStdio(ctx context.Context, prog Program, wanted string) (*MCP, error) {
	return connect(ctx, wanted, func(ctx context.Context) (*MCP, error) {
		proc, err := p.Start(ctx, prog)
		if err != nil {
			return nil, err
		}
		write := func(ctx context.Context, line string) Reply {
			proc.writeLine(ctx, line)
			return Reply{Sent: line}
		}
		m := &MCP{Transport: Stdio, probe: p, process: proc, close: proc.Close}
		m.useDuplex(write, proc.readLine)
		return m, nil
	})
}

// MCPHTTP opens a connection to a Streamable HTTP endpoint.
func (p Probe) MCPHTTP(ctx context.Context, address, wanted string) (*MCP, error) {
	return connect(ctx, wanted, func(ctx context.Context) (*MCP, error) {
		m := &MCP{Transport: StreamableHTTP, URL: address, probe: p}
		m.close = func() { m.deleteSession(ctx) }
		return m, nil
	})
}

// MCPSSE opens a connection on the deprecated HTTP+SSE transport. There the
// responses come on one long GET, whose first event says where to POST requests.
func (p Probe) MCPSSE(ctx context.Context, address, wanted string) (*MCP, error) {
	base, err := httpserve.ParseURL(address)
	if err != nil {
		return nil, err
	}
	return connect(ctx, cmp.Or(wanted, revision.Handshake), func(ctx context.Context) (*MCP, error) {
		read, stop := p.subscribe(ctx, address)
		endpoint, err := p.readEndpoint(ctx, base, read)
		if err != nil {
			stop()
			return nil, err
		}
		write := func(ctx context.Context, message string) Reply {
			r := p.Do(ctx, Request{URL: endpoint.String(), Body: message})
			if r.Status == http.StatusNotFound || r.Status == http.StatusMethodNotAllowed {
				got := fmt.Sprintf("endpoint %s%s → HTTP %d", httpserve.Origin(endpoint), endpoint.EscapedPath(), r.Status)
				r.Err = &check.Problem{Evidence: check.Evidence{Cause: diagnose.DeadEndpoint, Sent: r.Sent, Got: got}}
			}
			return r
		}
		m := &MCP{Transport: HTTPSSE, URL: address, probe: p, close: stop}
		m.useDuplex(write, read)
		return m, nil
	})
}

// A reader returns the next line or event.
type reader = func(ctx context.Context) (string, error)

func (p Probe) readEndpoint(ctx context.Context, base *url.URL, read reader) (*url.URL, error) {
	ctx, cancel := p.WithTimeout(ctx)
	defer cancel()
	link, err := read(ctx)
	if err != nil {
		return nil, err
	}
	endpoint, err := base.Parse(link)
	return endpoint, secret.Error(err)
}

// subscribe reads an event stream in the background, until stop is called.
func (p Probe) subscribe(ctx context.Context, address string) (read reader, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	events := make(chan string) // never closed
	done := make(chan struct{})
	request := Request{
		URL:       address,
		Header:    map[string]string{"Accept": "text/event-stream"},
		longLived: true,
		OnEvent: func(event Reply) bool {
			select {
			case events <- event.Body:
				return true
			case <-ctx.Done():
				return false
			}
		},
	}
	var ended Reply // set before done is closed
	go func() {
		defer close(done)
		ended = p.exchange(ctx, request)
	}()

	read = func(ctx context.Context) (string, error) {
		select {
		case event := <-events:
			return event, nil
		case <-done:
			return "", ended.Expect(false, "text/event-stream")
		case <-ctx.Done():
			return "", p.timedOut(ctx, check.Evidence{Cause: check.Silent, Sent: request.describe()})
		}
	}
	stop = func() {
		cancel()
		<-done
	}
	return read, stop
}

// connect opens a connection at a revision. With no revision it tries
// server/discover, and then the handshake. The handshake gets a new connection,
// because some older servers hang or exit on server/discover.
func connect(ctx context.Context, wanted string, dial dialer) (*MCP, error) {
	if wanted != "" {
		m, _, err := dialAndOpen(ctx, wanted, dial)
		return m, err
	}
	m, discovery, modernErr := dialAndOpen(ctx, revision.Stateless, dial)
	if modernErr == nil {
		return m, nil
	}
	anyRevision := []check.Cause{check.NotStarted, check.Flood, check.TooDeep, check.Indented, check.NotJSON}
	if ctx.Err() != nil || slices.Contains(anyRevision, check.CauseOf(modernErr)) {
		return nil, modernErr
	}
	m, _, err := dialAndOpen(ctx, revision.Handshake, dial)
	if err == nil {
		m.FailedDiscovery = discovery
		return m, nil
	}
	// A server that knows server/discover may refuse the handshake, so then the
	// first error is the one that says what is wrong.
	wasNotRefused := discovery.IsResponse() && !discovery.Get("error").Exists()
	code := discovery.Get("error.code").Int()
	knowsDiscover := wasNotRefused || code == UnsupportedRevision || code == MissingCapability
	if knowsDiscover && check.CauseOf(err) == "" {
		return nil, modernErr
	}
	return nil, err
}

// dialAndOpen returns the server's first reply even if the connection fails.
func dialAndOpen(ctx context.Context, wanted string, dial dialer) (*MCP, Reply, error) {
	m, err := dial(ctx)
	if err != nil {
		return nil, Reply{}, err
	}
	m.dial = dial
	if err := m.Open(ctx, wanted); err != nil {
		if m.process != nil && !m.Opening.IsResponse() {
			err = m.process.diagnose(err, diagnose.Facts{Stdout: check.EvidenceOf(err).Got})
		}
		m.Close()
		return nil, m.Opening, err
	}
	return m, m.Opening, nil
}

// Redial makes another connection to the same server, or starts the program
// again. It sends nothing: call [MCP.Open] next.
func (m *MCP) Redial(ctx context.Context) (*MCP, error) {
	another, err := m.dial(ctx)
	if err != nil {
		return nil, err
	}
	another.dial = m.dial
	return another, nil
}

// Open sends the first request of a revision: server/discover or initialize.
func (m *MCP) Open(ctx context.Context, wanted string) error {
	if wanted == revision.Stateless {
		m.Revision = revision.Stateless
		m.Opening = m.Call(ctx, "server/discover", nil)
		listed := m.Opening.Get(`result.supportedVersions.#(=="` + revision.Stateless + `")`).Exists()
		return m.Opening.Expect(listed, `result.supportedVersions = ["`+revision.Stateless+`", …]`)
	}
	m.Opening = m.Call(ctx, "initialize", Object{
		"protocolVersion": wanted,
		"capabilities":    Object{},
		"clientInfo":      Object{"name": "protocols-check", "version": "1"},
	})
	if err := m.Opening.Has("result: object"); err != nil {
		return err
	}
	m.sessionID = m.Opening.Header.Get(sessionHeader)
	m.Revision = m.Opening.Get("result.protocolVersion").Str
	if m.Revision == revision.Stateless || !slices.Contains(revision.All(), m.Revision) {
		m.Revision = revision.Handshake
	}
	m.Send(ctx, JSONRPCRequest(nil, "notifications/initialized", nil))
	return nil
}
