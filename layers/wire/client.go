package wire

import (
	"io"
	"net/http"
)

// Transport taps an HTTP client, for traffic to servers that are not ours. It
// misses the few headers that net/http adds further down, such as User-Agent.
func (r *Recorder) Transport(protocol Protocol, from string, next http.RoundTripper) http.RoundTripper {
	return transport{r, protocol, from, next}
}

type transport struct {
	recorder *Recorder
	protocol Protocol
	from     string
	next     http.RoundTripper
}

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	exchange, err := t.recorder.exchange(Link{t.protocol, t.from, req.URL.Host}, req, *req.URL)
	if err != nil {
		return nil, err
	}
	resp, err := t.next.RoundTrip(req)
	if err != nil {
		exchange.finish()
		return nil, err
	}
	exchange.respond(resp.StatusCode, resp.Header)
	resp.Body = tappedBody{resp.Body, exchange}
	return resp, nil
}

// tappedBody records a body as it is read, because a stream has no end to wait for.
type tappedBody struct {
	io.ReadCloser
	exchange *exchange
}

func (b tappedBody) Read(p []byte) (int, error) {
	n, err := io.TeeReader(b.ReadCloser, b.exchange).Read(p)
	if err != nil {
		b.exchange.finish()
	}
	return n, err
}

func (b tappedBody) Close() error {
	b.exchange.finish()
	return b.ReadCloser.Close()
}
