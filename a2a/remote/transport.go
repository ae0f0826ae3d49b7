package remote

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

// A binding is a way to carry one version of A2A. The SDK has a decoder for each.
type binding int

const (
	jsonRPC binding = iota
	rest
	legacyJSONRPC // 0.3
	legacyREST
)

func (b binding) isLegacy() bool { return b == legacyJSONRPC || b == legacyREST }

// sdkOptions gives the SDK an HTTP client for each binding.
func sdkOptions(client *http.Client) []a2aclient.FactoryOption {
	clientFor := func(b binding) *http.Client {
		mending := limited(client, MaxReply)
		mending.Transport = mendingTransport{next: mending.Transport, binding: b, timeout: timeoutOf(client)}
		return mending
	}
	return []a2aclient.FactoryOption{
		a2aclient.WithJSONRPCTransport(clientFor(jsonRPC)),
		a2aclient.WithRESTTransport(clientFor(rest)),
		a2av0.WithJSONRPCTransport(a2av0.JSONRPCTransportConfig{Client: clientFor(legacyJSONRPC)}),
		a2av0.WithRESTTransport(a2av0.RESTTransportConfig{Client: clientFor(legacyREST)}),
		a2aclient.WithCallInterceptors(interceptor{}),
	}
}

// A mendingTransport mends each reply, and each event of a stream, on its way to the SDK.
type mendingTransport struct {
	next    http.RoundTripper
	binding binding
	timeout time.Duration
}

func (t mendingTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	call, returnsTasks := req.Context().Value(callKey{}).(*call)
	if !returnsTasks {
		return t.next.RoundTrip(req)
	}
	wantsStream := strings.Contains(req.Header.Get("Accept"), "text/event-stream")
	m := mender{call: call, binding: t.binding, wantsStream: wantsStream}

	ctx, cancel := context.WithCancelCause(req.Context())
	timer := time.AfterFunc(t.timeout, func() { cancel(limit.TimeoutError{Limit: t.timeout}) })
	defer timer.Stop()
	resp, err := t.next.RoundTrip(req.WithContext(ctx))
	if err != nil {
		cancel(nil)
		return nil, err
	}
	body := &timedBody{reader: resp.Body, sent: resp.Body, ctx: ctx, cancel: cancel, timer: timer, timeout: t.timeout}
	resp.Body = body
	if resp.StatusCode >= http.StatusMultipleChoices {
		return resp, nil // The client follows the redirect.
	}
	body.reader, err = m.mendBody(body.sent)
	if err != nil {
		defer body.Close()
		return nil, replyError{causeOr(ctx, err)}
	}
	resp.StatusCode = http.StatusOK // The SDK refuses any other, such as 202.
	resp.Header = resp.Header.Clone()
	resp.Header.Del("Content-Type") // Without it, the SDK reads what it has asked for.
	return resp, nil
}

// A timedBody ends its request if one read takes too long. A read of a mended stream
// waits for an event, so a keep-alive comment does not count as a reply.
type timedBody struct {
	reader  io.Reader     // what the SDK reads
	sent    io.ReadCloser // what the agent sends
	ctx     context.Context
	cancel  context.CancelCauseFunc
	timer   *time.Timer // calls cancel
	timeout time.Duration
}

func (b *timedBody) Read(p []byte) (int, error) {
	b.timer.Reset(b.timeout)
	defer b.timer.Stop()
	n, err := b.reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = replyError{causeOr(b.ctx, err)}
	}
	return n, err
}

func (b *timedBody) Close() error {
	defer b.cancel(nil)
	return b.sent.Close()
}

// mendBody returns a stream if the SDK has asked for one, and otherwise JSON,
// whichever of the two the agent has sent.
func (m mender) mendBody(body io.Reader) (io.Reader, error) {
	reader := bufio.NewReader(body)
	isStream, err := startsLikeStream(reader)
	if err != nil {
		return nil, err
	}
	if isStream && m.wantsStream {
		return decode.RewriteEvents(io.NopCloser(reader), m.mendEvent), nil
	}

	var event decode.Event
	if isStream {
		event, err = decode.NewEventReader(reader).Next()
	} else {
		event.Data, err = io.ReadAll(reader)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	hasData, err := m.mendEvent(&event)
	switch {
	case err != nil:
		return nil, err
	case m.wantsStream:
		return bytes.NewReader(event.Bytes()), nil
	case !hasData:
		return nil, invalid(errors.New("the reply is empty"))
	}
	return bytes.NewReader(event.Data), nil
}

// startsLikeStream goes by the first character, because Content-Type may be wrong.
func startsLikeStream(reader *bufio.Reader) (bool, error) {
	for {
		first, _, err := reader.ReadRune()
		if errors.Is(err, io.EOF) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		if !strings.ContainsRune("\ufeff \t\r\n", first) {
			// A stream starts with "data", "event", "id", "retry" or a comment.
			return strings.ContainsRune("deir:", first), reader.UnreadRune()
		}
	}
}

const maxUnknownEvents = 100

// mendEvent mends one reply. If the agent has sent an error, it returns that.
func (m mender) mendEvent(event *decode.Event) (hasData bool, err error) {
	if len(bytes.TrimSpace(event.Data)) == 0 {
		return false, nil
	}
	if event.Name == "error" {
		return false, readErrorEvent(event.Data)
	}
	reply, err := parseJSON(event.Data)
	if err != nil {
		return false, invalid(err)
	}
	envelope := fieldsOf(reply)
	if err := readError(envelope["error"]); err != nil {
		return false, err
	}

	path := ""
	if envelope["result"] != nil { // REST has no envelope.
		path = "result"
		reply = envelope["result"]
	}
	mended, err := m.mendResult(path, reply)
	// A later version of A2A may add kinds of event. Skip a few, but not for ever.
	if errors.Is(err, errUnknownEvent) && m.wantsStream && m.unknownInARow < maxUnknownEvents {
		m.unknownInARow++
		*event = decode.Event{} // The SDK skips an empty one.
		return true, nil
	}
	if err != nil {
		return false, invalid(err)
	}
	m.unknownInARow = 0
	if m.binding == jsonRPC || m.binding == legacyJSONRPC {
		mended = object{"result": mended}
	}
	*event = decode.Event{Data: encodeForSDK(mended)}
	return true, nil
}
