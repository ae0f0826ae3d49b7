package remote

import (
	"net/http"
	"time"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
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
// error status into a [decode.HTTPError].
func limited(client *http.Client, maxBytes int64) *http.Client {
	var copied http.Client
	if client != nil {
		copied = *client
	}
	copied.Timeout = 0 // It would end a healthy stream too.
	next := limit.Transport{Next: copied.Transport, MaxBytes: maxBytes, Timeout: timeoutOf(client)}
	copied.Transport = httpserve.TransportFunc(func(req *http.Request) (*http.Response, error) {
		resp, err := next.RoundTrip(req)
		if err != nil || resp.StatusCode < http.StatusBadRequest {
			return resp, err
		}
		return nil, readRefusal(resp)
	})
	return &copied
}
