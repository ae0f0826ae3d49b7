// Package httpserve is the HTTP plumbing that a server needs whatever
// protocol it speaks.
//
// [Listen] opens a port and [Listener.Serve] serves it until a context ends:
// read httpserve.go first. [Guard] keeps web pages out, and [Tokens.Require]
// keeps strangers out. Those two are middleware, so that a handler can leave
// a path public, and stays safe on any other [http.Server].
package httpserve

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	readTimeout = 30 * time.Second // for one request, body included
	idleTimeout = 2 * time.Minute
	maxHeader   = 64 << 10
	drainTime   = 2 * time.Second // for each of the two steps of stopping
)

// ErrNoTokens is why [Listen] refuses to open a server to everyone.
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
	// Logger hears of failures. The default is [slog.Default].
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
	opts = cmp.Or(opts, &Options{})
	public, err := url.Parse(opts.PublicURL)
	if opts.PublicURL != "" && (err != nil || !isBaseURL(public)) {
		return nil, errors.New("the public URL must look like https://example.com or https://example.com/path")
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
	exposed := !tcp.IP.IsLoopback() || public.Host != "" && !isLoopback(public.Host)
	if exposed && len(opts.Tokens) == 0 && !opts.Open {
		return nil, ErrNoTokens
	}
	ln, err := net.ListenTCP("tcp", tcp)
	if err != nil {
		return nil, err
	}

	reach := *ln.Addr().(*net.TCPAddr)
	if reach.IP.IsUnspecified() { // 0.0.0.0 can be listened on, but not called
		reach.IP = net.IPv4(127, 0, 0, 1)
	}
	l := &Listener{Listener: ln, URL: "http://" + reach.String(), logger: cmp.Or(opts.Logger, slog.Default())}
	if opts.TLS != nil {
		l.Listener, l.URL = tls.NewListener(ln, opts.TLS), "https://"+reach.String()
	}
	l.URL = cmp.Or(strings.TrimRight(opts.PublicURL, "/"), l.URL)
	return l, nil
}

func isBaseURL(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" &&
		u.User == nil && u.RawQuery == "" && u.Fragment == ""
}

// Serve serves handler until ctx ends, then drains, closes l and returns nil.
func (l *Listener) Serve(ctx context.Context, handler http.Handler) error {
	requests, cancelRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelRequests()
	server := &http.Server{
		Handler:        handler,
		BaseContext:    func(net.Listener) context.Context { return requests },
		ReadTimeout:    readTimeout, // no WriteTimeout: it would cut streams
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

	// Calls get time to finish. A stream never does, so it is then told to
	// end, and whatever ignores that too is cut off.
	defer time.AfterFunc(drainTime, cancelRequests).Stop()
	deadline, cancel := context.WithTimeout(context.Background(), 2*drainTime)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		l.logger.Warn("closing connections that did not finish in time")
	}
	<-served
	return nil
}
