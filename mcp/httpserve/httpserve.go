// Package httpserve holds what every HTTP server needs, whatever protocol it
// speaks.
//
// [Listen] opens a port and [Listener.Serve] serves it until a context ends:
// read httpserve.go first. [Guard] keeps web pages out, and [Tokens.Require]
// keeps out callers who have no token. Those two are middleware, so a handler
// can leave one path public, and can run safely on any other [http.Server].
//
// Clients use it too: url.go compares origins, and transport.go keeps a
// credential to the origin that the user named.
package httpserve

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	readTimeout = 30 * time.Second // for one request, body included
	idleTimeout = 2 * time.Minute
	maxHeader   = 64 << 10
	drainTime   = 2 * time.Second // for each of the two steps of stopping
)

// ErrNoTokens is the error of [Listen] for a server that anyone could call.
var ErrNoTokens = errors.New("serving beyond loopback needs bearer tokens")

// Options say who can reach a server, and how. Nil means this machine only.
type Options struct {
	// PublicURL is the address that clients use, when it is not the one
	// listened on: behind a proxy, say.
	PublicURL string
	// Tokens are the callers to let in. The handler must [Tokens.Require] them.
	Tokens Tokens
	// Open allows serving beyond loopback with no Tokens, for a handler that
	// is public or has its own way to tell who is calling.
	Open bool
	// TLS, if set, makes the server speak HTTPS.
	TLS *tls.Config
	// Logger receives failures. The default is [slog.Default].
	Logger *slog.Logger
}

// A Listener is an open port. Connections wait there until it is served.
type Listener struct {
	net.Listener
	// URL is where clients find the server. It has no trailing slash.
	URL string

	logger *slog.Logger
}

// Listen opens addr, which is HOST:PORT, :PORT or PORT. No host means
// 127.0.0.1, and no port, or port 0, means any free one.
func Listen(addr string, opts *Options) (*Listener, error) {
	if opts == nil {
		opts = &Options{}
	}
	hasPublicName, err := checkPublicURL(opts.PublicURL)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(addr, ":") {
		addr = ":" + addr
	}
	if addr[0] == ':' {
		addr = "127.0.0.1" + addr
	}
	tcp, err := net.ResolveTCPAddr("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("want HOST:PORT or PORT to listen on: %w", err)
	}
	isExposed := hasPublicName || !tcp.IP.IsLoopback()
	if isExposed && len(opts.Tokens) == 0 && !opts.Open {
		return nil, ErrNoTokens
	}
	port, err := net.ListenTCP("tcp", tcp)
	if err != nil {
		return nil, err
	}

	callable := *port.Addr().(*net.TCPAddr)
	if callable.IP.IsUnspecified() { // A server can listen on 0.0.0.0, but no client can call it.
		callable.IP = net.IPv4(127, 0, 0, 1)
	}
	l := &Listener{Listener: port, URL: "http://" + callable.String(), logger: opts.Logger}
	if opts.TLS != nil {
		l.Listener = tls.NewListener(port, opts.TLS)
		l.URL = "https://" + callable.String()
	}
	if opts.PublicURL != "" {
		l.URL = strings.TrimRight(opts.PublicURL, "/")
	}
	if l.logger == nil {
		l.logger = slog.Default()
	}
	return l, nil
}

// checkPublicURL refuses a URL that paths cannot be added to, and reports whether
// other machines could use it.
func checkPublicURL(publicURL string) (hasPublicName bool, err error) {
	if publicURL == "" {
		return false, nil
	}
	u, err := ParseURL(publicURL)
	if err != nil || u.User != nil || strings.ContainsAny(publicURL, "?#") {
		return false, errors.New("the public URL must look like https://example.com or https://example.com/path")
	}
	return !IsLoopback(u.Host), nil
}

// Serve serves handler until ctx ends, then lets open calls finish, closes l
// and returns nil.
func (l *Listener) Serve(ctx context.Context, handler http.Handler) error {
	requests, cancelRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelRequests()
	server := &http.Server{
		Handler:        handler,
		BaseContext:    func(net.Listener) context.Context { return requests },
		ReadTimeout:    readTimeout, // A WriteTimeout would cut streams; see WithWriteTimeout.
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       slog.NewLogLogger(l.logger.Handler(), slog.LevelWarn),
	}
	defer server.Close()

	served := make(chan error, 1)
	go func() { served <- server.Serve(l.Listener) }()
	select {
	case err := <-served:
		return err
	case <-ctx.Done():
	}

	// First, open calls get time to finish. Streams never finish, so next we cancel
	// their contexts. Last, we close any connection that is still open.
	timer := time.AfterFunc(drainTime, cancelRequests)
	defer timer.Stop()
	deadline, cancel := context.WithTimeout(context.Background(), 2*drainTime)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		l.logger.Warn("closing connections that did not finish in time")
	}
	<-served
	return nil
}

// WithWriteTimeout returns a writer that drops a client who stops reading. The
// timeout runs only while there is something to send, so a stream may be quiet
// for as long as it likes.
func WithWriteTimeout(w http.ResponseWriter, timeout time.Duration) http.ResponseWriter {
	return timeoutWriter{ResponseWriter: w, timeout: timeout}
}

type timeoutWriter struct {
	http.ResponseWriter
	timeout time.Duration
}

func (w timeoutWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// Write gives each chunk its own deadline, so that a large reply still gets
// through on a slow link.
func (w timeoutWriter) Write(data []byte) (written int, err error) {
	const chunkSize = 64 << 10
	control := http.NewResponseController(w.ResponseWriter)
	for chunk := range slices.Chunk(data, chunkSize) {
		_ = control.SetWriteDeadline(time.Now().Add(w.timeout)) // Not every writer supports deadlines.
		n, err := w.ResponseWriter.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

func (w timeoutWriter) Flush() {
	control := http.NewResponseController(w.ResponseWriter)
	if control.Flush() == nil {
		_ = control.SetWriteDeadline(time.Time{})
	}
}
