package wire

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"
)

// Handler records the traffic of an HTTPS server. link says who sent a request,
// and to whom.
func (r *Recorder) Handler(link func(*http.Request) Link, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		target := *req.URL
		target.Scheme = "https"
		target.Host = req.Host
		exchange, err := r.startExchange(link(req), req, target)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		recorded := &recordedWriter{ResponseWriter: w, exchange: exchange}
		next.ServeHTTP(recorded, req)
		if recorded.hijacked {
			return
		}
		recorded.WriteHeader(http.StatusOK)
		exchange.finish()
		_, _ = recorded.held.WriteTo(w) // It fails only if the client has gone.
	})
}

// recordedWriter records a response before the client can see it, so that the
// client's next request is never recorded first. Events pass through one by one.
// Any other body is held until it is whole, or too long to record.
type recordedWriter struct {
	http.ResponseWriter
	exchange *exchange
	started  bool
	hijacked bool
	held     bytes.Buffer
}

func (w *recordedWriter) WriteHeader(status int) {
	if !w.started {
		w.started = true
		w.exchange.respond(status, w.Header())
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *recordedWriter) Write(p []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	_, _ = w.exchange.Write(p) // It cannot fail.
	if w.exchange.isStream {
		return w.ResponseWriter.Write(p)
	}
	w.held.Write(p)
	if w.held.Len() <= MaxBody {
		return len(p), nil
	}
	_, err := w.held.WriteTo(w.ResponseWriter)
	return len(p), err
}

func (w *recordedWriter) Flush() {
	w.WriteHeader(http.StatusOK)
	if w.exchange.isStream {
		_ = http.NewResponseController(w.ResponseWriter).Flush() // The next Write reports it.
	}
}

func (w *recordedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *recordedWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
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
		resp, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(p)), nil)
		if err == nil {
			resp.Body.Close()
			c.exchange.respond(resp.StatusCode, resp.Header)
		}
		c.exchange.finish()
	})
	return c.Conn.Write(p)
}
