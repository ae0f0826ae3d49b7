package wire

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"
)

// Handler taps an HTTPS server. link says who sent a request, and to whom.
func (r *Recorder) Handler(link func(*http.Request) Link, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		target := *req.URL
		target.Scheme, target.Host = "https", req.Host
		exchange, err := r.exchange(link(req), req, target)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		tapped := &tappedWriter{ResponseWriter: w, exchange: exchange}
		next.ServeHTTP(tapped, req)
		if tapped.hijacked {
			return
		}
		tapped.WriteHeader(http.StatusOK)
		exchange.finish()
		_, _ = tapped.held.WriteTo(w) // It fails only if the client has gone.
	})
}

// tappedWriter records a response before the client can see it, so that the
// client's next request never overtakes it. Events pass through one by one;
// any other body is held until it is whole.
type tappedWriter struct {
	http.ResponseWriter
	exchange *exchange
	started  bool
	hijacked bool
	held     bytes.Buffer
}

func (w *tappedWriter) WriteHeader(status int) {
	if !w.started {
		w.started = true
		w.exchange.respond(status, w.Header())
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *tappedWriter) Write(p []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	_, _ = w.exchange.Write(p) // It cannot fail.
	if w.exchange.stream {
		return w.ResponseWriter.Write(p)
	}
	return w.held.Write(p)
}

func (w *tappedWriter) Flush() {
	if w.WriteHeader(http.StatusOK); w.exchange.stream {
		_ = http.NewResponseController(w.ResponseWriter).Flush() // The next Write reports it.
	}
}

func (w *tappedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *tappedWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	w.hijacked = err == nil
	return &upgradedConn{Conn: conn, exchange: w.exchange}, buffers, err
}

// upgradedConn records the "101 Switching Protocols" that a WebSocket server
// writes straight to the socket.
type upgradedConn struct {
	net.Conn
	exchange *exchange
	once     sync.Once
}

func (c *upgradedConn) Write(p []byte) (int, error) {
	c.once.Do(func() {
		if resp, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(p)), nil); err == nil {
			resp.Body.Close()
			c.exchange.respond(resp.StatusCode, resp.Header)
		}
		c.exchange.finish()
	})
	return c.Conn.Write(p)
}
