package host

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

// goodbyeTimeout is how long we wait for the DELETE that ends a session.
const goodbyeTimeout = 2 * time.Second

// A roundTripper carries the SDK's HTTP requests to one server. It holds the replies
// to the limits, turns each refusal into a [decode.HTTPError], and shows each
// message to the connection.
type roundTripper struct {
	endpoint *url.URL
	conn     *connection
	isSSE    bool // HTTP+SSE, and not Streamable HTTP
}

// newHTTPClient returns the caller's HTTP client, with t in front of its transport.
func newHTTPClient(t *roundTripper) *http.Client {
	client := *t.conn.opts.HTTPClient
	client.Transport = t
	return &client
}

func (t *roundTripper) RoundTrip(req *http.Request) (*http.Response, error) {
	// On HTTP+SSE the server names the address for our messages. It must not be
	// able to make us post to other machines.
	isRedirect := req.Response != nil
	if !isRedirect && !httpserve.SameOrigin(req.URL, t.endpoint) {
		return nil, errors.New("the server asks for messages at an address that is not its own")
	}
	if t.conn.firstRevisionResult != nil { // The SDK would name another revision; see acceptFirstRevision.
		req = req.Clone(req.Context())
		req.Header.Set("Mcp-Protocol-Version", t.conn.firstRevisionResult.ProtocolVersion)
	}
	switch {
	case req.Method == http.MethodPost:
		return t.post(req)
	case req.Method != http.MethodGet || t.isSSE || isRedirect:
		return t.send(req, jsonrpc.ID{})
	case callFrom(req.Context()) != nil:
		return t.resume(req)
	}
	return t.keepQuestionStreamOpen(req), nil
}

// resume sends the GET with which the SDK takes up a call's broken stream. If the
// server refuses it, the call ends. The SDK would try again until the call timed out.
func (t *roundTripper) resume(req *http.Request) (*http.Response, error) {
	resp, err := t.send(req, jsonrpc.ID{})
	if hasStatus(err, http.StatusNotFound) || hasStatus(err, http.StatusBadRequest) {
		callFrom(req.Context()).cancel(errStreamEnded)
	}
	return resp, err
}

// post sends one of the SDK's messages.
func (t *roundTripper) post(req *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(req.Body)
	req.Body.Close()
	if err != nil {
		return nil, err
	}
	message, err := jsonrpc.DecodeMessage(body)
	if err != nil {
		return nil, err
	}
	if req.Response == nil { // After a redirect, it has been noted already.
		t.conn.outgoing(req.Context(), message)
	}
	body = withEmptyCursor(body)
	req = req.Clone(req.Context())
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	req.Body = io.NopCloser(bytes.NewReader(body))
	req.ContentLength = int64(len(body))

	request, ok := message.(*jsonrpc.Request)
	if !ok || !request.IsCall() {
		return t.postWithoutReply(req)
	}
	call := callFrom(req.Context())
	call.failWhenDone(t.conn.closed, mcp.ErrConnectionClosed)
	resp, err := t.send(req, request.ID)
	if t.isSSE && (hasStatus(err, http.StatusNotFound) || hasStatus(err, http.StatusMethodNotAllowed)) {
		return nil, &EndpointError{Endpoint: httpserve.Origin(req.URL) + req.URL.EscapedPath(), Err: err}
	}
	if err == nil { // The server has taken the call. If the session expires now, no response will come.
		call.failWhenDone(t.conn.expired, errSessionExpired)
	}
	return resp, err
}

// postWithoutReply sends a notification or a response. It gives up when the session
// is closed, because the SDK's Close waits for it.
func (t *roundTripper) postWithoutReply(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	defer cancel()
	stop := context.AfterFunc(t.conn.closed, cancel)
	defer stop()
	return t.send(req.WithContext(ctx), jsonrpc.ID{})
}

// send sends any request. If that is a call, id is its id.
func (t *roundTripper) send(req *http.Request, id jsonrpc.ID) (*http.Response, error) {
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
	if decode.IsEventStream(resp.Header) {
		resp.Body = t.readStream(req, resp.Body, id)
		return resp, nil
	}
	if !id.IsValid() || t.isSSE {
		return resp, nil // No message is expected in the body.
	}

	// The body is read here and not by the SDK. A reply that is over a limit then
	// fails its own call only, and the session can go on.
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err == nil {
		body, err = t.readMessage(body, id)
	}
	if err != nil && !errors.Is(err, errNoMessage) {
		return nil, err
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

var errNoMessage = errors.New("not a JSON-RPC message")

// readMessage shows a message to the connection, and returns it as the SDK should
// see it. That is nil if the connection has dealt with it.
func (t *roundTripper) readMessage(data []byte, id jsonrpc.ID) ([]byte, error) {
	if bytes.Contains(data, []byte(`"jsonrpc"`)) && !utf8.Valid(data) {
		return nil, ErrNotUTF8
	}
	data = withRequestID(data, id)
	sent, err := jsonrpc.DecodeMessage(data)
	if err != nil {
		return data, errNoMessage
	}
	message, err := t.conn.incoming(sent)
	if err != nil || message == nil {
		return nil, err
	}
	if reflect.DeepEqual(message, sent) {
		return data, nil
	}
	return jsonrpc.EncodeMessage(message)
}

// readStream returns an event stream as the SDK should see it.
func (t *roundTripper) readStream(req *http.Request, body io.ReadCloser, id jsonrpc.ID) io.ReadCloser {
	call := callFrom(req.Context())
	// On HTTP+SSE the SDK fails if a ping or a "retry:" line comes before the endpoint event.
	needsEndpoint := t.isSSE && req.Method == http.MethodGet

	events := decode.RewriteEvents(body, func(event *decode.Event) (keep bool, err error) {
		if event.Name == "endpoint" {
			needsEndpoint = false
		}
		if needsEndpoint {
			return false, nil
		}
		if len(event.Data) == 0 || (event.Name != "" && event.Name != "message") {
			return !event.Unfinished, nil
		}
		event.Data, err = t.readMessage(event.Data, id)
		if event.Unfinished && errors.Is(err, ErrNotUTF8) {
			return false, nil // The stream was cut in the middle of a character.
		}
		if errors.Is(err, errNoMessage) {
			// The SDK ends the session when it gets such an event. So we leave the event out
			// if the stream was cut in the middle of it, or if no call waits for this stream.
			isQuestionStream := call == nil && !t.isSSE
			return !event.Unfinished && !isQuestionStream, nil
		}
		return true, err
	})
	fail := t.conn.failAll
	if call != nil {
		fail = call.cancel
	}
	return &watchedStream{ReadCloser: events, fail: fail}
}

// A watchedStream reports an event that we refuse to decode. The SDK would take
// the error for a broken connection, and the call would end without its reason.
type watchedStream struct {
	io.ReadCloser
	fail func(error)
}

func (s *watchedStream) Read(data []byte) (int, error) {
	n, err := s.ReadCloser.Read(data)
	if isUnreadable(err) {
		s.fail(err)
	}
	return n, err
}
