package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/fetch"
)

// parseHubURL returns a hub's URL in the form that is signed. A WebSocket starts
// as an HTTP request, so the scheme is http or https.
func parseHubURL(hubURL string) (*url.URL, error) {
	u, err := url.Parse(hubURL)
	if err != nil || u.Host == "" {
		return nil, fmt.Errorf("%q is not a hub's URL, such as wss://hub.example", hubURL)
	}
	u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1)
	plainOnLocalhost := u.Scheme == "http" && fetch.IsLocalhost(u.Host)
	if u.Scheme != "https" && !plainOnLocalhost {
		return nil, fmt.Errorf("%s: a hub is reached by wss://, or by ws:// on localhost", u.Redacted())
	}
	_, host, _ := strings.Cut(fetch.OriginOf(u), "://")
	return &url.URL{Scheme: u.Scheme, Host: host, Path: cmp.Or(u.Path, "/")}, nil
}

// dialTimeout leaves the hub time to fetch the agent's DID document.
const dialTimeout = 2 * fetch.Timeout

// dial joins the hub with a signed request.
func (a *Agent) dial(ctx context.Context) (*session, error) {
	header := http.Header{}
	maps.Copy(header, a.opts.Header)
	a.signer.Sign(auth.Message{Method: http.MethodGet, TargetURI: a.url}).SetHeaders(header)
	dialer := *a.opts.Dialer
	dialer.ReadBufferSize = readBuffer
	dialer.WriteBufferPool = &writeBuffers
	address := strings.Replace(a.url, "http", "ws", 1)

	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	ws, resp, err := dialContext(ctx, &dialer, address, header) //nolint:bodyclose // It is in memory.
	if errors.Is(err, websocket.ErrBadHandshake) {
		body, _ := io.ReadAll(resp.Body) // The status is the error either way.
		return nil, &fetch.StatusError{URL: address, StatusCode: resp.StatusCode, Header: resp.Header, Body: string(body)}
	}
	if err != nil {
		return nil, fmt.Errorf("joining %s: %w", address, err)
	}
	return newSession(newSocket(ws, a.opts.Heartbeat, func() {}), a.opts.Wrap), nil
}

// reconnectLoop reads from the hub, and joins again whenever the connection is
// lost. It ends when the agent is killed.
func (a *Agent) reconnectLoop() {
	s := a.session
	for {
		err := s.readLoop(a.ctx, a.receive)
		a.mu.Lock()
		a.session = nil
		a.lastErr = err
		a.reconnected = make(chan struct{})
		a.mu.Unlock()
		close(s.done)
		if a.ctx.Err() != nil {
			return
		}
		a.opts.Logger.Warn("lost the hub; joining again", "cause", err)
		s = a.rejoin()
		if s == nil {
			return
		}
		a.opts.Logger.Info("joined again")
	}
}

// rejoin dials until it succeeds. It returns nil if the agent is killed first.
func (a *Agent) rejoin() *session {
	for try := 0; ; try++ {
		if err := backoff(a.ctx, try); err != nil {
			return nil
		}
		s, err := a.dial(a.ctx)
		a.mu.Lock()
		a.lastErr = err
		if err == nil {
			s.othersRejoinedBy = time.Now().Add(2 * maxBackoff)
			a.session = s
			close(a.reconnected)
		}
		a.mu.Unlock()
		if err == nil {
			return s
		}
	}
}

var errClosed = errors.New("the agent is closed")

// currentSession returns the session. If there is none, it waits for the next.
func (a *Agent) currentSession(ctx context.Context) (*session, error) {
	for {
		a.mu.Lock()
		s := a.session
		lastErr := a.lastErr
		reconnected := a.reconnected
		a.mu.Unlock()
		switch {
		case a.ctx.Err() != nil:
			return nil, errClosed
		case s != nil:
			return s, nil
		case ctx.Err() != nil:
			return nil, fmt.Errorf("the hub is gone (%w): %w", lastErr, context.Cause(ctx))
		}
		select {
		case <-reconnected:
		case <-ctx.Done():
		case <-a.ctx.Done():
		}
	}
}

const maxBackoff = 2 * time.Second

// backoff waits longer with each try. The time is partly random, so that the
// agents of a restarted hub do not all come back at once.
func backoff(ctx context.Context, try int) error {
	longest := min(20*time.Millisecond<<min(try, 10), maxBackoff)
	select {
	case <-time.After(longest/2 + rand.N(longest/2)):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
