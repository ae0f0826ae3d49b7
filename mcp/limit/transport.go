package limit

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"example.com/protocols/mcp/decode"
)

// MaxReply is the default size of the largest reply or stream event, in bytes.
const MaxReply = 16 << 20

// A Transport bounds the replies to a client's requests. When a reply passes a
// limit, the request or the read of the body fails with an error that names it.
//
// An event stream may be long and quiet for good reasons. So there the limits on
// size and depth hold for each event, and the caller times the gaps between them.
type Transport struct {
	// Next sends the requests. Nil means [http.DefaultTransport].
	Next http.RoundTripper
	// MaxBytes is the size of the largest reply or event. Zero means [MaxReply].
	MaxBytes int64
	// Timeout is the longest wait for a whole reply, or for a stream to begin.
	// Zero means that only the request's context ends the wait.
	Timeout time.Duration
}

// A TimeoutError means that a reply did not arrive in time. With errors.Is it
// matches [context.DeadlineExceeded].
type TimeoutError struct{ Limit time.Duration }

func (e TimeoutError) Error() string { return fmt.Sprintf("no reply within %s", e.Limit) }
func (e TimeoutError) Unwrap() error { return context.DeadlineExceeded }

// RoundTrip implements [http.RoundTripper].
func (t Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if t.Next == nil {
		t.Next = http.DefaultTransport
	}
	ctx, cancel := context.WithCancelCause(req.Context())
	stopTimer := func() bool { return false }
	if t.Timeout > 0 {
		stopTimer = time.AfterFunc(t.Timeout, func() { cancel(TimeoutError{t.Timeout}) }).Stop
	}
	release := func() {
		stopTimer()
		cancel(nil)
	}

	resp, err := t.Next.RoundTrip(req.WithContext(ctx))
	if err != nil {
		release()
		return nil, err // Go's transports return the cause of the cancellation.
	}
	isStream := decode.IsEventStream(resp.Header)
	if isStream {
		stopTimer()
	}
	resp.Body = &limitedBody{
		body:     resp.Body,
		release:  release,
		maxBytes: cmp.Or(t.MaxBytes, MaxReply),
		isStream: isStream,
		depth:    depthCounter{max: MaxDepth},
	}
	return resp, nil
}

// A limitedBody fails as soon as the message that it is reading passes a limit.
type limitedBody struct {
	body     io.ReadCloser
	release  func()
	maxBytes int64
	isStream bool

	size        int64 // of the current message so far
	depth       depthCounter
	lineHasText bool  // the stream's current line is not blank
	refusal     error // once set, every read returns it
}

func (b *limitedBody) Read(p []byte) (int, error) {
	if b.refusal != nil {
		return 0, b.refusal
	}
	n, err := b.body.Read(p)
	if !b.isStream {
		b.refusal = b.count(p[:n])
		if b.refusal != nil {
			return 0, b.refusal
		}
		return n, err
	}
	accepted := 0
	for line := range bytes.Lines(p[:n]) {
		b.refusal = b.countLine(line)
		if b.refusal != nil {
			return accepted, b.refusal // The events before this one were fine.
		}
		accepted += len(line)
	}
	return n, err
}

// countLine counts a line of an event stream, or a part of one. A blank line ends an event.
func (b *limitedBody) countLine(line []byte) error {
	if err := b.count(line); err != nil {
		return err
	}
	if len(bytes.TrimRight(line, "\r\n")) > 0 {
		b.lineHasText = true
	}
	if bytes.HasSuffix(line, []byte("\n")) {
		if !b.lineHasText {
			b.size = 0
			b.depth = depthCounter{max: MaxDepth}
		}
		b.lineHasText = false
		b.depth.inString = false // A JSON string has no line break, so a stray quote in a comment hides nothing.
		b.depth.escaped = false
	}
	return nil
}

func (b *limitedBody) count(data []byte) error {
	b.size += int64(len(data))
	if b.size > b.maxBytes {
		return fmt.Errorf("the reply is %w of %s", ErrExceeded, FormatSize(b.maxBytes))
	}
	return b.depth.add(data)
}

func (b *limitedBody) Close() error {
	defer b.release()
	return b.body.Close()
}
