package wire

import (
	"io"
	"net/http"
	"time"

	"example.com/protocols/mcp/httpserve"
)

// When a client closes an error response unread, we read this much of it, for at
// most this long. Its body often says what went wrong.
const (
	errorBodySize    = 64 << 10
	errorBodyTimeout = time.Second
)

// Transport records the traffic of an HTTP client. If link.To is empty, each request's
// host takes its place. It does not see the few headers that net/http adds later,
// such as User-Agent.
func (r *Recorder) Transport(link Link, next http.RoundTripper) http.RoundTripper {
	return httpserve.TransportFunc(func(req *http.Request) (*http.Response, error) {
		return r.roundTrip(link, next, req)
	})
}

func (r *Recorder) roundTrip(link Link, next http.RoundTripper, req *http.Request) (*http.Response, error) {
	if link.To == "" {
		link.To = req.URL.Host
	}
	req = req.Clone(req.Context())
	exchange, err := r.startExchange(link, req, *req.URL)
	if err != nil {
		return nil, err
	}
	resp, err := next.RoundTrip(req)
	if err != nil {
		exchange.finish()
		return nil, err
	}
	exchange.respond(resp.StatusCode, resp.Header)
	if resp.StatusCode == http.StatusSwitchingProtocols { // What follows is no longer HTTP.
		exchange.finish()
		return resp, nil
	}
	resp.Body = recordedBody{body: resp.Body, exchange: exchange, isError: resp.StatusCode >= http.StatusBadRequest}
	return resp, nil
}

// recordedBody records a body while the client reads it, because a stream may never end.
type recordedBody struct {
	body     io.ReadCloser
	exchange *exchange
	isError  bool
}

func (b recordedBody) Read(p []byte) (int, error) {
	n, err := io.TeeReader(b.body, b.exchange).Read(p)
	if err != nil {
		b.exchange.finish()
	}
	return n, err
}

func (b recordedBody) Close() error {
	if b.isError {
		timer := time.AfterFunc(errorBodyTimeout, func() { b.body.Close() })
		_, _ = io.CopyN(b.exchange, b.body, errorBodySize) // We record whatever arrives.
		timer.Stop()
	}
	b.exchange.finish()
	return b.body.Close()
}
