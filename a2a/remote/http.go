package remote

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// Limits on an agent's replies.
const (
	// DefaultTimeout is the longest wait for a reply or for the next event.
	DefaultTimeout = time.Minute
	// MaxReply is the size of the largest reply or event, in bytes.
	MaxReply = 64 << 20
)

func timeoutOf(client *http.Client) time.Duration {
	if client == nil || client.Timeout <= 0 {
		return DefaultTimeout
	}
	return client.Timeout
}

// limited returns a copy of client that limits each reply, and that turns an HTTP
// error status into a [statusError].
func limited(client *http.Client, maxBytes int64) *http.Client {
	var copied http.Client
	if client != nil {
		copied = *client
	}
	copied.Timeout = 0 // It would end a healthy stream too.
	copied.Transport = statusChecker{
		next: limit.Transport{Next: copied.Transport, MaxBytes: maxBytes, Timeout: timeoutOf(client)},
	}
	return &copied
}

type statusChecker struct{ next http.RoundTripper }

func (c statusChecker) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := c.next.RoundTrip(req)
	if err != nil || resp.StatusCode < http.StatusBadRequest {
		return resp, err
	}
	// The body may claim to be a stream, which has no time limit of its own.
	timer := time.AfterFunc(5*time.Second, func() { resp.Body.Close() })
	defer timer.Stop()
	defer resp.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 64<<10)) // The status alone is still an answer.
	return nil, &statusError{code: resp.StatusCode, reason: readReason(body)}
}

// A statusError is a reply with an HTTP error status.
type statusError struct {
	code   int
	reason error // from the body; nil if that is empty
}

func (e *statusError) Error() string {
	status := fmt.Sprint(e.code, " ", http.StatusText(e.code))
	if e.reason == nil {
		return status
	}
	return status + ": " + e.reason.Error()
}

// Unwrap lets errors.Is find A2A's errors.
func (e *statusError) Unwrap() error {
	switch e.code {
	case http.StatusUnauthorized:
		return a2a.ErrUnauthenticated
	case http.StatusForbidden:
		return a2a.ErrUnauthorized
	}
	return e.reason
}

// readReason returns the A2A error in a body, or else the start of its text.
func readReason(body []byte) error {
	reply, err := parseJSON(body)
	if err == nil && reply.get("error").get("message").isString() {
		return readError(reply.get("error"))
	}
	text := strings.Join(strings.Fields(string(body)), " ")
	if text == "" {
		return nil
	}
	return agentError(fmt.Sprintf("%.500s", text))
}

// errorsByCode has the JSON-RPC code of each of A2A's errors.
var errorsByCode = map[string]error{
	"-32700": a2a.ErrParseError,
	"-32600": a2a.ErrInvalidRequest,
	"-32601": a2a.ErrMethodNotFound,
	"-32602": a2a.ErrInvalidParams,
	"-32603": a2a.ErrInternalError,
	"-32000": a2a.ErrServerError,
	"-32001": a2a.ErrTaskNotFound,
	"-32002": a2a.ErrTaskNotCancelable,
	"-32003": a2a.ErrPushNotificationNotSupported,
	"-32004": a2a.ErrUnsupportedOperation,
	"-32005": a2a.ErrUnsupportedContentType,
	"-32006": a2a.ErrInvalidAgentResponse,
	"-32007": a2a.ErrExtendedCardNotConfigured,
	"-32008": a2a.ErrExtensionSupportRequired,
	"-32009": a2a.ErrVersionNotSupported,
	"-31401": a2a.ErrUnauthenticated,
	"-31403": a2a.ErrUnauthorized,
}

// readError reads the "error" field of a JSON-RPC or REST reply.
func readError(v value) error {
	kind, ok := errorsByCode[v.get("code").text()]
	if !ok {
		kind = a2a.ErrInternalError
	}
	// REST names the error in its details, as in "TASK_NOT_FOUND".
	for _, detail := range v.get("details").items() {
		for _, candidate := range errorsByCode {
			if detail.get("reason").text() == a2a.ErrorReason(candidate) {
				kind = candidate
			}
		}
	}
	message := firstOf(v.get("message"), v).text()
	// Many agents send a standard message, and the real reason as "data".
	if v.get("data").isString() {
		message += ": " + v.get("data").text()
	}
	return a2a.NewError(kind, fmt.Sprintf("%.2000s", message))
}

// results sends a request, and yields the result in its reply, or in each event
// if the reply is a stream.
func results(client *http.Client, timeout time.Duration, req *http.Request) iter.Seq2[value, error] {
	return func(yield func(value, error) bool) {
		ctx, cancel := context.WithCancelCause(req.Context())
		defer cancel(nil)
		// Only an event restarts this timer. A keep-alive comment does not.
		timer := time.AfterFunc(timeout, func() { cancel(limit.TimeoutError{Limit: timeout}) })
		defer timer.Stop()

		resp, err := client.Do(req.WithContext(ctx))
		if refusal, ok := errors.AsType[*statusError](err); ok {
			err = refusal
		}
		if err != nil {
			yield(value{}, secret.Error(err))
			return
		}
		defer resp.Body.Close()

		for message, err := range readMessages(resp.Body) {
			timer.Stop()
			if err != nil {
				yield(value{}, causeOr(ctx, err))
				return
			}
			result, err := message.result()
			if !yield(result, err) || err != nil {
				return
			}
			timer.Reset(timeout)
		}
	}
}

// causeOr returns the reason why ctx ended, if it has, and otherwise err.
func causeOr(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// A rawMessage is the body of a reply, or the data of one server-sent event.
type rawMessage struct {
	data    []byte
	isError bool // the event's name is "error"
}

func (m rawMessage) result() (value, error) {
	if m.isError && len(bytes.TrimSpace(m.data)) > 0 {
		return value{}, readReason(m.data)
	}
	reply, err := parseJSON(m.data)
	if err != nil {
		return value{}, invalid(err)
	}
	// Some agents send an empty "error" beside a result.
	failure := reply.get("error")
	if len(failure.object()) > 0 || (failure.isString() && failure.text() != "") {
		return value{}, readError(failure)
	}
	if reply.get("result").exists() {
		return reply.get("result"), nil
	}
	return reply, nil // REST has no envelope.
}

// readMessages yields a JSON body as one message, and anything else as a stream of
// server-sent events. It goes by the first character, as Content-Type may be wrong.
func readMessages(body io.Reader) iter.Seq2[rawMessage, error] {
	return func(yield func(rawMessage, error) bool) {
		reader := bufio.NewReader(body)
		first, _, err := reader.ReadRune()
		for err == nil && strings.ContainsRune("\ufeff \t\r\n", first) {
			first, _, err = reader.ReadRune()
		}
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			yield(rawMessage{}, err)
			return
		}
		_ = reader.UnreadRune() // It has just been read.

		// A stream starts with "data", "event", "id", "retry" or a comment.
		if strings.ContainsRune("deir:", first) {
			readEvents(reader, yield)
			return
		}
		data, err := io.ReadAll(reader)
		yield(rawMessage{data: data}, err)
	}
}

// readEvents reads server-sent events: lines of "name: value", and a blank line
// after each event.
func readEvents(reader *bufio.Reader, yield func(rawMessage, error) bool) {
	var event rawMessage
	for {
		text, err := reader.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			yield(rawMessage{}, err)
			return
		}
		// A line may end with LF, CRLF or CR.
		text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("\n")), []byte("\r"))
		if err != nil {
			text = append(text, '\r') // The end of the stream also ends its last event.
		}
		for line := range bytes.SplitSeq(text, []byte("\r")) {
			name, content, _ := bytes.Cut(line, []byte(":"))
			switch {
			case len(line) == 0:
				hasData := len(bytes.TrimSpace(event.data)) > 0
				if hasData && !yield(event, nil) {
					return
				}
				event = rawMessage{}
			case string(name) == "data":
				event.data = append(append(event.data, content...), '\n')
			case string(name) == "event":
				event.isError = string(bytes.TrimSpace(content)) == "error"
			}
		}
		if err != nil {
			return
		}
	}
}
