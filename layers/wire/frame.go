// Package wire records the messages that cross between programs.
//
// A [Recorder] wraps a pipe, a WebSocket, an HTTP client or an HTTP server, and
// turns the bytes that pass into [Frame]s. Everything that shows traffic draws
// those frames, so what is shown is what was sent. Read frame.go first, then
// recorder.go.
package wire

import (
	"net/http"
	"time"
)

// MaxBody is how many bytes of one message are recorded. A longer message still
// reaches its receiver whole.
const MaxBody = 16 << 20

// Protocol names the layer that a frame belongs to.
type Protocol string

// The three layers, and the chat API that a host uses to reach a model.
const (
	MCP   Protocol = "mcp"
	A2A   Protocol = "a2a"
	ANP   Protocol = "anp"
	Model Protocol = "model"
)

// Kind says what part a frame plays in a conversation.
type Kind string

// A request gets one reply, or several if they stream. A notification gets none.
const (
	Request      Kind = "request"
	Reply        Kind = "reply"
	Notification Kind = "notification"
)

// Link is one direction of a connection between two named programs.
type Link struct {
	Protocol Protocol `json:"protocol"`
	From     string   `json:"from"`
	To       string   `json:"to"`
}

// Back returns the opposite direction.
func (l Link) Back() Link { return Link{Protocol: l.Protocol, From: l.To, To: l.From} }

// Frame is one message: a line on a pipe, a WebSocket message, an HTTP request
// or response, or one event of a stream.
type Frame struct {
	Seq int `json:"seq"` // counts from 1
	Link
	Kind Kind `json:"kind"`
	// Name is the JSON-RPC method, or else the HTTP method and the path's last
	// segment. A reply has its request's name.
	Name string `json:"name"`

	Step    string        `json:"step,omitempty"`     // the recorder's step at the time
	ReplyTo int           `json:"reply_to,omitempty"` // Seq of the request this answers
	Parent  int           `json:"parent,omitempty"`   // Seq of the request this call was made for
	At      time.Duration `json:"at_ns"`              // since the recorder was made

	Line   string      `json:"line,omitempty"`   // HTTP: "POST https://…" or "200 OK"
	Header http.Header `json:"header,omitempty"` // HTTP
	Body   string      `json:"body"`             // the bytes that crossed, with credentials hidden

	Truncated  bool `json:"truncated,omitempty"`  // Body holds only the start of the message
	Unfinished bool `json:"unfinished,omitempty"` // the pipe closed before the line's end
}

// Size counts the bytes of the frame's HTTP line, headers and body.
func (f Frame) Size() int {
	size := len(f.Line) + len(f.Body)
	for name, values := range f.Header {
		for _, value := range values {
			size += len(name) + len(": ") + len(value) + len("\r\n")
		}
	}
	return size
}
