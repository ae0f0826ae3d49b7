package host

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

// goodbyeTimeout is how long we wait for the DELETE that ends a session.
const goodbyeTimeout = 2 * time.Second

// connectHTTP tries both HTTP transports, since a URL does not say which one
// its server speaks.
func connectHTTP(ctx context.Context, rawURL string, opts Options) (*Session, error) {
	endpoint, err := httpserve.ParseURL(rawURL)
	if err != nil {
		return nil, err
	}
	streamable := func(ctx context.Context, conn *connection) (mcp.Connection, error) {
		return dialStreamable(ctx, &httpTransport{endpoint: endpoint, conn: conn})
	}
	sse := func(ctx context.Context, conn *connection) (mcp.Connection, error) {
		transport := &httpTransport{endpoint: endpoint, conn: conn, isSSE: true}
		sdk := &mcp.SSEClientTransport{Endpoint: rawURL, HTTPClient: transport.client(), MaxEventSize: -1}
		return sdk.Connect(ctx)
	}
	order := []dialFunc{streamable, sse}
	if strings.HasSuffix(endpoint.Path, "/sse") {
		order = []dialFunc{sse, streamable}
	}

	session, err := open(ctx, opts, order[0])
	if err != nil && mayBeWrongTransport(err) {
		var secondErr error
		session, secondErr = open(ctx, opts, order[1])
		if secondErr == nil || isAuthRefusal(secondErr) {
			err = secondErr
		}
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to the server: %w", err)
	}
	return session, nil
}

// mayBeWrongTransport reports whether the other HTTP transport is worth a try.
func mayBeWrongTransport(err error) bool {
	if refusal, ok := errors.AsType[*decode.HTTPError](err); ok {
		return refusal.StatusCode < http.StatusTooManyRequests && !isAuthRefusal(err)
	}
	_, unreachable := errors.AsType[*url.Error](err)
	if unreachable && !errors.Is(err, errNoEndpoint) {
		return false
	}
	return !errors.Is(err, limit.ErrExceeded) && !errors.Is(err, context.DeadlineExceeded)
}

func isAuthRefusal(err error) bool {
	return hasStatus(err, http.StatusUnauthorized) || hasStatus(err, http.StatusForbidden)
}

// An httpTransport carries the SDK's HTTP requests to one server. It holds the
// replies to the limits, and turns each refusal into an [decode.HTTPError].
type httpTransport struct {
	endpoint *url.URL
	conn     *connection
	isSSE    bool         // HTTP+SSE, and not Streamable HTTP
	revision atomic.Value // a string: what the initialize handshake settled on
}

// client returns the caller's HTTP client, with t in front of its transport.
func (t *httpTransport) client() *http.Client {
	client := *t.conn.opts.HTTPClient
	client.Transport = t
	return &client
}

func (t *httpTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	// On HTTP+SSE the server names the address for our messages. It must not be
	// able to make us post to other machines.
	isRedirect := req.Response != nil
	if !isRedirect && !httpserve.SameOrigin(req.URL, t.endpoint) {
		return nil, errors.New("the server asks for messages at an address that is not its own")
	}
	if revision, ok := t.revision.Load().(string); ok {
		req = req.Clone(req.Context())
		req.Header.Set("Mcp-Protocol-Version", revision)
	}
	limited := limit.Transport{Next: t.conn.opts.HTTPClient.Transport}
	if req.Method == http.MethodDelete {
		limited.Timeout = goodbyeTimeout
	}
	resp, err := limited.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	t.conn.opts.Secrets.AddResponse(resp)
	if resp.StatusCode >= http.StatusBadRequest {
		return nil, readRefusal(resp, t.conn.opts.Secrets)
	}

	mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	switch mediaType {
	case "application/json":
		err = bufferReply(req.Context(), resp)
	case "text/event-stream":
		err = t.watchStream(req, resp)
	}
	if err != nil {
		resp.Body.Close()
		return nil, err
	}
	return resp, nil
}

// bufferReply reads a JSON reply before the SDK does. A reply that is over a
// limit then fails its own call only, and the session can go on.
func bufferReply(ctx context.Context, resp *http.Response) error {
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	resp.Body.Close()
	resp.Body = io.NopCloser(bytes.NewReader(withRequestID(ctx, body)))
	return nil
}

// watchStream makes an event that is over a limit end the call that waits for it.
func (t *httpTransport) watchStream(req *http.Request, resp *http.Response) error {
	events := &idCorrector{ctx: req.Context(), lines: bufio.NewReader(resp.Body)}
	stream := &watchedStream{events: events, body: resp.Body}
	stream.onLimit = func(err error) { t.conn.fail(req.Context(), err) }
	if t.isSSE && req.Method == http.MethodGet {
		var err error
		stream.events, err = skipToEndpoint(events)
		if err != nil {
			return err
		}
	}
	resp.Body = stream
	return nil
}

type watchedStream struct {
	events  io.Reader
	body    io.Closer
	onLimit func(error)
}

func (s *watchedStream) Read(data []byte) (int, error) {
	n, err := s.events.Read(data)
	if errors.Is(err, limit.ErrExceeded) {
		s.onLimit(err)
	}
	return n, err
}

func (s *watchedStream) Close() error { return s.body.Close() }

// readEvent reads one server-sent event: lines of "field: value", and then a blank line.
func readEvent(stream *bufio.Reader) (name, data string, err error) {
	var dataLines []string
	for {
		line, err := stream.ReadString('\n')
		if err != nil {
			return "", "", err
		}
		line = strings.TrimRight(line, "\r\n")
		if line == "" {
			return name, strings.Join(dataLines, "\n"), nil
		}
		field, value, _ := strings.Cut(line, ":")
		value = strings.TrimPrefix(value, " ")
		switch field {
		case "event":
			name = value
		case "data":
			dataLines = append(dataLines, value)
		}
	}
}
